// Loads the further wasm files of a release build, for src/ui/lazy.rs and src/ui/rules.rs. It stands in for the loader
// that wasm-split writes, which knows nothing of hashed names, workers, embeds, or hosts that send the wrong content type.
/* global WASM_PARTS */
import { initSync } from "#page-wasm";
import { compile } from "./compile.js";

/** Once the first file has started, `initSync` needs no argument, and gives its exports. */
const firstExports = /** @type {() => WebAssembly.ModuleImports} */ (/** @type {unknown} */ (initSync));

/**
 * The files compiled so far, by name. The page hands them to its worker, which then need not fetch them.
 * @type {{ modules: Record<string, WebAssembly.Module> }}
 */
export const lazy = { modules: {} };

/** @type {Map<string, Promise<unknown>>} */
const linking = new Map();

/**
 * Instantiating a file is all it takes: it writes its data and functions into the first file's memory and table. Doing
 * so twice would reset its data.
 * @param {string} name
 */
function link(name) {
  const instantiate = async () => {
    const module = (lazy.modules[name] ??= await compile(new URL(WASM_PARTS[name], import.meta.url)));
    await WebAssembly.instantiate(module, { __wasm_split: firstExports() });
  };
  const linked = linking.get(name) ?? instantiate();
  linking.set(name, linked);
  linked.catch(() => linking.delete(name));
  return linked;
}

/** @param {string} part */
const loaderOf = (part) => async (/** @type {number} */ callback, /** @type {number} */ data) => {
  const shared = Object.keys(WASM_PARTS).filter((name) => name.startsWith("chunk_"));
  const succeeded = await Promise.all([...shared, part].map(link)).then(
    () => true,
    () => false,
  );
  // `callback` is an index in the function table.
  const table = /** @type {WebAssembly.Table} */ (firstExports().__indirect_function_table);
  table.get(callback)(data, succeeded);
};

export const __wasm_split_load_lazy = loaderOf("lazy");
export const __wasm_split_load_rules = loaderOf("rules");
export const __wasm_split_load_checks = loaderOf("checks");
