// Cuts the page's release wasm into parts at the `wasm_split` marks in src/ui, and optimises each.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, runPackage, toStderr } from "./process.js";

/**
 * The files that are loaded on demand: one for each mark, and chunks of the code that several marks share.
 * @param {string} folder
 */
export const partsIn = (folder) => readdirSync(folder).filter((name) => /^(split|chunk)_.*\.wasm$/.test(name));

/** In the order of their names, like functions stand together, and compress better. */
const SHRINKING = ["-Oz", "--reorder-functions-by-name", "--low-memory-unused", "--strip-producers"];

/** @param {string} file */
const shrink = (file) => runPackage("binaryen/bin/wasm-opt", ...SHRINKING, file, "-o", file);

/**
 * @param {string} wasm as Cargo linked it, with its relocations
 * @param {string} folder
 */
export async function splitPage(wasm, folder) {
  mkdirSync(folder, { recursive: true });
  await run("wasm-split-cli", [wasm, folder, "--out-name=playground"], toStderr);
  // The parts import the first file's table and stack pointer, which wasm-bindgen would otherwise hide.
  const options = ["--target=web", "--keep-lld-exports", "--omit-default-module-path"];
  await run("wasm-bindgen", [join(folder, "playground.wasm"), "--out-dir", folder, ...options], toStderr);
  writeFileSync(join(folder, "__wasm_split.js"), 'export * from "../../www/page/lazy.js";\n');
  await Promise.all(["playground_bg.wasm", ...partsIn(folder)].map((name) => shrink(join(folder, name))));
}
