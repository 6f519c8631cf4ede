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
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Promise<string>} its path
 */
async function compile(args, env) {
  const report = await run("cargo", [...args, "--target", WASM_TARGET, "--message-format=json-render-diagnostics"], {
    ...captured,
    env,
  });
  const files = report.split("\n").flatMap((line) => (line.startsWith("{") ? (JSON.parse(line).filenames ?? []) : []));
  const wasm = files.findLast((file) => file.endsWith(".wasm"));
  if (!wasm) throw new Stop("Cargo made no wasm.");
  return wasm;
}

/**
 * What Cargo is told, both here and through Trunk. Only a release is split, and that takes the linker's relocations.
 * @param {Profile} profile
 */
function pageSettings(profile) {
  if (profile === "debug") return { args: ["--features=ui"], env: process.env };
  const RUSTFLAGS = `${process.env.RUSTFLAGS ?? ""} -Clink-arg=--emit-relocs`.trim();
  return { args: ["--features=split", "--release"], env: { ...process.env, RUSTFLAGS } };
}

/** @param {Profile} profile */
export async function buildSite(profile) {
  say(`building the site (${profile}); the first time takes a few minutes`);
  const { args, env } = pageSettings(profile);
  const folder = inProject("build/page");
  const site = inProject("dist");
  if (!existsSync(join(site, "index.html"))) rmSync(folder, { recursive: true, force: true });

  // Built first to learn whether it has changed, since Trunk would run the slow steps anyway.
  const wasm = await compile(["build", "--bin=playground", ...args], env);
  const sources = ["index.html", "Trunk.toml", "www/icon.svg", "scripts/lib/split.js"];
  const inputs = [wasm, thisFile, ...sources.map((file) => inProject(file))];
  const options = { ...toStderr, env: { ...env, KUBEDRY_WASM_TO_SPLIT: profile === "release" ? wasm : "" } };
  const trunk = () => run("trunk", ["--log=warn", "--skip-version-check", "build", ...args], options);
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
