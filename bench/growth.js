// How time and memory grow when the input is ten times as big.
import { captured, run } from "../scripts/lib/process.js";
import { atMost, count, megabytes, milliseconds, ratio } from "./measure.js";
import { MISTAKEN, ON_A_CLUSTER, PATCHING } from "./workloads.js";

/** Ten times the work, and some room for sorting and for caches that stop fitting. */
export const GROWTH_LIMIT = 15;
const TURNS = 3;
const PEAK_LIMIT_BYTES = 500e6;

const HEADING = ["Work", "Size", "Time", "Growth", "Target"];

const measure = async (name, size) =>
  JSON.parse(await run(process.execPath, ["bench/one-workload.js", name, size], captured));

async function atBothSizes(name, size) {
  const turns = [];
  while (turns.length < TURNS) turns.push([await measure(name, size), await measure(name, size * 10)]);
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

export async function* cluster() {
  yield [...HEADING, "Peak of the whole process", "Target"];
  for (const [name, { size }] of Object.entries(ON_A_CLUSTER)) {
    const { big, cells } = await atBothSizes(name, size);
    yield [...cells, megabytes(big.peak), atMost(big.peak, PEAK_LIMIT_BYTES, megabytes)];
  }
}

export async function* advice() {
  yield ["A patch of 10,000 variables", "Time", "Wasm memory", "Against no mistake", "Target"];
  let clean;
  for (const name of Object.keys(MISTAKEN)) {
    const { time, heap } = await measure(name, 10_000);
    const factor = clean && Math.max(time / clean.time, heap / clean.heap);
    yield [
      name,
      milliseconds(time),
      megabytes(heap),
      ...(clean ? [ratio(factor), atMost(factor, 4, ratio)] : ["", ""]),
    ];
    clean ??= { time, heap };
  }
}
