// Runs the benchmarks on the last build, and prints them as the Markdown of docs/performance.md.
import { availableParallelism, cpus, loadavg } from "node:os";
import { chosen, main } from "../scripts/lib/process.js";
import { BUDGET_BYTES, firstLoad, kilobytes } from "../scripts/lib/size.js";
import { churn } from "./churn.js";
import { policies } from "./policies.js";
import { advice, cluster, growth } from "./growth.js";
import { atMost } from "./measure.js";
import { page } from "./page.js";
import { refusals } from "./refusals.js";
import { speed } from "./speed.js";
import { terminal } from "./terminal.js";

async function* size() {
  const { files, total } = await firstLoad();
  yield ["First load", "With brotli", "Target"];
  for (const { name, bytes } of files) yield [`\`${name.replace(/-\w{8}\./, ".")}\``, kilobytes(bytes), ""];
  yield ["All, for the opening page", kilobytes(total), atMost(total, BUDGET_BYTES, kilobytes)];
  yield ["All, once any other view or a lesson is opened", kilobytes((await firstLoad("view=delete")).total), ""];
}

/** The first row is the heading. */
async function printTable(rows) {
  const print = (cells) => console.log(`| ${cells.join(" | ")} |`);
  const { value: heading } = await rows.next();
  print(heading);
  print(heading.map(() => "---"));
  for await (const row of rows) print(row);
}

await main(async () => {
  const tables = chosen(
    { speed, terminal, growth, advice, cluster, churn, policies, refusals, page, size },
    process.argv.slice(2),
  );
  const machine = `${availableParallelism()} cores of ${cpus()[0].model.trim()}`;
  console.log(`Measured on ${machine} (load average ${loadavg()[0].toFixed(1)}), with Node ${process.versions.node}.`);
  for (const [, table] of tables) {
    console.log();
    await printTable(table());
  }
});
