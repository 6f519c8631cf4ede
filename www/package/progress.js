// A line on the terminal while work goes on. The engine holds the main thread, so another thread writes it.
import { writeSync } from "node:fs";
import { isMainThread, Worker, workerData } from "node:worker_threads";

const [WORKING, WRITING, DONE] = [0, 1, 2];
const CLEAR_LINE = "\r\x1b[K";

/** @returns {() => void} what ends it */
export function startProgress() {
  const shared = new Int32Array(new SharedArrayBuffer(8));
  new Worker(new URL(import.meta.url), { workerData: { progress: shared, since: Date.now() } }).unref();
  return () => {
    while (Atomics.compareExchange(shared, 0, WORKING, DONE) !== WORKING);
    Atomics.notify(shared, 0);
    if (Atomics.load(shared, 1)) writeSync(2, CLEAR_LINE);
  };
}

if (!isMainThread && workerData?.progress) {
  const { progress: shared, since } = workerData;
  for (let seconds = 1; ; seconds++) {
    Atomics.wait(shared, 0, WORKING, since + seconds * 1000 - Date.now());
    if (Atomics.compareExchange(shared, 0, WORKING, WRITING) !== WORKING) break;
    writeSync(2, `${CLEAR_LINE}kubedry is working… ${seconds} s`);
    Atomics.store(shared, 1, 1);
    Atomics.store(shared, 0, WORKING);
  }
}
