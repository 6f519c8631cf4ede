// `Cluster.play`, and the played command that it shares with `Cluster.run` and the terminal.
import { Cluster, init } from "kubedry";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../../scripts/lib/process.js";
import { workplace } from "./terminal.js";

await init();

const WEB = readFileSync(inProject("tests/samples/web-deployment.yaml"), "utf8");
const SETTINGS = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n";
const RUNBOOK =
  "kubectl create -f settings.yaml\nkubectl scale deployment web --replicas=1\nkubectl delete secret nope\n";

test("play gives what `kubedry run --json` prints", (t) => {
  const { shell } = workplace(t, { "run.sh": RUNBOOK, "settings.yaml": SETTINGS });
  const printed = JSON.parse(shell("kubedry run run.sh --objects web-deployment.yaml --json").stdout);
  const played = new Cluster(WEB).play(RUNBOOK, { files: { "settings.yaml": SETTINGS } });
  assert.deepEqual(
    played.steps.map((step) => step.verdict),
    ["accepted", "accepted", "refused"],
  );
  // The terminal knows the names of the files that the script and the objects came from.
  const fileOf = { command: "run.sh", objects: "web-deployment.yaml" };
  const withFiles = (key, value) => (key === "input" ? (fileOf[value] ?? value) : value);
  // It also says once more which namespace it has guessed.
  for (const step of [...printed.steps, ...played.steps]) {
    step.advice = step.advice.filter(({ rule }) => rule !== "default-namespace");
  }
  assert.deepEqual(JSON.parse(JSON.stringify(played, withFiles)), printed);
});

test("a command has the requests that it sent", () => {
  const { requests } = new Cluster("").run("kubectl create -f -", { stdin: SETTINGS });
  const [{ method, path, contentType, body, status }] = requests;
  assert.deepEqual([requests.length, method, contentType, status], [1, "POST", "application/json", 201]);
  assert.match(path, /^\/api\/v1\/namespaces\/default\/configmaps\?fieldManager=kubectl-create/);
  assert.equal(JSON.parse(body).metadata.name, "settings");
});

test("the workload controllers run unless they are turned off", () => {
  const pods = (options) => {
    const { objects } = new Cluster(WEB, options).play("kubectl scale deployment web --replicas=2");
    return objects.filter((object) => object.kind === "Pod").length;
  };
  assert.deepEqual([pods(), pods({ workloads: false })], [2, 0]);
});

test("what was played stays, even after the memory was given back", () => {
  const cluster = new Cluster("");
  cluster.play("kubectl create configmap a");
  cluster.free();
  assert.equal(cluster.run("kubectl get configmap a -o name").stdout, "configmap/a\n");
});

test("a wrong argument to play is named, and plays nothing", () => {
  const cluster = new Cluster("");
  const answers = [cluster.play(7), cluster.play("kubectl create configmap a", { files: { a: 1 } })];
  assert.deepEqual(
    answers.map(({ ok, error, steps }) => [ok, error.input, steps]),
    [
      [false, "script", []],
      [false, "files", []],
    ],
  );
  assert.deepEqual(cluster.objects(), []);
});
