// The `kubedry` command, as people and pipelines call it.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inProject, outputOf } from "../../scripts/lib/process.js";
import { assertEnds, configMap, lesson, workplace } from "./terminal.js";

const WEB = lesson("web.yaml");
const BUMP = '{"spec":{"template":{"spec":{"containers":[{"name":"app","image":"nginx:1.28"}]}}}}';
const LOSE_SIDECAR = `kubedry patch deployment web --type merge -p '${BUMP}' --objects live.yaml`;

test("a person gets kubectl's output, the diff, the controllers' work and the fixed command", (t) => {
  const { shell, folder } = workplace(t, { "live.yaml": WEB });
  const before = readdirSync(folder);
  const { status, stdout } = shell(LOSE_SIDECAR);
  assert.equal(status, 0);
  assert.match(stdout, /^deployment\.apps\/web patched\n[^]*^-.*envoy[^]*Then the controllers[^]*warning: .*proxy/m);
  assert.ok(!stdout.includes("\x1b"));
  const fixed = stdout.match(/^ +kubectl (patch .*)/m)[1];
  assertEnds(shell(`kubedry ${fixed} --objects live.yaml --fail-on warning`), 0, /patched/);
  assert.deepEqual(readdirSync(folder), before);
});

test("a pipeline can fail on a warning, and can ignore its rule", (t) => {
  const { shell } = workplace(t, { "live.yaml": WEB });
  const { status, stdout } = shell(`${LOSE_SIDECAR} --fail-on warning --json`);
  const { ok, steps, objects } = JSON.parse(stdout);
  assert.deepEqual([status, ok, steps.length, steps[0].doubts], [1, false, 1, []]);
  assert.ok(objects.some(({ kind }) => kind === "Pod"));
  const { rule } = steps[0].advice.find(({ severity }) => severity === "warning");
  assert.equal(shell(`${LOSE_SIDECAR} --fail-on warning --ignore ${rule}`).status, 0);
});

test("a doubt fails a pipeline that asks for it", (t) => {
  const { shell } = workplace(t, { "live.yaml": lesson("widget.yaml") });
  const line = `kubedry patch widget web --type merge -p '{"spec":{"size":9}}' --objects live.yaml`;
  assertEnds(shell(line), 0, /as far as kubedry checks/);
  assert.equal(shell(`${line} --fail-on warning`).status, 1);
});

test("what is empty was not judged, since the program before it may have failed", (t) => {
  const { shell } = workplace(t, { "live.yaml": WEB, "none.sh": "# To do\n" });
  assertEnds(shell("true | kubedry why"), 2, /STDIN: It is empty/);
  assertEnds(shell("false | kubedry delete pvc --all --objects - --fail-on warning"), 2, /STDIN: It is empty/);
  for (const verb of ["apply", "diff", "delete", "replace", "create"]) {
    assertEnds(shell(`false | kubedry ${verb} -f - --objects live.yaml`), 2, /holds no object/);
  }
  assertEnds(shell("kubedry run none.sh"), 2, /none\.sh: It has no kubectl command/);
  assertEnds(shell("kubedry get configmaps -n shop --objects live.yaml"), 0, /No resources found/);
});

test("what never comes to rest is a warning, unless it was so before", (t) => {
  const held = configMap("held", "  finalizers: [example.com/hold]\n");
  const { shell } = workplace(t, { "live.yaml": `${WEB}---\n${held}` });
  const stalls = "set image deployment/web app=bad --broken-image bad";
  for (const args of [stalls, "delete configmap held", "delete configmap held --wait=false"]) {
    assertEnds(shell(`kubedry ${args} --objects live.yaml`), 0, /warning: /);
    assert.equal(shell(`kubedry ${args} --objects live.yaml --fail-on warning`).status, 1, args);
  }
  const beside = "kubedry create namespace a --objects stuck/finalizers-namespace.yaml --fail-on warning";
  assertEnds(shell(beside), 0, /created/);
});

test("a guessed namespace is said, and two contexts are not modelled", (t) => {
  const { shell } = workplace(t, { "two.sh": "kubectl --context a get pods\nkubectl --context b get pods\n" });
  const line = "kubedry scale deployment web --replicas 1 --objects web-deployment.yaml";
  assertEnds(shell(line), 0, /no `-n`.*`shop`/);
  assert.doesNotMatch(shell(`${line} -n shop`).stdout, /no `-n`/);
  assertEnds(shell("kubedry run two.sh"), 2, /context/);
});

