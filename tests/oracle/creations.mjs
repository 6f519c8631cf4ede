#!/usr/bin/env node
// Records seeded random creations as dry runs, as one scenario for each kind.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { creation } from "./families/creations.mjs";
import { exitWithUsage } from "./lib.mjs";
import { seedWith, times } from "./random.mjs";

const [seed, count, dir] = process.argv.slice(2);
if (!dir) exitWithUsage("creations.mjs SEED COUNT DIR");
const WORDS = ["create", "--dry-run=server", "-f", "-"];

function record(manifest) {
  const input = JSON.stringify(manifest);
  const { status, stdout, stderr } = spawnSync(join(dir, "kubectl"), WORDS, { input, encoding: "utf8" });
  return { command: `kubectl ${WORDS.join(" ")} <<'END'\n${input}\nEND`, status, stdout, stderr };
}

seedWith(Number(seed));
const manifests = times(Number(count), creation);
for (const name of new Set(manifests.map(({ kind }) => kind).sort())) {
  const steps = manifests.filter(({ kind }) => kind === name).map(record);
  console.log(JSON.stringify({ name, objects: [], steps }));
}
