// The boundary between JavaScript and the wasm. The engines behind it are tested natively.
import { applyPatch, Cluster, createLink, createPatch, init, parse } from "kubedry";
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inProject, runPackage } from "../../scripts/lib/process.js";

const beforeInit = parse("a: 1");
await Promise.all([init(), init()]);

const [deployment, shop] = ["web-deployment.yaml", "shop-list.yaml"].map((name) =>
  readFileSync(inProject("tests/samples", name), "utf8"),
);
const HELD =
  "{apiVersion: v1, kind: ConfigMap, metadata: {name: held, namespace: demo, finalizers: [example.com/backup]}}";
const GOOD = { document: "a: 1", patch: "b: 2", type: "merge" };

function assertRefuses(answer, input) {
  assert.equal(answer.ok, false);
  assert.equal(answer.error.input, input, answer.error.message);
  assert.equal(applyPatch(GOOD).text, "a: 1\nb: 2\n");
}

test("a call before init says what to do", () => {
  assert.match(beforeInit.error.message, /await init\(\)/);
});

test("key order, large integers and any script survive", () => {
  const { text } = applyPatch({ document: '{"z":9007199254740993,"2":"名🙂","1":0}', patch: "{}", type: "merge" });
  assert.equal(text.replace(/\s/g, ""), '{"z":9007199254740993,"2":"名🙂","1":0}');
});

test("an argument of the wrong type is refused by name", () => {
  const cyclic = {};
  cyclic.self = cyclic;
  for (const wrong of [undefined, null, 7, 7n, true, Symbol("s"), () => {}, [], cyclic, Object.create(null)]) {
    assertRefuses(parse(wrong), "text");
    assertRefuses(applyPatch({ ...GOOD, document: wrong }), "document");
    assertRefuses(createPatch({ original: "{}", modified: wrong, type: "merge" }), "modified");
    assertRefuses(new Cluster(HELD).run(wrong), "command");
    assert.equal(new Cluster(HELD).whyStuck(wrong), undefined);
    assert.throws(() => new Cluster(wrong), { input: "objects" });
  }
  for (const call of [applyPatch, createPatch, createLink]) {
    for (const wrong of [undefined, null, "a: 1", []]) assertRefuses(call(wrong), "request");
  }
  assertRefuses(createLink({ commands: [cyclic] }), "commands");
  assertRefuses(createLink({ step: -1 }), "step");
  assert.equal(applyPatch({ ...GOOD, unknown: cyclic, schema: null }).ok, true);
});

test("an unknown option value is refused with the known ones", () => {
  for (const option of ["type", "mode", "subresource", "output"])
    assertRefuses(applyPatch({ ...GOOD, [option]: "other" }), option);
  assert.equal(applyPatch({ ...GOOD, output: "xml" }).error.message, '`output` must be "yaml" or "json", not "xml".');
  assert.throws(() => new Cluster(HELD, { missingOwners: "maybe" }), { input: "missingOwners" });
});

test("an argument that throws when read gives a failure", () => {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  assertRefuses(applyPatch(proxy), undefined);
});

test("the constructor throws an Error with the problem's place", () => {
  assert.throws(
    () => new Cluster("kind: Pod\n\tname: a"),
    (error) => error instanceof Error && error.input === "objects" && error.line === 2,
  );
});

test("input past a limit is refused, and the next call works", () => {
  const nested = (depth) => '{"a":'.repeat(depth) + "1" + "}".repeat(depth);
  assertRefuses(applyPatch({ ...GOOD, document: nested(100_000) }), "document");
  assertRefuses(applyPatch({ ...GOOD, patch: `a: ${"x".repeat(34e6)}` }), "patch");
  for (const output of ["json", "yaml"]) {
    assert.equal(applyPatch({ document: nested(255), patch: nested(256), type: "merge", output }).ok, true);
  }
});

