// Timing, and how figures are written.
import assert from "node:assert/strict";

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

export function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The median time of each piece of work. They take turns, so a busy moment of the machine falls on all alike. */
export function sideBySide(works, { warmUps, rounds }) {
  const times = Array.from({ length: warmUps + rounds }, () => works.map(timed)).slice(warmUps);
  return works.map((_, index) => median(times.map((round) => round[index])));
}

/** A refusal is quick, and must not pass for a fast answer. */
export function accepted(answer) {
  assert.ok(answer.ok, answer.error?.message);
  return answer;
}

export const count = (number) => Math.round(number).toLocaleString("en");
export const milliseconds = (time) => `${time < 20 ? time.toFixed(1) : count(time)} ms`;
export const megabytes = (bytes) => `${count(bytes / 1e6)} MB`;
export const ratio = (value) => (value < 0.2 ? `1/${count(1 / value)}` : `${value.toFixed(value < 2 ? 2 : 1)}×`);
export const atMost = (value, limit, format) => `at most ${format(limit)}: ${value <= limit ? "met" : "**missed**"}`;

/** One row that sets our time beside another's. Without `theirs`, it gives ours alone. */
export function compare({ work, beside, ours, theirs, target, turns = { warmUps: 10, rounds: 31 } }) {
  const [ourTime, theirTime] = sideBySide(theirs ? [ours, theirs] : [ours], turns);
  if (!theirs) return [work, milliseconds(ourTime), `${beside}: not measured`, "", ""];
  const share = ourTime / theirTime;
  return [
    work,
    milliseconds(ourTime),
    `${beside}: ${milliseconds(theirTime)}`,
    ratio(share),
    atMost(share, target, ratio),
  ];
}
