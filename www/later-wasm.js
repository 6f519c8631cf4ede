// Loads the second wasm file of a release build, for src/ui/later.rs. It stands in for the loader that wasm-split
// writes, which knows nothing of hashed names, embeds, or hosts that send the wrong content type.
/* global LATER_WASM_FILE */
import { initSync } from "#page-wasm";
import { fetchOnce } from "./embed/fetch-once.js";

/** Once the first file has started, `initSync` needs no argument, and gives its exports. */
const firstExports = /** @type {() => WebAssembly.ModuleImports} */ (/** @type {unknown} */ (initSync));

/** Instantiating it is all it takes: it writes its data and functions into the first file's memory and table. */
async function link() {
  const url = new URL(LATER_WASM_FILE, import.meta.url);
  const response = await (window.parent === window ? fetch : fetchOnce)(url);
  await WebAssembly.instantiate(await response.arrayBuffer(), { __wasm_split: firstExports() });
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
