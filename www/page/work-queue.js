// Hands requests to the worker one at a time. Only the newest of those that wait is worth answering.
import { workerUrl } from "../urls.js";

/** @typedef {(reply: string | undefined) => void} Done Gets nothing if the engine failed. */

/**
 * @param {WebAssembly.Module} module
 * @param {(request: string) => string | undefined} workHere For a frame that may not start workers.
 * @returns {(request: string, done: Done) => void}
 */
export function workQueue(module, workHere) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {[string, Done] | undefined} */
  let waiting;
  let isBusy = false;

  /** @type {(request: string) => Promise<string | undefined>} */
  const ask = (request) =>
    new Promise((resolve, reject) => {
      if (!worker) {
        worker = new Worker(workerUrl, { type: "module" });
        worker.postMessage(module);
      }
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
      worker.postMessage(request);
    });

  function retire() {
    worker?.terminate();
    worker = undefined;
  }

  async function drain() {
    isBusy = true;
    while (waiting) {
      const [request, done] = waiting;
      waiting = undefined;
      const reply = await ask(request).catch(async () => {
        retire();
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        return workHere(request);
      });
      // A wasm instance that has trapped cannot be trusted again.
      if (reply === undefined) retire();
      if (!waiting) done(reply);
    }
    isBusy = false;
  }

  return (request, done) => {
    waiting = [request, done];
    if (!isBusy) void drain();
  };
}
