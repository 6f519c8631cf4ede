// Puts a recorded case to the built package, and throws unless it answers as Kubernetes did.
import * as kubedry from "kubedry";
import assert from "node:assert/strict";
import { lifecycle, readLines } from "./lib.mjs";

await kubedry.init();

const json = JSON.stringify;

function accepted(answer) {
  assert.ok(answer.ok, `refused: ${answer.error?.message}`);
  return answer;
}

function refused(answer) {
  assert.ok(!answer.ok, "accepted what Kubernetes refused");
  return answer.error;
}

const apply = ({ document, patch, type, subresource }, mode) =>
  kubedry.applyPatch({ document: json(document), patch: json(patch), type, subresource, mode });

function local(c) {
  const answer = apply(c, "local");
  if ("error" in c.expect) refused(answer);
  else assert.deepEqual(JSON.parse(accepted(answer).text), c.expect.result);
}

/** A cluster's next resourceVersion is its own affair: only whether it moved counts. */
function withVersionMoved(object, before) {
  const resourceVersion = object.metadata.resourceVersion !== before.metadata.resourceVersion;
  return { ...object, metadata: { ...object.metadata, resourceVersion } };
}

function server(c) {
  const answer = apply(c, "server");
  const { code, fields = [], warnings = [], removed = false, result } = c.expect;
  if (code >= 300) {
    assert.equal(refused(answer).code, code);
    assert.deepEqual(new Set(answer.error.fields), new Set(fields.filter(Boolean)));
    return;
  }
  assert.equal(accepted(answer).removed, removed);
  assert.deepEqual(answer.warnings.toSorted(), warnings.toSorted());
  if (removed) return;
  assert.deepEqual(withVersionMoved(JSON.parse(answer.text), c.document), withVersionMoved(result, c.document));
}

function diff({ original, modified, type, expect }) {
  const answer = kubedry.createPatch({ original: json(original), modified: json(modified), type });
  assert.deepEqual(JSON.parse(accepted(answer).text), expect.patch);
}

function deletion({ objects, start, steps }) {
  const cluster = new kubedry.Cluster(objects.map((object) => json(object)).join("\n---\n"), { missingOwners: "gone" });
  cluster.settle();
  assert.deepEqual(lifecycle(cluster.objects()), start);
  for (const { command, error, state } of steps) {
    (error ? refused : accepted)(cluster.run(command));
    cluster.settle();
    assert.deepEqual(lifecycle(cluster.objects()), state);
  }
}

function suiteOf(c) {
  if (c.steps) return deletion;
  if (c.original) return diff;
  return c.expect.code ? server : local;
}

/** @returns {{ total: number, differences: string[] }} */
export function compareFile(file) {
  const cases = readLines(file);
  const differences = cases.flatMap((c) => {
    try {
      suiteOf(c)(c);
      return [];
    } catch (error) {
      return [`${c.name}: ${error.message}`];
    }
  });
  return { total: cases.length, differences };
}
