// Two clients read one object. B writes, then A. kubectl edits their copies, and the API server takes their requests.
import { overlaid } from "../families/applies.mjs";
import { canonical, isMap, pool } from "../lib.mjs";
import { GIZMOS, defineGizmos, send } from "./applies.mjs";
import { createNamespace, freshSuffix, must } from "./fixtures.mjs";

/** @typedef {Record<string, any>} Json */
/** @typedef {ReturnType<typeof import("../lib.mjs").connect>} Cluster */

/** @type {(before: any, after: any) => any} */
function mergePatch(before, after) {
  if (!isMap(before) || !isMap(after)) return after ?? null;
  const changed = Object.keys({ ...before, ...after }).filter(
    (key) => canonical(before[key]) !== canonical(after[key]),
  );
  return Object.fromEntries(changed.map((key) => [key, mergePatch(before[key], after[key])]));
}

/** @type {(cluster: Cluster, c: Json, copy: Json, edit: any) => Promise<any>} Undefined if the edit does not apply. */
async function bodyOf({ kubectl }, { type, lock }, copy, edit) {
  const how = Array.isArray(edit) ? "json" : copy.kind === "Gizmo" ? "merge" : "strategic";
  const args = [
    "patch",
    "--local",
    "-f",
    "-",
    "-o",
    "json",
    "--show-managed-fields",
    "--type",
    how,
    "-p",
    JSON.stringify(edit),
  ];
  const { ok, out } = await kubectl(args, { input: JSON.stringify(copy) });
  if (!ok) return undefined;
  const { name, namespace, resourceVersion } = copy.metadata;
  if (type === "json") {
    return [...(lock ? [{ op: "replace", path: "/metadata/resourceVersion", value: resourceVersion }] : []), ...edit];
  }
  /** @type {Json} */
  const bodies = {
    update: JSON.parse(out),
    merge: mergePatch(copy, JSON.parse(out)),
    strategic: edit,
    apply: overlaid({ apiVersion: copy.apiVersion, kind: copy.kind, metadata: { name, namespace } }, edit),
  };
  return overlaid(bodies[type], { metadata: { resourceVersion: lock ? resourceVersion : undefined } });
}

/** @type {(cluster: Cluster, c: Json) => Promise<Json>} */
async function race(cluster, { object, deleted, ...c }) {
  const suffix = freshSuffix();
  await createNamespace(cluster, `demo${suffix}`);
  const collection = (await cluster.locate(object)).path(`demo${suffix}`);
  const read = async () => (await cluster.http("GET", `${collection}/web`)).body;
  await must(send(cluster, collection, "web", { verb: "create", manager: "installer", body: object }));
  if (deleted) await must(cluster.http("DELETE", `${collection}/web`));
  const document = await read();
  /** @type {number[]} */
  const codes = [];
  /** @type {(client: string, copy: Json) => Promise<string | undefined>} Gives the message of a refusal. */
  const write = async (client, copy) => {
    const body = await bodyOf(cluster, c, copy, c[client]);
    if (!body) return undefined;
    const reply = await send(cluster, collection, "web", { ...c, verb: c.type, manager: `writer-${client}`, body });
    codes.push(reply.code);
    return reply.body.message;
  };
  await write("b", document);
  if ((await write("a", document))?.includes("the object has been modified") && c.retry) await write("a", await read());
  const last = await read();
  const schema = object.kind === "Gizmo" ? GIZMOS : undefined;
  const recorded = { ...c, schema, document, codes, result: last.kind === "Status" ? null : last };
  return JSON.parse(JSON.stringify(recorded).replaceAll(suffix, ""));
}

/** @type {(cluster: Cluster, cases: Json[]) => Promise<Json[]>} */
export async function races(cluster, cases) {
  await defineGizmos(cluster);
  return pool(cases, 2, (/** @type {Json} */ c) => race(cluster, c));
}