test("a runbook's status follows bash, and `ok` agrees with it", (t) => {
  const { shell, folder } = workplace(t, { "bad.yaml": configMap("Bad_Name"), "good.yaml": configMap("good") });
  const cases = [
    ["kubectl get ns a || kubectl create ns a", "--fail-on warning", 0],
    ["kubectl apply -f bad.yaml || echo failed", "", 0],
    ["kubectl apply -f bad.yaml || echo failed", "--fail-on warning", 1],
    ["kubectl apply -f bad.yaml || exit 3", "", 3],
    ["kubectl apply -f bad.yaml\nkubectl get pods", "", 1],
    ["kubectl get pods\nexit 1", "", 1],
    ["set -e\nkubectl diff -f good.yaml\nkubectl get pods", "", 1],
  ];
  for (const [script, flags, wanted] of cases) {
    writeFileSync(join(folder, "run.sh"), `${script}\n`);
    const { status, stdout } = shell(`kubedry run run.sh --json ${flags}`);
    assert.deepEqual([status, JSON.parse(stdout).ok], [wanted, wanted === 0], script);
  }
  assertEnds(shell("echo 'kubectl apply -f bad.yaml || echo failed' | kubedry run -"), 0, /failed[^]*is invalid/);
  assertEnds(shell("kubedry diff -f good.yaml"), 0, /\+kind: ConfigMap/);
});

test("the exit status tells a refusal from a question that has no answer", (t) => {
  const { shell } = workplace(t, { "live.yaml": WEB, "bad.yaml": "a: 1\nb: [\n" });
  const cases = [
    ["delete deployment api --objects live.yaml", 1, /NotFound/],
    [`patch deployment web -p '{"spec":{"replicas":-1}}' --objects live.yaml`, 1, /is invalid/],
    ["top pods --objects live.yaml", 2, /not model/],
    ["get pods --objects", 2, /--objects needs a value/],
    ["get pods --fail-on always", 2, /--fail-on takes/],
    ["--json", 2, /Name a command/],
    ["get pods --objects nothing.yaml", 2, /nothing\.yaml: no such file/],
    ["apply -f nothing.yaml", 2, /no such file.*nothing\.yaml/],
    ["get pods --objects live.yaml --objects bad.yaml", 2, /bad\.yaml:[23]: /],
    ["apply -f bad.yaml", 2, /bad\.yaml:[23]: /],
    ["apply -f - --objects - < live.yaml", 2, /only once/],
  ];
  for (const [args, status, pattern] of cases) assertEnds(shell(`kubedry ${args}`), status, pattern);
});

test("with -o, standard output holds only what kubectl prints", (t) => {
  const { shell } = workplace(t, { "live.yaml": WEB });
  assert.equal(JSON.parse(shell(`${LOSE_SIDECAR} -o json`).stdout).kind, "Deployment");
  assert.equal(shell("kubedry get deploy web -o 'jsonpath={.kind}' --objects live.yaml").stdout, "Deployment");
});

test("new objects get a line each, and their diffs only when asked", (t) => {
  const all = Array.from({ length: 23 }, (_, index) => WEB.replaceAll("web", `web-${index}`)).join("---\n");
  const { shell } = workplace(t, { "all.yaml": all });
  assert.ok(shell("kubedry apply -f all.yaml").stdout.split("\n").length < 50);
  assert.equal(shell("kubedry apply -f all.yaml --verbose").stdout.match(/^\+kind: Deployment$/gm).length, 23);
});

test("`run` with an image is kubectl's, and the command works under kubectl's name for a plugin", (t) => {
  const { shell } = workplace(t);
  assertEnds(
    shell('ln -s "$(command -v kubedry)" kubectl-dry; ./kubectl-dry run a --image=nginx'),
    0,
    /pod\/a created/,
  );
});

test("a runbook is played line by line, and summed up", (t) => {
  const runbook =
    "set -e\nNAME=web\nkubectl apply -f new.yaml\nkubectl delete deployment $NAME\nkubectl get ns no\nkubectl get pods\n";
  const { shell } = workplace(t, { "live.yaml": WEB, "new.yaml": configMap("new"), "run.sh": runbook });
  const { steps } = JSON.parse(shell("kubedry run run.sh --objects live.yaml --json").stdout);
  const verdicts = steps.map(({ line, verdict }) => `${line} ${verdict}`);
  assert.deepEqual(verdicts, ["3 accepted", "4 accepted", "5 refused", "6 skipped"]);
  assertEnds(shell("kubedry run run.sh --objects live.yaml"), 1, /Summary[^]*Removed:[^]*Deployment default\/web/);
});

test("why explains a stuck object, named or not", (t) => {
  const { shell } = workplace(t);
  const objects = "--objects stuck/dead-api-namespace.yaml --objects stuck/dead-api-apiservice.yaml";
  const { ways, chain } = JSON.parse(shell(`kubedry why ns/empty ${objects} --json`).stdout);
  assert.equal(chain[0].object, "Namespace empty");
  assert.match(ways.at(-1).commands.join(), /\/finalize/);
  assertEnds(shell("kubedry why < stuck/finalizers-namespace.yaml"), 0, /read-only[^]*kubectl get[^]*Ways out/);
  assertEnds(shell(`kubedry why pod nothing ${objects}`), 2, /nothing/);
});