test("the stack holds a rule of any depth: it is run, or is a doubt", () => {
  const outcomes = new Set();
  const nestings = [(it) => `(${it}) == true`, (it) => `[1].all(a, ${it})`, (it) => `{'a': [${it}]}.a[0]`];
  for (const nest of nestings) {
    for (let depth = 0, rule = "self.size < 0"; depth < 70; depth++, rule = nest(rule)) {
      const spec = { properties: { size: { type: "integer" } }, "x-kubernetes-validations": [{ rule }] };
      const answer = applyPatch({
        document: "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: 1}}",
        schema: JSON.stringify({ type: "object", properties: { spec: { type: "object", ...spec } } }),
        patch: "spec: {size: 2}",
        type: "merge",
      });
      if (answer.ok) assert.equal(answer.doubts.length, 1, rule);
      else assert.match(answer.error.message, /failed rule/, rule);
      outcomes.add(answer.ok);
    }
  }
  assert.equal(outcomes.size, 2);
});

test("after a trap in mid-call, every cluster is as it was before that call", (t) => {
  const [hit, bystander] = [new Cluster(HELD), new Cluster(shop)];
  bystander.run("kubectl delete deployment web -n shop --cascade=foreground");
  assert.ok(bystander.step());
  const before = [hit.objects(), bystander.objects()];

  // The wasm calls this to hand back kubectl's output, after it has changed the cluster.
  const decode = t.mock.method(TextDecoder.prototype, "decode", () => {
    throw new WebAssembly.RuntimeError("unreachable");
  });
  const answer = hit.run("kubectl delete configmap held -n demo");
  decode.mock.restore();

  assert.match(answer.error.message, /ready for the next call/);
  assert.deepEqual([hit.objects(), bystander.objects()], before);
  assert.equal(hit.run("kubectl delete configmap held -n demo").ok, true);
  assert.ok(bystander.settle() > 0);
});

test("a cluster's objects are plain values, whatever their keys and numbers", () => {
  const widget = '{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"w"},"spec":SPEC}';
  const spec = '{"__proto__":{"a":1},"big":9007199254740993,"none":null}';
  assert.deepEqual(new Cluster(widget.replace("SPEC", spec)).objects()[0].spec, JSON.parse(spec));
});

test("a freed cluster can still be used", () => {
  const cluster = new Cluster(HELD);
  cluster.run("kubectl delete configmap held -n demo");
  cluster.free();
  cluster.free();
  assert.ok(cluster.objects()[0].metadata.deletionTimestamp);
});

test("real answers have exactly the declared types", async (t) => {
  const [held, busy] = [new Cluster(HELD), new Cluster(shop)];
  const patching = (patch, type) => applyPatch({ document: deployment, patch, type });
  const answers = {
    Parsed: [parse("enabled: no")],
    Patched: [patching("spec: {typo: 1, template: {spec: {containers: [{name: app, image: a}]}}}", "merge")],
    Created: [createPatch({ original: "a: 1", modified: "a: null", type: "merge" })],
    Link: [createLink(GOOD)],
    Failure: [parse("a: [1"), patching("spec: {replicas: -1}"), patching('spec: {replicas: "3"}'), held.run("helm")],
    Ran: [held.run("kubectl delete configmap held -n demo"), busy.run("kubectl delete deployment web -n shop")],
    Advice: [...held.advice(), ...busy.advice()],
    Step: [busy.step()],
    Playback: [new Cluster(shop).play("kubectl delete deployment web -n shop\nhelm list\nkubectl get x"), held.play(7)],
    Diagnosis: [held.whyStuck("ConfigMap demo/held")],
  };
  const lines = Object.entries(answers).map(([type, values]) => `(${JSON.stringify(values)}) satisfies Api.${type}[];`);
  const folder = mkdtempSync(inProject("build/answers-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "answers.ts"), ['import type * as Api from "kubedry";', ...lines].join("\n"));
  await runPackage("typescript/bin/tsc", "--noEmit", "--strict", "--module", "nodenext", join(folder, "answers.ts"));
});

test("a release is named in a string, and an unknown one is refused with the list", () => {
  const service = "kubectl create service clusterip 3d --tcp=80";
  assert.equal(new Cluster("").run(service).advice.at(-1).kubernetes, "1.36");
  assert.equal(new Cluster("", { kubernetes: "1.36" }).run(service).ok, true);
  assertRefuses(applyPatch({ ...GOOD, kubernetes: 1.36 }), "kubernetes");
  assert.match(applyPatch({ ...GOOD, kubernetes: "1.33" }).error.message, /1\.34, 1\.35, 1\.36, 1\.37/);
  assert.throws(() => new Cluster("", { kubernetes: "1.33" }), { input: "kubernetes" });
});
