// The package's entry in Node.
import { readFile } from "node:fs/promises";
import { start } from "./engine.js";

export * from "./api.js";

/** @type {typeof import("./index.js").init} */
export const init = () => start(() => readFile(new URL("../../build/package/kubedry_bg.wasm", import.meta.url)));
