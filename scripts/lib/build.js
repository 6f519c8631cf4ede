// The two products: the site in dist/ and the package's wasm in build/package/.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { captured, inProject, run, runPackage, say, Stop, toStderr } from "./process.js";
import { WASM_TARGET } from "./setup.js";
import { unlessFresh } from "./stamp.js";

/** @typedef {"debug" | "release"} Profile */

const thisFile = inProject("scripts/lib/build.js");

/**
 * @param {string[]} args a Cargo command that makes one wasm
 * @returns {Promise<string>} its path
 */
async function compile(args) {
  const report = await run(
    "cargo",
    [...args, "--target", WASM_TARGET, "--message-format=json-render-diagnostics"],
    captured,
  );
  const files = report.split("\n").flatMap((line) => (line.startsWith("{") ? (JSON.parse(line).filenames ?? []) : []));
  const wasm = files.findLast((file) => file.endsWith(".wasm"));
  if (!wasm) throw new Stop("Cargo made no wasm.");
  return wasm;
}

/** @param {Profile} profile */
export async function buildSite(profile) {
  say(`building the site (${profile}); the first time takes a few minutes`);
  const release = profile === "release" ? ["--release"] : [];
  const folder = inProject("build/page");
  const site = inProject("dist");
  if (!existsSync(join(site, "index.html"))) rmSync(folder, { recursive: true, force: true });

  // Trunk would run wasm-bindgen and wasm-opt even on a wasm that has not changed.
  const wasm = await compile(["build", "--bin", "playground", "--features", "ui", ...release]);
  const inputs = [wasm, thisFile, ...["index.html", "Trunk.toml", "www/icon.svg"].map((file) => inProject(file))];
  const trunk = () => run("trunk", ["--log=warn", "--skip-version-check", "build", ...release], toStderr);
  if (await unlessFresh(folder, inputs, trunk)) return;
  // The bundler is a package, so it can be loaded only after the set-up.
  const { bundleSite } = await import("./bundle.js");
  await bundleSite(site, profile);
}

/**
 * @param {string} wasm
 * @param {string} folder
 * @param {Profile} profile
 */
async function bindPackage(wasm, folder, profile) {
  // www/package finds the wasm itself, and needs a way to start afresh after a trap.
  const options = ["--target=web", "--omit-default-module-path", "--experimental-reset-state-function"];
  await run("wasm-bindgen", [wasm, "--out-dir", folder, ...options], toStderr);
  const bound = join(folder, "kubedry_bg.wasm");
  if (profile === "release") await runPackage("binaryen/bin/wasm-opt", "-O2", bound, "-o", bound);
  writeFileSync(join(folder, "kubedry-base64.js"), `export const base64 = "${readFileSync(bound, "base64")}";\n`);
}

/** @param {Profile} profile */
export async function buildPackage(profile) {
  say(`building the package (${profile}); the first time takes a few minutes`);
  const release = profile === "release" ? ["--profile", "package-release"] : [];
  const folder = inProject("build/package");
  const wasm = await compile(["rustc", "--lib", "--crate-type", "cdylib", "--features", "js", ...release]);
  await unlessFresh(folder, [wasm, thisFile], () => bindPackage(wasm, folder, profile));
  await runPackage("typescript/bin/tsc", "--project", "www/package");
}
