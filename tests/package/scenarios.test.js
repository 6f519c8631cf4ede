// Replays what bash and kubectl did on a real control plane: each file of tests/recordings/scenarios.
// With UPDATE=1, the differences are written as the known misses. Read them before you commit them.
import { Cluster, init } from "kubedry";
import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../../scripts/lib/process.js";
import { readLines } from "../oracle/lib.mjs";
import { ending, errorGist, masked, outcome, warningsGist } from "../oracle/scenario-format.mjs";
import { BROKEN_IMAGE } from "../oracle/stand-ins.mjs";

await init();

const path = (...names) => inProject("tests/recordings/scenarios", ...names);

/** A recorded step in the form that `outcome` gives. */
function played(cluster, command) {
  const { steps, printedAfter, status } = cluster.play(command);
  if (steps.some((step) => step.verdict === "unanswered")) return { unanswered: true };
  const warnings = warningsGist(steps.flatMap((step) => step.warnings));
  if (status === 0 || (status === 1 && steps.at(-1)?.differs)) {
    return { warnings, output: masked(steps.map((step) => step.printedBefore + step.stdout).join("") + printedAfter) };
  }
  return { warnings, error: errorGist(steps.map((step) => step.error?.message ?? "").join("\n")) };
}

/** Each with a `name` that says where and in what it differs. */
function differences({ name, objects, steps, ending: recordedEnding }) {
  const list = JSON.stringify({ apiVersion: "v1", kind: "List", items: objects });
  const cluster = new Cluster(list, { complete: true, brokenImages: [BROKEN_IMAGE] });
  const found = [];
  for (const [index, step] of steps.entries()) {
    const got = played(cluster, step.command);
    const want = outcome(step);
    const part = ["unanswered", "error", "output", "warnings"].find((key) => got[key] !== want[key]);
    const command = step.command.split("\n")[0].slice(0, 70);
    if (part && !step.race) found.push({ name: `${name}, step ${index + 1} (${command}): ${part}`, got, want });
  }
  const got = ending(cluster.objects());
  if (recordedEnding && got.join() !== recordedEnding.join()) {
    found.push({ name: `${name}: the objects at the end`, got, want: recordedEnding });
  }
  return found;
}

const files = readdirSync(path());
for (const file of files.filter((name) => name.endsWith(".jsonl"))) {
  test(`${file} plays as on a real cluster, but for its known misses`, () => {
    const missesFile = file.replace(".jsonl", ".misses");
    const found = readLines(path(file)).flatMap(differences);
    const names = found.map(({ name }) => name);
    if (process.env.UPDATE) {
      if (names.length) writeFileSync(path(missesFile), `${names.join("\n")}\n`);
      else rmSync(path(missesFile), { force: true });
      return;
    }
    const known = files.includes(missesFile) ? readFileSync(path(missesFile), "utf8").trim().split("\n") : [];
    assert.deepEqual(
      found.filter(({ name }) => !known.includes(name)),
      [],
    );
    assert.deepEqual(names, known, "a known miss is none any more");
  });
}