test("users' text stays text, on a terminal and in GitHub Actions", (t) => {
  const data = 'data:\n  a: "\\e[2J\\u009b1m"\n  b: |\n    ::error::x\n    ##[error]y\n';
  const { shell } = workplace(t, {
    "live.yaml": configMap("a", data),
    "a,b.yaml": configMap("b", '"x\\n::error::\\e%": 1\n'),
  });
  for (const args of ["get cm -o yaml", "get cm --json", "delete cm a", "delete cm $'\\e[2J'", "apply -f a,b.yaml"]) {
    const { stdout, stderr } = shell(`kubedry ${args} --objects live.yaml`, { GITHUB_ACTIONS: "true" });
    assert.ok(stdout + stderr);
    assert.doesNotMatch(stdout + stderr, /(?!\n)\p{Cc}|^\s*::(?!\w+ (file|title)=)|##\[/mu, args);
  }
  const { objects } = JSON.parse(shell("kubedry get cm --json --objects live.yaml", { GITHUB_ACTIONS: "true" }).stdout);
  assert.deepEqual(objects[0].data, { a: "\x1b[2J\x9b1m", b: "::error::x\n##[error]y\n" });
});

test("in GitHub Actions, advice is an annotation on its file and line", (t) => {
  const { shell } = workplace(t, { "cm.yaml": configMap("a", "  labels:\n    release: 7\n") });
  assertEnds(shell("kubedry apply -f cm.yaml", { GITHUB_ACTIONS: "true" }), 1, /^::error file=cm\.yaml,line=6,title=/m);
});

test("of the annotations, a loss of data comes before other warnings", (t) => {
  const claim = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}";
  const script = `${LOSE_SIDECAR.replace("kubedry", "kubectl").replace(/ --objects.*/, "")}\nkubectl delete pvc data\n`;
  const { shell } = workplace(t, { "live.yaml": `${WEB}---\n${claim}`, "run.sh": script });
  const { stdout } = shell("kubedry run run.sh --objects live.yaml", { GITHUB_ACTIONS: "true" });
  assert.deepEqual(stdout.match(/(?<=^::warning .*title=)[^:]*/gm).slice(0, 2), ["Data is lost", "list-replaced"]);
});

test("a full disk is named", { skip: !existsSync("/dev/full") }, (t) => {
  const { status, stderr } = workplace(t).shell("kubedry create namespace a > /dev/full");
  assert.deepEqual([status, stderr], [2, "kubedry: The output cannot be written: no space left on device\n"]);
});

test("colour is for a terminal that wants it", { skip: !outputOf("script", "--version") }, (t) => {
  const { shell } = workplace(t, { "live.yaml": WEB });
  const hasColour = (env) =>
    shell('script -qec "kubedry delete deploy api --objects live.yaml" /dev/null', env).stdout.includes("\x1b[31m");
  assert.deepEqual([hasColour({}), hasColour({ NO_COLOR: "1" })], [true, false]);
});

test("a closed pipe ends quietly", (t) => {
  const { shell } = workplace(t, { "live.yaml": configMap("a", `data:\n  a: |\n${"    line\n".repeat(50_000)}`) });
  const { status, stderr } = shell(
    "set -o pipefail; kubedry get cm -o yaml -n default --objects live.yaml | head -n 1",
  );
  assert.equal(status, 0);
  assert.doesNotMatch(stderr, /EPIPE|Error/);
});

test("--link gives a link to the playground", (t) => {
  const { shell } = workplace(t, { "live.yaml": WEB });
  assertEnds(shell(`${LOSE_SIDECAR} --link --site https://example.org/k/`), 0, /^https:\/\/example\.org\/k\/#v=1&/m);
});

test("every example in the help is accepted", (t) => {
  const live = `${WEB}---\n${readFileSync(inProject("tests/samples/stuck/finalizers-namespace.yaml"), "utf8")}`;
  const files = { "live.yaml": WEB, "web.yaml": WEB, "manifests/web.yaml": WEB, "stuck.yaml": live };
  files["docs/pods.md"] = "```sh\nkubectl get pods\n```\n";
  const { shell } = workplace(t, { ...files, "patch.yaml": "spec: {replicas: 2}", "runbook.sh": "kubectl get pods" });
  const commands = shell("kubedry --help").stdout.match(/(?<=^ {2})\w+(?= {2})/gm);
  assert.ok(commands.length >= 14);
  for (const command of commands) {
    const examples = shell(`kubedry ${command} --help`).stdout.match(/(?<=^ {2})kubedry .*/gm);
    for (const example of examples) assert.equal(shell(example).status, 0, example);
  }
});

test("--kubernetes chooses the release, and refuses an unknown one with the list", (t) => {
  const { shell } = workplace(t);
  const service = "kubedry create service clusterip 3d --tcp=80";
  assertEnds(shell(service), 1, /1\.34 refuses this\. From 1\.36 it is accepted/);
  assertEnds(shell(`${service} --kubernetes 1.36`), 0, /service\/3d created/);
  assertEnds(shell(`${service} --kubernetes 1.33`), 2, /It knows 1\.34, 1\.35, 1\.36, 1\.37/);
});
