// one-refusal.js NAME faulty|good: times the first call of a process, when the wasm has no memory yet.
import * as kubedry from "kubedry";
import assert from "node:assert/strict";
import { timed } from "./measure.js";
import { REFUSED } from "./refused.js";

await kubedry.init();
const { prepare, names } = REFUSED[process.argv[2]];
const isFaulty = process.argv[3] === "faulty";
const call = prepare(kubedry, isFaulty);
// What making the input left over is not the call's to collect.
globalThis.gc();
console.log(timed(isFaulty ? () => assert.throws(call, names) : call));
assert.ok(kubedry.parse("a: 1").ok);
