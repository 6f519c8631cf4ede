// npm run build -- [site] [package] [--debug]
import { parseArgs } from "node:util";
import { buildPackage, buildSite } from "./lib/build.js";
import { chosen, main } from "./lib/process.js";
import { setUp } from "./lib/setup.js";

await main(async () => {
  const { values, positionals } = parseArgs({ options: { debug: { type: "boolean" } }, allowPositionals: true });
  const builds = chosen({ site: buildSite, package: buildPackage }, positionals);
  await setUp();
  for (const [, build] of builds) await build(values.debug ? "debug" : "release");
});
