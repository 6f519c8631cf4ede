// How long a refusal takes, with the fault as far into the text as it can be, beside reading a good text.
import { captured, run } from "../scripts/lib/process.js";
import { atMost, milliseconds, ratio } from "./measure.js";
import { REFUSED } from "./refused.js";

const TURNS = 3;

const measure = async (...args) =>
  Number(await run(process.execPath, ["--expose-gc", "bench/one-refusal.js", ...args], captured));

export async function* refusals() {
  yield ["Past a limit", "Refused in", "A good text of that size", "Target"];
  for (const [name, { hasNoTwin }] of Object.entries(REFUSED)) {
    let [time, good] = [Infinity, hasNoTwin ? undefined : Infinity];
    for (let turn = 0; turn < TURNS; turn++) {
      time = Math.min(time, await measure(name, "faulty"));
      good &&= Math.min(good, await measure(name, "good"));
    }
    yield [name, milliseconds(time), ...(good ? [milliseconds(good), atMost(time / good, 1, ratio)] : ["", ""])];
  }
}
