// How time and memory grow when the input is ten times as big.
import { captured, run } from "../scripts/lib/process.js";
import { atMost, count, megabytes, milliseconds, ratio } from "./measure.js";
import { DELETING, PATCHING } from "./workloads.js";

/** Ten times the work, and some room for sorting and for caches that stop fitting. */
export const GROWTH_LIMIT = 15;
const TURNS = 3;
const PEAK_LIMIT_BYTES = 500e6;

const HEADING = ["Work", "Size", "Time", "Growth", "Target"];

async function atBothSizes(name, size) {
  const measure = async (size) =>
    JSON.parse(await run(process.execPath, ["bench/one-workload.js", name, size], captured));
  const turns = [];
  while (turns.length < TURNS) turns.push([await measure(size), await measure(size * 10)]);
  // A busy machine only ever adds time.
  const [small, big] = [0, 1].map((side) => turns.map((turn) => turn[side]).toSorted((a, b) => a.time - b.time)[0]);
  const factor = big.time / small.time;
  const cells = [
    name,
    `${count(size)} → ${count(size * 10)}`,
    `${milliseconds(small.time)} → ${milliseconds(big.time)}`,
    ratio(factor),
    atMost(factor, GROWTH_LIMIT, ratio),
  ];
  return { small, big, cells };
}

export async function* growth() {
  yield [...HEADING, "Wasm memory"];
  for (const [name, { size }] of Object.entries(PATCHING)) {
    const { small, big, cells } = await atBothSizes(name, size);
    yield [...cells, `${megabytes(small.heap)} → ${megabytes(big.heap)}`];
  }
}

export async function* deletion() {
  yield [...HEADING, "Peak of the whole process", "Target"];
  for (const [name, { size }] of Object.entries(DELETING)) {
    const { big, cells } = await atBothSizes(name, size);
    yield [...cells, megabytes(big.peak), atMost(big.peak, PEAK_LIMIT_BYTES, megabytes)];
  }
}
