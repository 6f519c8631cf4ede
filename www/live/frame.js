// A page cannot start a worker from another origin, or read its wasm without CORS. This hidden frame does it instead.
/* global WORKER_FILE */

const worker = new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module" });

// Any page may use the engine: it holds nothing but what that page sends.
worker.onerror = () => parent.postMessage("failed", "*");
addEventListener("message", ({ source, data, ports }) => {
  if (source === parent) worker.postMessage(data, [...ports]);
});
parent.postMessage("ready", "*");
