// npm run bench -- [speed] [growth] [deletion] [page] [size] [--no-build]
import { parseArgs } from "node:util";
import { buildPackage, buildSite } from "./lib/build.js";
import { main, run } from "./lib/process.js";
import { setUp } from "./lib/setup.js";

await main(async () => {
  const { values, positionals } = parseArgs({ options: { "no-build": { type: "boolean" } }, allowPositionals: true });
  if (!values["no-build"]) {
    await setUp();
    await buildSite("release");
    await buildPackage("release");
  }
  await run(process.execPath, ["bench/report.js", ...positionals]);
});
