// Trunk's post-build hook. The bound wasm goes to build/page/, where the bundler and the type checker read it.
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { compiled } from "./lib/build.js";
import { bundleSite } from "./lib/bundle.js";
import { writeManual } from "./lib/manual.js";
import { inProject, main, Stop } from "./lib/process.js";
import { splitPage } from "./lib/split.js";
import { unlessFresh } from "./lib/stamp.js";

await main(async () => {
  const site = process.env.TRUNK_STAGING_DIR;
  if (!site) throw new Stop("Only Trunk runs this script. Run `npm run build`.");
  const profile = process.env.TRUNK_PROFILE === "release" ? "release" : "debug";
  const [folder, wasm] = [inProject("build/page"), await compiled(profile, "playground")];
  const bound = readdirSync(site).filter((name) => /^(playground|snippets)/.test(name));
  await unlessFresh(folder, [wasm, inProject("scripts/lib/split.js")], async () => {
    rmSync(folder, { recursive: true, force: true });
    // A wasm has to be split before it is bound, so a release cannot use Trunk's binding.
    if (profile === "release") return splitPage(wasm, folder);
    for (const name of bound) cpSync(join(site, name), join(folder, name), { recursive: true });
  });
  for (const name of bound) rmSync(join(site, name), { recursive: true });
  await bundleSite(site, profile);
  writeManual(join(site, "manual"));
});
