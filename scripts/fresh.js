// npm run test:fresh -- [start] [test] [git]
// What a newcomer does, on a clone of the last commit, with no tool cache and nothing built.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chosen, inProject, main, npm, run, say, Stop } from "./lib/process.js";
import { startServing } from "./lib/serving.js";

/** @typedef {{ cwd: string, env: NodeJS.ProcessEnv }} Clone */

/** @param {Clone} clone */
async function start(clone) {
  const { url, stop } = await startServing("npm", ["start"], clone);
  const page = await fetch(url)
    .then((response) => response.text())
    .finally(stop);
  if (!page.includes('id="app"')) throw new Stop(`${url} does not serve the playground.`);
}

/** @param {Clone} clone */
const test = (clone) => npm(["test"], clone);

/** @param {Clone} clone */
async function git({ cwd, env }) {
  await npm(["ci"], { cwd });
  const source = { KUBEDRY_INSTALL_FROM: `git+${pathToFileURL(cwd)}`, CARGO_TARGET_DIR: join(cwd, "target") };
  const args = ["--test", "--test-reporter=spec", "tests/package/install.test.js"];
  return run(process.execPath, args, { cwd, env: { ...env, ...source } });
}

await main(async () => {
  const steps = chosen({ start, test, git }, process.argv.slice(2));
  const scratch = mkdtempSync(join(tmpdir(), "kubedry-fresh-"));
  const clone = { cwd: join(scratch, "kubedry"), env: { ...process.env, KUBEDRY_TOOLS: join(scratch, "tools") } };
  try {
    await run("git", ["clone", "--quiet", inProject(), clone.cwd]);
    for (const [name, step] of steps) {
      const began = Date.now();
      await step(clone);
      say(`fresh: ${name} passed in ${Math.round((Date.now() - began) / 1000)} s`);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
});
