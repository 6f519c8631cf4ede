// How long a refusal takes, with the fault as far into the text as it can be.
import { captured, run } from "../scripts/lib/process.js";
import { atMost, milliseconds } from "./measure.js";
import { REFUSED } from "./refused.js";

export async function* refusals() {
  yield ["Past a limit", "Refused in", "Target"];
  for (const name of Object.keys(REFUSED)) {
    const time = Number(await run(process.execPath, ["--expose-gc", "bench/one-refusal.js", name], captured));
    yield [name, milliseconds(time), atMost(time, 1000, milliseconds)];
  }
}
