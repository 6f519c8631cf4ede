// The products: the site in dist/, the package's wasm in build/package/, and the native command.
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { captured, inProject, run, runPackage, say, toStderr } from "./process.js";
import { WASM_TARGET } from "./setup.js";
import { splitPage } from "./split.js";
import { unlessFresh } from "./stamp.js";

/** @typedef {"debug" | "release"} Profile */

const thisFile = inProject("scripts/lib/build.js");

/**
 * @param {string} wasm
 * @param {string} folder
 * @param {Profile} profile
 */
async function bindPage(wasm, folder, profile) {
  rmSync(folder, { recursive: true, force: true });
  if (profile === "release") return splitPage(wasm, folder);
  await run("wasm-bindgen", [wasm, "--out-dir", folder, "--target=web", "--omit-default-module-path"], toStderr);
}

/** @param {Profile} profile */
async function compilePage(profile) {
  const build = ["build", "--bin", "playground", "--target", WASM_TARGET];
  if (profile === "debug") return run("cargo", [...build, "--features=ui"], toStderr);
  // Only a release is split, and that takes the linker's relocations.
  const env = { ...process.env, RUSTFLAGS: `${process.env.RUSTFLAGS ?? ""} -Clink-arg=--emit-relocs`.trim() };
  return run("cargo", [...build, "--features=split", "--profile=page-release"], { ...toStderr, env });
}

/**
 * The bound wasm goes to build/page/, where the bundler and the type checker read it.
 * @param {Profile} profile
 */
export async function buildSite(profile) {
  say(`building the site (${profile}); the first time takes a few minutes`);
  await compilePage(profile);
  const wasm = await compiled(profile === "release" ? "page-release" : "debug", "playground");
  const folder = inProject("build/page");
  await unlessFresh(folder, [wasm, thisFile, inProject("scripts/lib/split.js")], () => bindPage(wasm, folder, profile));
  // Live docs run on the package's wasm.
  await buildPackageWasm(profile);

  // Loaded late, since they import npm packages that the set-up may only just have installed.
  const { bundleSite } = await import("./bundle.js");
  const { writeManual } = await import("./manual.js");
  // A build that fails leaves the last site as it was.
  const staged = inProject("build/site");
  rmSync(staged, { recursive: true, force: true });
  await bundleSite(staged, profile);
  writeManual(join(staged, "manual"));
  rmSync(inProject("dist"), { recursive: true, force: true });
  renameSync(staged, inProject("dist"));
}

/**
 * A path in Cargo's output.
 * @param {string[]} names
 */
async function inTarget(...names) {
  const metadata = JSON.parse(await run("cargo", ["metadata", "--no-deps", "--format-version=1"], captured));
  return join(metadata.target_directory, ...names);
}

/**
 * Where Cargo leaves a wasm.
 * @param {string} profile Cargo's folder for it
 * @param {string} name
 */
const compiled = (profile, name) => inTarget(WASM_TARGET, profile, `${name}.wasm`);

/** @param {Profile} profile */
export const commandPath = (profile) => inTarget(profile, "kubedry");

/**
 * The native command.
 * @param {Profile} profile
 */
export async function buildCommand(profile) {
  say(`building the native command (${profile})`);
  await run("cargo", ["build", "--bin=kubedry", ...(profile === "release" ? ["--release"] : [])], toStderr);
  return commandPath(profile);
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
async function buildPackageWasm(profile) {
  const release = profile === "release" ? ["--release"] : [];
  const folder = inProject("build/package");
  const library = ["rustc", "--lib", "--crate-type", "cdylib", "--features", "js", "--target", WASM_TARGET];
  await run("cargo", [...library, ...release], toStderr);
  const wasm = await compiled(profile, "kubedry");
  await unlessFresh(folder, [wasm, thisFile], () => bindPackage(wasm, folder, profile));
}

/** @param {Profile} profile */
export async function buildPackage(profile) {
  say(`building the package (${profile}); the first time takes a few minutes`);
  await buildPackageWasm(profile);
  await runPackage("typescript/bin/tsc", "--project", "www/package");
}
