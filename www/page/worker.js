// Works out the answers to large inputs, so that typing stays fluent. Its first message is the compiled wasm.
import init, { work } from "#page-wasm";

/** @type {Promise<unknown> | undefined} */
let ready;

self.onmessage = async ({ data }) => {
  if (!ready) {
    ready = init({ module_or_path: data });
    return;
  }
  try {
    await ready;
    self.postMessage(work(data));
  } catch {
    self.postMessage(undefined);
  }
};
