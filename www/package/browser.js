// The package's entry everywhere else. Bundlers differ in how they copy a .wasm file, but all can import a module,
// so the wasm comes as one, in Base64.
import { start } from "./engine.js";

export * from "./api.js";

async function decodeWasm() {
  const { base64 } = await import("../../build/package/kubedry-base64.js");
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

/** @type {typeof import("./index.js").init} */
export const init = () => start(async (engine) => engine.default({ module_or_path: await decodeWasm() }));
