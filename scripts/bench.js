// npm run bench -- [speed] [terminal] [growth] [advice] [cluster] [refusals] [page] [size] [--no-build] [--write]
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { buildCommand, buildPackage, buildSite } from "./lib/build.js";
import { captured, inProject, main, run, say, Stop } from "./lib/process.js";
import { setUp } from "./lib/setup.js";

/** @param {string} tables */
function writeFigures(tables) {
  const file = inProject("docs/performance.md");
  const page = readFileSync(file, "utf8").replace(/(?<=^## Figures\n).*?(?=^## )/ms, () => `\n${tables}\n`);
  writeFileSync(file, page);
  console.log(tables);
}

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { "no-build": { type: "boolean" }, write: { type: "boolean" } },
    allowPositionals: true,
  });
  if (values.write && positionals.length > 0) throw new Stop("`--write` replaces every table, so name none.");
  if (!values["no-build"]) {
    await setUp();
    await buildSite("release");
    await buildPackage("release");
    await buildCommand("release");
  }
  say("measuring; this takes a few minutes");
  const report = ["bench/report.js", ...positionals];
  if (values.write) writeFigures(await run(process.execPath, report, captured));
  else await run(process.execPath, report);
});
