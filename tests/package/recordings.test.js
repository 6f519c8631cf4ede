// Kubernetes' recorded answers, through the optimised wasm and its wrapper.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inProject } from "../../scripts/lib/process.js";
import { compareFile } from "../oracle/agreement.mjs";

for (const name of ["strategic", "json", "merge", "server", "everyday", "creation", "deletion", "deletion-random"]) {
  test(`the package agrees with ${name}.jsonl`, () => {
    const { total, differences } = compareFile(inProject("tests/recordings", `${name}.jsonl`));
    assert.ok(total > 0);
    assert.deepEqual(differences, []);
  });
}
