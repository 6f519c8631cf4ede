// How long a refusal takes, with the fault as far into the text as it can be, beside reading a good text.
import { captured, run } from "../scripts/lib/process.js";
import { atMost, milliseconds, ratio } from "./measure.js";
import { REFUSED } from "./refused.js";

const measure = async (...args) =>
  Number(await run(process.execPath, ["--expose-gc", "bench/one-refusal.js", ...args], captured));

export async function* refusals() {
  yield ["Past a limit", "Refused in", "A good text of that size", "Target"];
  for (const [name, { hasNoTwin }] of Object.entries(REFUSED)) {
    const time = await measure(name, "faulty");
    const good = hasNoTwin ? undefined : await measure(name, "good");
    yield [name, milliseconds(time), ...(good ? [milliseconds(good), atMost(time / good, 1, ratio)] : ["", ""])];
  }
}
