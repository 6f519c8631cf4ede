// The package's entry in Node.
import { readFileSync } from "node:fs";
import { start } from "./engine.js";

export * from "./api.js";

const WASM = new URL("../../build/package/kubedry_bg.wasm", import.meta.url);

/**
 * wasm-bindgen's asynchronous start would have Node load all of `fetch`, which takes longer than most answers.
 * @type {typeof import("./index.js").init}
 */
export const init = () => start((engine) => engine.initSync({ module: readFileSync(WASM) }));
