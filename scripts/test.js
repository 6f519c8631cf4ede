// npm test -- [lint] [native] [command] [build] [types] [size] [package] [browser] [--debug]
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { findBrowser } from "./lib/browser.js";
import { buildCommand, buildPackage, buildSite } from "./lib/build.js";
import { chosen, inProject, main, run, runPackage, say } from "./lib/process.js";
import { setUp, setUpLinters, WASM_TARGET } from "./lib/setup.js";
import { checkSize } from "./lib/size.js";

/** @param {string} folder */
function nodeTests(folder) {
  const files = readdirSync(inProject(folder)).filter((name) => name.endsWith(".test.js"));
  return run(process.execPath, ["--test", "--test-reporter=spec", ...files.map((name) => join(folder, name))]);
}

/** The command's tests run on the npm package among its others, and here on the native command. */
async function commandTests() {
  const env = { ...process.env, KUBEDRY_COMMAND: await buildCommand("debug") };
  const files = readdirSync(inProject("tests/package")).filter((name) => /^terminal.*\.test\.js$/.test(name));
  const paths = files.map((name) => join("tests/package", name));
  return run(process.execPath, ["--test", "--test-reporter=spec", ...paths], { env });
}

async function lint() {
  await setUpLinters();
  await run("cargo", ["fmt", "--check"]);
  await run("cargo", ["fmt", "--check", "--manifest-path", "tests/fuzz/Cargo.toml"]);
  await runPackage("prettier/bin/prettier.cjs", "--check", ".");
  await runPackage("eslint/bin/eslint.js", "--max-warnings=0", ".");
  const strictly = ["--locked", "--", "-D", "warnings"];
  await run("cargo", ["clippy", "--all-targets", ...strictly]);
  await run("cargo", ["clippy", "--lib", ...strictly, "--cfg", "fuzzing"]);
  await run("cargo", ["clippy", "--lib", "--bin=playground", "--all-features", "--target", WASM_TARGET, ...strictly]);
}

await main(async () => {
  const { values, positionals } = parseArgs({ options: { debug: { type: "boolean" } }, allowPositionals: true });
  const profile = values.debug ? "debug" : "release";
  /** @type {Record<string, () => unknown>} */
  const all = {
    lint,
    native: () => run("cargo", ["test", "--locked"]),
    command: commandTests,
    build: () => buildSite(profile).then(() => buildPackage(profile)),
    // After the build, so that calls into the wasm are checked against what it really exports.
    types: () => runPackage("typescript/bin/tsc"),
    size: () => (values.debug ? say("a debug build has no size budget") : checkSize()),
    package: () => nodeTests("tests/package"),
    browser: () => nodeTests("tests/browser"),
  };
  const steps = chosen(all, positionals);
  if (steps.some(([name]) => ["size", "package", "browser"].includes(name))) findBrowser();
  await setUp();
  for (const [name, step] of steps) {
    say(`test: ${name}`);
    await step();
  }
});
