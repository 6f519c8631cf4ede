// one-workload.js NAME SIZE: measures in a process of its own, since wasm memory never shrinks.
import * as kubedry from "kubedry";
import { initSync } from "../build/package/kubedry.js";
import { timed } from "./measure.js";
import { MISTAKEN, ON_A_CLUSTER, PATCHING } from "./workloads.js";

/** Long enough for V8 to replace its first, quickly compiled code. */
const WARM_UP_MS = 700;
const ROUNDS = 2;

await kubedry.init();
const [name, size] = process.argv.slice(2);
const work = { ...PATCHING, ...MISTAKEN, ...ON_A_CLUSTER }[name].prepare(kubedry, Number(size));

const { memory } = initSync();
const idle = memory.buffer.byteLength;
let spent = timed(work);
const heap = memory.buffer.byteLength - idle;
const peak = process.resourceUsage().maxRSS * 1024;
while (spent < WARM_UP_MS) spent += timed(work);
const time = Math.min(...Array.from({ length: ROUNDS }, () => timed(work)));
console.log(JSON.stringify({ time, heap, peak }));
