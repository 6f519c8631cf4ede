// What the controllers make of a set of objects after each command.
import { setTimeout as sleep } from "node:timers/promises";
import { canonical, lifecycle, pool } from "../lib.mjs";
import { CONTENT_TYPES, createNamespace, defineWidgets, freshSuffix, must } from "./fixtures.mjs";

const RUNS = 3;
const QUIET_MS = 4_000;
/** The namespace controller backs off for up to a minute. */
const NAMESPACE_QUIET_MS = 65_000;
/** The garbage collector looks for new kinds every 30 seconds. */
const NEW_KIND_MS = 35_000;

/** Creates one private copy of a deletion case. Names and uids differ there, so text is translated both ways. */
async function install(cluster, c) {
  const { http, locate } = cluster;
  const suffix = freshSuffix();
  const places = await Promise.all(c.objects.map(locate));
  const namespaces = new Set(["default", ...c.objects.map((o) => o.metadata.namespace).filter(Boolean)]);
  const shared = new Set([
    ...namespaces,
    ...c.objects.filter((_, i) => !places[i].namespaced).map((o) => o.metadata.name),
  ]);
  const renames = [...shared].map((name) => [name, name + suffix]);
  const toReal = (text) =>
    renames.reduce((t, [from, to]) => t.replace(new RegExp(`(?<![\\w.-])${from}(?![\\w.-])`, "g"), to), text);
  const toCase = (text) => renames.reduce((t, [to, from]) => t.replaceAll(from, to), text);
  const objects = JSON.parse(toReal(JSON.stringify(c.objects)));
  for (const name of namespaces) {
    if (!c.objects.some((o) => o.kind === "Namespace" && o.metadata.name === name))
      await createNamespace(cluster, name + suffix);
  }
  const urls = [];
  const uids = [];
  for (const [i, object] of objects.entries()) {
    const { uid, ownerReferences: _, ...metadata } = object.metadata;
    const collection = places[i].path(metadata.namespace);
    const stored = await must(http("POST", collection, { ...object, metadata }));
    urls.push(`${collection}/${metadata.name}`);
    if (object.status) await must(http("PATCH", `${urls[i]}/status`, { status: object.status }, CONTENT_TYPES.merge));
    uids.push(stored.metadata.uid);
    renames.push([uid, stored.metadata.uid]);
  }
  for (const [i, { metadata }] of c.objects.entries()) {
    if (!metadata.ownerReferences) continue;
    const ownerReferences = JSON.parse(toReal(JSON.stringify(metadata.ownerReferences)));
    await must(http("PATCH", urls[i], { metadata: { ownerReferences } }, CONTENT_TYPES.merge));
  }
  return { c, suffix, toReal, toCase, uids, lists: places.map((place) => place.path()), steps: [] };
}

/** Every copy's objects, once nothing has changed for `quiet` milliseconds. */
async function settled({ http }, copies, quiet) {
  const lists = [...new Set(copies.flatMap((copy) => copy.lists))];
  for (let last, since; ; await sleep(1000)) {
    const items = (await Promise.all(lists.map((list) => must(http("GET", list))))).flatMap(({ kind, items }) =>
      items.map((item) => [item.metadata.uid, { ...item, kind: kind.replace(/List$/, "") }]),
    );
    const live = new Map(items);
    const states = copies.map(({ uids, toCase }) =>
      lifecycle(JSON.parse(toCase(JSON.stringify(uids.map((uid) => live.get(uid)).filter(Boolean))))),
    );
    if (canonical(states) !== last) [last, since] = [canonical(states), Date.now()];
    else if (Date.now() - since >= quiet) return states;
  }
}

async function runCommand({ kubectl }, { c, suffix, toReal, toCase, steps }, turn) {
  const command = c.commands[turn];
  const [verb, ...args] = toReal(command)
    .match(/'[^']*'|\S+/g)
    .slice(1)
    .map((word) => word.replace(/^'|'$/g, ""));
  const { ok, err } = await kubectl([
    verb,
    "-n",
    `default${suffix}`,
    ...args,
    ...(verb === "delete" ? ["--wait=false"] : []),
  ]);
  steps.push({ command, error: ok ? undefined : toCase(err) });
}

/** Runs each case several times over, and keeps those whose runs all agree: the rest are races. */
export async function deletion(cluster, cases) {
  await defineWidgets(cluster, NEW_KIND_MS);
  const quiet = cases.some((c) => c.objects.some((o) => o.kind === "Namespace")) ? NAMESPACE_QUIET_MS : QUIET_MS;
  const copies = await pool(
    cases.flatMap((c) => Array(RUNS).fill(c)),
    4,
    (c) => install(cluster, c),
  );
  (await settled(cluster, copies, QUIET_MS)).forEach((state, i) => (copies[i].start = state));
  for (let turn = 0; copies.some(({ c }) => turn < c.commands.length); turn++) {
    const active = copies.filter(({ c }) => turn < c.commands.length);
    await pool(active, 2, (copy) => runCommand(cluster, copy, turn));
    (await settled(cluster, active, quiet)).forEach((state, i) => (active[i].steps[turn].state = state));
  }
  return cases.map(({ commands: _, ...c }, i) => {
    const runs = copies.slice(i * RUNS, (i + 1) * RUNS).map(({ start, steps }) => ({ start, steps }));
    return new Set(runs.map(canonical)).size === 1 ? { ...c, ...runs[0] } : undefined;
  });
}
