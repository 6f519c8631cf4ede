// Where the build put the files that the page loads for itself. Their names carry a hash of their content.
/* global WASM_FILE, WORKER_FILE */

export const wasmUrl = new URL(WASM_FILE, import.meta.url);
export const workerUrl = new URL(WORKER_FILE, import.meta.url);
