#!/usr/bin/env node
// Says how many of the cases that `record.mjs` wrote the built package answers as Kubernetes did.
import { compareFile } from "./agreement.mjs";
import { exitWithUsage } from "./lib.mjs";

const files = process.argv.slice(2);
if (files.length === 0) exitWithUsage("check.mjs FILE...");

for (const file of files) {
  const { total, differences } = compareFile(file);
  for (const difference of differences) console.log(difference);
  console.log(`${file}: ${total - differences.length} of ${total}`);
  if (differences.length > 0 || total === 0) process.exitCode = 1;
}
