// Trunk's post-build hook. Its output moves to build/page/, where the bundler and the type checker read it.
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bundleSite } from "./lib/bundle.js";
import { inProject, main, Stop } from "./lib/process.js";
import { splitPage } from "./lib/split.js";

const OUTPUT = [
  "index.html",
  "playground.js",
  "playground.d.ts",
  "playground_bg.wasm",
  "playground_bg.wasm.d.ts",
  "snippets",
];

await main(async () => {
  const staging = process.env.TRUNK_STAGING_DIR;
  if (!staging) throw new Stop("Only Trunk runs this script. Run `npm run build`.");
  rmSync(inProject("build/page"), { recursive: true, force: true });
  for (const name of OUTPUT.filter((name) => existsSync(join(staging, name)))) {
    cpSync(join(staging, name), inProject("build/page", name), { recursive: true });
    rmSync(join(staging, name), { recursive: true });
  }
  if (process.env.KUBEDRY_WASM_TO_SPLIT) await splitPage(process.env.KUBEDRY_WASM_TO_SPLIT, inProject("build/page"));
  await bundleSite(staging, process.env.TRUNK_PROFILE === "release" ? "release" : "debug");
});
