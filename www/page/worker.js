// Works out the answers that take long, so that typing stays fluent. The page sends it the compiled wasm.
import init, { work } from "#page-wasm";
import { lazy } from "./lazy.js";

/** @type {Promise<unknown> | undefined} */
let ready;

Object.assign(globalThis, {
  kubedryPage: { reportProgress: (/** @type {number} */ writes) => self.postMessage(writes) },
});

// The work runs in a task of the wasm's own, so a trap comes here and not to its caller.
for (const event of ["error", "unhandledrejection"]) {
  self.addEventListener(event, (failure) => {
    failure.preventDefault();
    self.postMessage(undefined);
  });
}

/** @param {MessageEvent<{ first: WebAssembly.Module, parts: Record<string, WebAssembly.Module>, request: Uint8Array }>} message */
self.onmessage = async ({ data: { first, parts, request } }) => {
  Object.assign(lazy.modules, parts);
  await (ready ??= init({ module_or_path: first }));
  work(request, (/** @type {Uint8Array | undefined} */ reply) => self.postMessage(reply));
};
