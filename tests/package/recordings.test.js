// The Rust tests compare every detail of the recordings. These show that the optimised wasm and its wrapper answer alike.
import * as kubedry from "kubedry";
import assert from "node:assert/strict";
import { test } from "node:test";
import { inProject } from "../../scripts/lib/process.js";
import { lifecycle, readLines } from "../oracle/lib.mjs";

await kubedry.init();

const json = JSON.stringify;
const kept = (...names) => names.flatMap((name) => readLines(inProject("tests/recordings", `${name}.jsonl`)));
const apply = ({ document, patch, type, subresource }, mode) =>
  kubedry.applyPatch({ document: json(document), patch: json(patch), type, subresource, mode });

test("local patches give kubectl's results", () => {
  for (const recorded of kept("local/strategic", "local/json", "local/merge")) {
    const answer = apply(recorded, "local");
    assert.deepEqual(answer.ok ? JSON.parse(answer.text) : undefined, recorded.expect.result, recorded.name);
  }
});

test("patches get the server's codes and results", () => {
  for (const recorded of kept("server/deployment", "server/stateful-set", "server/cron-job", "server/pod")) {
    const answer = apply(recorded, "server");
    assert.equal(answer.ok ? 200 : answer.error.code, recorded.expect.code, recorded.name);
    if (answer.ok) assert.deepEqual(JSON.parse(answer.text).spec, recorded.expect.result.spec, recorded.name);
  }
});

test("created patches are kubectl's", () => {
  for (const { name, original, modified, type, expect } of kept("diff/strategic", "diff/merge")) {
    const answer = kubedry.createPatch({ original: json(original), modified: json(modified), type });
    assert.deepEqual(JSON.parse(answer.text), expect.patch, name);
  }
});

test("deletions end as on a real cluster", () => {
  for (const { name, objects, steps } of kept("deletion/owner-graphs", "deletion/namespace")) {
    const text = objects.map((object) => json(object)).join("\n---\n");
    const cluster = new kubedry.Cluster(text, { missingOwners: "gone", workloads: false });
    cluster.settle();
    for (const { command, error, state } of steps) {
      assert.equal(cluster.run(command).ok, !error, name);
      cluster.settle();
      assert.deepEqual(lifecycle(cluster.objects()), state, name);
    }
  }
});
