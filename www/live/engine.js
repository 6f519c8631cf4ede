// The page's side of the engine, which runs in a worker of a hidden frame.

/** @import { Result } from "./worker.js" */

/** A frame that is missing or blocked fires `load` all the same, and then says nothing. */
const SILENCE_MS = 5000;

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
export const playground = new URL("index.html", script.src);

/** @type {{ frame: HTMLIFrameElement, ready: Promise<unknown>, failed: Promise<undefined> } | undefined} */
let engine;

function startEngine() {
  const frame = document.createElement("iframe");
  frame.src = new URL("live.html", playground).href;
  frame.referrerPolicy = "no-referrer";
  frame.style.display = "none";
  /** @param {string} word */
  const said = (word) =>
    new Promise((resolve) => {
      addEventListener("message", ({ source, data }) => {
        if (source === frame.contentWindow && data === word) resolve(undefined);
      });
    });
  const ready = said("ready");
  const silent = new Promise((resolve) => (frame.onload = () => setTimeout(resolve, SILENCE_MS)));
  const failed = said("failed");
  // Outside the body, which some sites replace when they change pages.
  document.documentElement.append(frame);
  return { frame, ready: Promise.race([ready, silent.then(() => Promise.reject())]), failed };
}

/**
 * With no scripts, it only loads the engine.
 * @param {import("./scripts.js").Script[]} scripts
 * @returns {Promise<Result[] | undefined>} nothing if the engine cannot load
 */
export async function play(scripts) {
  if (!engine?.frame.isConnected) engine = startEngine();
  const { frame, ready, failed } = engine;
  const { port1, port2 } = new MessageChannel();
  const answered = ready.then(() => {
    frame.contentWindow?.postMessage(scripts, playground.origin, [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  });
  const results = await Promise.race([answered, failed]).catch(() => undefined);
  port1.close();
  if (!results) frame.remove();
  return results;
}
