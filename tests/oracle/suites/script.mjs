// Runs the script that the playground exports, and notes what it leaves. A case has a Deployment `web` in `demo`.
import { execFile } from "node:child_process";
import { delimiter } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const RUN = "kubedry-1";
const CLEANING_SECONDS = 20;

/** The rows under "The cluster has:", in the words of the script's own list. Stand-in kinds are only scaffolding. */
function objectsIn(printed) {
  const rows = printed.split("The cluster has:\n")[1].split("\n\n")[0].split("\n");
  const cells = rows.filter(Boolean).map((row) => row.split(/ +/));
  return cells
    .filter(([kind]) => kind !== "CustomResourceDefinition")
    .map(([kind, name, deleted]) => {
      return `${kind} ${name.replace(`${RUN}-`, "")}${deleted === "<none>" ? "" : " (Terminating)"}`;
    })
    .sort();
}

async function record({ kubectl }, { script, ...c }, dir) {
  const env = { ...process.env, PATH: dir + delimiter + process.env.PATH };
  const bash = (action) => promisify(execFile)("bash", ["-c", script, "scenario.sh", action, RUN], { env });
  const { stdout, stderr } = await bash("play");
  const { metadata, spec } = JSON.parse((await kubectl(["get", "deployment/web", `-n${RUN}-demo`, "-ojson"])).out);
  await bash("clean");
  await sleep(1000 * CLEANING_SECONDS);
  const remains = await kubectl(["get", "namespaces,crds,clusterroles", `-lkubedry-run=${RUN}`, "-oname"]);
  const expect = {
    errors: stderr.split("\n").filter((line) => line && !line.startsWith("Warning: ")),
    left: objectsIn(stdout),
    web: {
      tier: metadata.labels.tier,
      note: metadata.annotations.note,
      replicas: spec.replicas,
      image: spec.template.spec.containers[0].image,
    },
    leftAfterCleaning: remains.out.split("\n").filter(Boolean),
  };
  return { ...c, expect };
}

export async function exportedScript(cluster, cases, dir) {
  const recorded = [];
  for (const c of cases) recorded.push(await record(cluster, c, dir));
  return recorded;
}
