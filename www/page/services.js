// What the wasm asks of the browser through `kubedryPage`: see src/ui/browser.rs.
import { saveAfter } from "./autosave.js";
import { takeRescued } from "./rescue.js";
import { storage } from "./storage.js";
import { workQueue } from "./work-queue.js";

/** For pages that have no asynchronous clipboard: plain HTTP, and frames that were not granted it. */
function copyByCommand(/** @type {string} */ text) {
  const supply = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("copy", supply, true);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply, true);
  return copied;
}

/** @type {(text: string, done: (copied: boolean) => void) => Promise<void>} */
async function copy(text, done) {
  const write = async () => navigator.clipboard.writeText(text);
  done(
    await write().then(
      () => true,
      () => copyByCommand(text),
    ),
  );
}

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {WebAssembly.Module} module
 * @param {import("./work-queue.js").Work} workHere
 */
export function offerServices(module, workHere) {
  // Where no worker may start, the page does its work, and cannot draw meanwhile.
  const reportProgress = () => {};
  Object.assign(globalThis, {
    kubedryPage: {
      reportProgress,
      ...storage,
      copy,
      download,
      saveAfter,
      takeRescued,
      work: workQueue(module, workHere),
    },
  });
}
