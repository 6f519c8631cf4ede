// The `kubedry` command, as people and pipelines call it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inProject, outputOf } from "../../scripts/lib/process.js";
import { COMMANDS } from "../../www/package/terminal/help.js";
import { workplace } from "./terminal.js";

const lesson = (name) => readFileSync(inProject("www/lessons/objects", name), "utf8");
const WEB = lesson("web.yaml");
const BUMP = '{"spec":{"template":{"spec":{"containers":[{"name":"app","image":"nginx:1.28"}]}}}}';
const LOSE_SIDECAR = `kubedry patch deployment web --type merge -p '${BUMP}' --objects live.yaml`;
const configMap = (name, rest = "") => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;

function assertEnds({ status, stdout, stderr }, wanted, pattern) {
  assert.equal(status, wanted, stdout + stderr);
  assert.match(stdout + stderr, pattern);
}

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
  assert.deepEqual([status, ok, steps.length, steps[0].doubts], [1, true, 1, []]);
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

test("an empty pipe is named, since the kubectl before it may have failed", (t) => {
  const { shell } = workplace(t, {});
  assertEnds(shell("true | kubedry why"), 2, /STDIN: It is empty/);
  assertEnds(shell("true | kubedry delete pod web --objects -"), 1, /STDIN: It is empty[^]*NotFound/);
});

test("the exit status tells a refusal from a question that has no answer", (t) => {
  const { shell } = workplace(t, { "live.yaml": WEB, "bad.yaml": "a: 1\nb: [\n" });
  const cases = [
    ["delete deployment api --objects live.yaml", 1, /NotFound/],
    [`patch deployment web -p '{"spec":{"replicas":-1}}' --objects live.yaml`, 1, /is invalid/],
    ["drain node-1 --objects live.yaml", 2, /not model/],
    ["get pods --objects", 2, /--objects needs a value/],
    ["get pods --fail-on always", 2, /--fail-on takes/],
    ["--json", 2, /Name a command/],
    ["get pods --objects nothing.yaml", 2, /nothing\.yaml: no such file/],
    ["apply -f nothing.yaml", 2, /nothing\.yaml: no such file/],
    ["get pods --objects live.yaml --objects bad.yaml", 2, /bad\.yaml:[23]: /],
    ["apply -f bad.yaml", 2, /bad\.yaml:[23]: /],
    ["apply -f - --objects - < live.yaml", 2, /only once/],
  ];
  for (const [args, status, pattern] of cases) assertEnds(shell(`kubedry ${args}`), status, pattern);
});

test("an oversized file is named", (t) => {
  const { shell, folder } = workplace(t, { "huge.yaml": "" });
  truncateSync(join(folder, "huge.yaml"), 33 * 2 ** 20);
  assertEnds(shell("kubedry get pods --objects huge.yaml"), 2, /huge\.yaml: .*32 MB/);
});

test("files, folders and pipes are read as people save them", (t) => {
  const windows = (name) => `\ufeff${configMap(name).replaceAll("\n", "\r\n")}`;
  const { shell } = workplace(t, {
    "all/a.yaml": Buffer.from(windows("a"), "utf16le"),
    "all/b.yml": Buffer.from(windows("b"), "utf16le").swap16(),
    "all/c.yaml": windows("c"),
    "all/d.yaml": `$ kubectl get configmap d -o yaml\n${configMap("d")}---\n`,
    "all/deeper/e.json": '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "e"}}',
    "all/README.md": "# Not a manifest",
  });
  const names = (line) =>
    shell(line)
      .stdout.match(/(?<=^configmap\/)\w/gm)
      ?.join("");
  assert.equal(names("kubedry get configmaps -o name --objects all"), "abcde");
  assert.equal(names("kubedry apply -f all/"), "abcd");
  assert.equal(names("kubedry apply -R -f all"), "abcde");
  assert.equal(names("cat all/a.yaml | kubedry create -f -"), "a");
  assert.equal(names("cat all/a.yaml | kubedry delete configmap a -o name --objects -"), "a");
});

test("with -o, standard output holds only what kubectl prints", (t) => {
  const { shell } = workplace(t, { "live.yaml": WEB });
  assert.equal(JSON.parse(shell(`${LOSE_SIDECAR} -o json`).stdout).kind, "Deployment");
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
  const { shell } = workplace(t, { ...files, "patch.yaml": "spec: {replicas: 2}", "runbook.sh": "kubectl get pods" });
  for (const [command, [, ...examples]] of Object.entries(COMMANDS)) {
    assert.ok(shell(`kubedry ${command} --help`).stdout.includes(examples[0]));
    for (const example of examples) assert.equal(shell(`kubedry ${example}`).status, 0, example);
  }
});
