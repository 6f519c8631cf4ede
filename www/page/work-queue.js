// Hands requests to the worker one at a time. Of those that wait, only the newest of each topic is worth answering.
import { workerUrl } from "../urls.js";
import { lazy } from "./lazy.js";

/** @typedef {(reply: Uint8Array | undefined) => void} Done Gets nothing if the engine failed, or for a displaced request, and an empty reply if the user stopped it. */
/** @typedef {(request: Uint8Array, done: Done) => void} Work */

const STOPPED = new Uint8Array();

/** What the worker is at: how many writes it has made, and how to end it and all that waits. */
export const job = { writes: 0, stop() {} };

/**
 * @param {WebAssembly.Module} first
 * @param {Work} workHere For a frame that may not start workers.
 * @returns {(topic: string, request: Uint8Array, done: Done) => void}
 */
export function workQueue(first, workHere) {
  /** @type {Worker | undefined} */
  let worker;
  /**
   * By topic.
   * @type {Map<string, [Uint8Array, Done]>}
   */
  const waiting = new Map();
  let isBusy = false;

  /** @type {(request: Uint8Array) => Promise<Uint8Array | undefined>} */
  const ask = (request) =>
    new Promise((resolve, reject) => {
      worker ??= new Worker(workerUrl, { type: "module" });
      worker.onmessage = ({ data }) => (typeof data === "number" ? (job.writes = data) : resolve(data));
      job.writes = 0;
      job.stop = () => {
        if (!isBusy) return;
        retire();
        for (const [, done] of waiting.values()) queueMicrotask(() => done(STOPPED));
        waiting.clear();
        resolve(STOPPED);
      };
      worker.onerror = reject;
      worker.postMessage({ first, parts: lazy.modules, request });
    });

  function retire() {
    worker?.terminate();
    worker = undefined;
  }

  async function drain() {
    isBusy = true;
    for (const [topic, [request, done]] of waiting) {
      waiting.delete(topic);
      const reply = await ask(request).catch(async () => {
        retire();
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        return new Promise((resolve) => workHere(request, resolve));
      });
      // A wasm instance that has trapped cannot be trusted again.
      if (reply === undefined) retire();
      done(reply);
    }
    isBusy = false;
  }

  return (topic, request, done) => {
    const displaced = waiting.get(topic)?.[1];
    if (displaced) queueMicrotask(() => displaced(undefined));
    // The request is a view of the wasm's memory, and lasts only as long as this call.
    waiting.set(topic, [request.slice(), done]);
    if (!isBusy) void drain();
  };
}
