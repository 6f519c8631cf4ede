// Loads the second wasm file of a release build, for src/ui/later.rs. It stands in for the loader that wasm-split
// writes, which knows nothing of hashed names, workers, embeds, or hosts that send the wrong content type.
/* global LATER_WASM_FILE */
import { initSync } from "#page-wasm";
import { compile } from "./compile.js";

/** Once the first file has started, `initSync` needs no argument, and gives its exports. */
const firstExports = /** @type {() => WebAssembly.ModuleImports} */ (/** @type {unknown} */ (initSync));

/**
 * The page hands it to its worker, which then fetches nothing.
 * @type {{ module?: WebAssembly.Module }}
 */
export const later = {};

/** Instantiating it is all it takes: it writes its data and functions into the first file's memory and table. */
async function link() {
  later.module ??= await compile(new URL(LATER_WASM_FILE, import.meta.url));
  await WebAssembly.instantiate(later.module, { __wasm_split: firstExports() });
}

/**
 * @param {number} callback its index in the function table
 * @param {number} data what to call it with
 */
export async function __wasm_split_load_later(callback, data) {
  const succeeded = await link().then(
    () => true,
    () => false,
  );
  const table = /** @type {WebAssembly.Table} */ (firstExports().__indirect_function_table);
  table.get(callback)(data, succeeded);
}
