// What a first visit downloads.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { inProject, Stop } from "./process.js";

export const BUDGET_BYTES = 600_000;

/** Everything else in the site counts, so a new file cannot slip past the budget. */
const NOT_LOADED = ["embed.js", "licenses.txt"];

/** @param {number} bytes */
export const kilobytes = (bytes) => `${Math.round(bytes / 1000)} kB`;

/** The size of each file with brotli, and their sum. */
export function firstLoad() {
  const site = inProject("dist");
  const files = readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((name) => !NOT_LOADED.includes(name) && statSync(`${site}/${name}`).isFile())
    .map((name) => ({ name, bytes: brotliCompressSync(readFileSync(`${site}/${name}`)).length }));
  return { files, total: files.reduce((sum, { bytes }) => sum + bytes, 0) };
}

export function checkSize() {
  const { files, total } = firstLoad();
  for (const { name, bytes } of files) console.log(`${kilobytes(bytes).padStart(8)}  ${name}`);
  const verdict = `The first load is ${kilobytes(total)} with brotli, and the budget is ${kilobytes(BUDGET_BYTES)}.`;
  if (total > BUDGET_BYTES) throw new Stop(verdict);
  console.log(verdict);
}
