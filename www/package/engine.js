// Owns the wasm instance: starts it, and replaces it when a call has trapped.
import * as exported from "../../build/package/kubedry.js";
import { Refusal } from "./arguments.js";

/** @typedef {typeof exported} Engine */

/** @type {Promise<void> | undefined} */
let starting;
let isReady = false;
let restarts = 0;

/** It changes when the instance is replaced, which ends everything that lived in the old one. */
export const generation = () => restarts;

/** @param {(engine: Engine) => unknown} instantiate */
export function start(instantiate) {
  starting ??= (async () => {
    await instantiate(exported);
    isReady = true;
  })().catch((error) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

/** A large text crosses many times faster as bytes: wasm-bindgen copies a string letter by letter. */
export const utf8 = (/** @type {string} */ text) => new TextEncoder().encode(text);

/** @param {unknown} error */
const isCrash = (error) => error instanceof WebAssembly.RuntimeError || error instanceof RangeError;

/**
 * @template Result
 * @param {(engine: Engine) => Result} call
 */
export function withEngine(call) {
  if (!isReady) throw new Refusal({ message: "kubedry is not loaded yet: `await init()` first." });
  try {
    return unwrapped(() => call(exported));
  } catch (error) {
    if (!isCrash(error)) throw error;
    // A trap leaves the instance's stack and heap as they were in mid-call.
    exported.__wbg_reset_state();
    restarts++;
    const message = `kubedry ran out of memory or met a bug of its own (${error}). It is ready for the next call.`;
    throw new Refusal({ message });
  }
}

/**
 * The wasm refuses by throwing a plain `Problem`.
 * @template Result
 * @param {() => Result} call
 */
function unwrapped(call) {
  try {
    return call();
  } catch (thrown) {
    throw thrown instanceof Error ? thrown : new Refusal(/** @type {import("./index.js").Problem} */ (thrown));
  }
}

/**
 * Turns anything thrown into a failure, even by a getter among the caller's arguments.
 * @template Result
 * @param {() => Result} body
 * @returns {Result | import("./index.js").Failure}
 */
export function orFailure(body) {
  try {
    return body();
  } catch (error) {
    return { ok: false, error: problemIn(error), advice: [] };
  }
}

/**
 * @param {unknown} error
 * @returns {import("./index.js").Problem}
 */
export function problemIn(error) {
  if (error instanceof Refusal) return { ...error, message: error.message };
  return { message: `The arguments could not be read${error instanceof Error ? `: ${error.message}` : "."}` };
}
