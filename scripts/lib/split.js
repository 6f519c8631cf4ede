// Cuts the page's release wasm in two at the mark in src/ui/later.rs, and optimises both files.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, runPackage, toStderr } from "./process.js";

/** @param {string} file */
const shrink = (file) =>
  runPackage("binaryen/bin/wasm-opt", "-Oz", "--low-memory-unused", "--strip-producers", file, "-o", file);

/**
 * @param {string} wasm as Cargo linked it, with its relocations
 * @param {string} folder
 */
export async function splitPage(wasm, folder) {
  await run("wasm-split-cli", [wasm, folder, "--out-name=playground"], toStderr);
  // The second file imports the first one's table and stack pointer, which wasm-bindgen would otherwise hide.
  const options = ["--target=web", "--keep-lld-exports", "--omit-default-module-path"];
  await run("wasm-bindgen", [join(folder, "playground.wasm"), "--out-dir", folder, ...options], toStderr);
  writeFileSync(join(folder, "__wasm_split.js"), 'export * from "../../www/page/later.js";\n');
  await Promise.all(["playground_bg.wasm", "split_later.wasm"].map((name) => shrink(join(folder, name))));
}
