#!/usr/bin/env node
// Plays scenarios in bash, each on a new default cluster with one node: scenarios.mjs FILE.sh [NAME...] > recorded.jsonl
// Each is played twice, and what differs between the two runs is a race and is left out.
// The scripts really run. Read one before you record it.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { canonical, connect } from "./lib.mjs";
import { ending, outcome, readScenarios } from "./scenario-format.mjs";
import { standIns } from "./stand-ins.mjs";

const cluster = (...words) => promisify(execFile)(fileURLToPath(new URL("cluster", import.meta.url)), words);
const QUIET = 1500;
const UNPASTED = /^(events|leases|componentstatuses|flowschemas|prioritylevelconfigurations|ipaddresses|servicecidrs)$/;
const isSystem = ({ metadata: { namespace = "", labels = {} } }) =>
  namespace.startsWith("kube-") ||
  "kubernetes.io/bootstrapping" in labels ||
  "kube-aggregator.kubernetes.io/automanaged" in labels;

/** All that people made, and what the controllers made of it, as `kubectl get -o json` gives it. */
async function dump(http) {
  const { groups } = (await http("GET", "/apis")).body;
  const objects = [];
  // A group's versions come with the preferred one first. A kind behind a gate may be only in a later one.
  const dumped = new Set();
  for (const { groupVersion: apiVersion } of [{ groupVersion: "v1" }, ...groups.flatMap((group) => group.versions)]) {
    const root = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
    const { resources = [] } = (await http("GET", root).catch(() => ({ body: {} }))).body;
    for (const { name, kind } of resources.filter(
      ({ name, verbs }) => verbs.includes("list") && !UNPASTED.test(name),
    )) {
      const resource = `${apiVersion.split("/")[0]} ${name}`;
      if (dumped.has(resource)) continue;
      dumped.add(resource);
      objects.push(
        ...((await http("GET", `${root}/${name}`)).body.items ?? []).map((item) => ({ ...item, apiVersion, kind })),
      );
    }
  }
  for (const { metadata, data } of objects)
    if (metadata.name === "kube-root-ca.crt") data["ca.crt"] = "the cluster's certificate";
  return JSON.parse(canonical(objects.filter((object) => !isSystem(object))));
}

/** Runs one statement. Variables, aliases and files last until the next. */
function bash(dir, statement) {
  const script = `shopt -s expand_aliases; set -a; . ../state\n${statement}\nset -- $?; { export -p; alias -p; } >../state; exit $1`;
  const options = {
    cwd: join(dir, "home"),
    env: { PATH: `${dir}/bin:${process.env.PATH}`, HOME: join(dir, "home") },
    timeout: 90_000,
    maxBuffer: 64e6,
  };
  return new Promise((resolve) => {
    execFile("bash", ["-c", script], options, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? 124) : 0, stdout, stderr }),
    ).stdin.end();
  });
}

async function play({ name, setUp, commands }) {
  const dir = mkdtempSync(join(tmpdir(), "scenario-"));
  let isOver = false;
  try {
    await cluster("up", dir, "default");
    for (const folder of ["bin", "home"]) mkdirSync(join(dir, folder));
    symlinkSync(join(dir, "kubectl"), join(dir, "bin/kubectl"));
    writeFileSync(join(dir, "state"), "");
    const { http } = connect(dir);
    const tend = standIns(http);
    (async () => {
      while (!isOver)
        await tend()
          .catch(() => {})
          .then(() => sleep(250));
    })();
    const revision = async () => (await http("GET", "/api/v1/namespaces?limit=1")).body.metadata.resourceVersion;
    let settled;
    async function settle() {
      for (let since = 0, until = Date.now() + 30_000; Date.now() < until; await sleep(200)) {
        const latest = await revision();
        if (latest !== settled) [settled, since] = [latest, Date.now()];
        else if (Date.now() - since >= QUIET) return;
      }
    }
    await http("POST", "/api/v1/nodes", {
      metadata: { name: "node-1", labels: { "kubernetes.io/hostname": "node-1", "kubernetes.io/os": "linux" } },
    });
    const isUp = async () =>
      (await http("GET", "/api/v1/namespaces/default/serviceaccounts/default")).code === 200 &&
      !(await http("GET", "/api/v1/nodes/node-1")).body.spec.taints;
    while (!(await isUp())) await sleep(300);
    await settle();
    for (const statement of setUp) {
      const { status, stderr } = await bash(dir, statement);
      if (status) throw new Error(`${name}: setting up failed: ${statement.slice(0, 80)}: ${stderr}`);
      await settle();
    }
    const objects = await dump(http);
    writeFileSync(join(dir, "state"), "");
    const steps = [];
    for (const command of commands) {
      steps.push({ command, ...(await bash(dir, command)) });
      await settle();
    }
    return { name, objects, steps, ending: ending(await dump(http)) };
  } finally {
    isOver = true;
    await cluster("down", dir);
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  }
}

const [file, ...names] = process.argv.slice(2);
for (const scenario of readScenarios(readFileSync(file, "utf8")).filter(
  ({ name }) => !names.length || names.includes(name),
)) {
  const runs = await Promise.allSettled([play(scenario), play(scenario)]);
  const failed = runs.find(({ reason }) => reason);
  if (failed) {
    console.error(failed.reason.message);
    continue;
  }
  const [first, second] = runs.map(({ value }) => value);
  for (const [i, step] of first.steps.entries())
    if (canonical(outcome(step)) !== canonical(outcome(second.steps[i]))) step.race = true;
  if (canonical(first.ending) !== canonical(second.ending)) delete first.ending;
  console.log(JSON.stringify(first));
}
