// Skips a slow step when its inputs are what they were the last time that it succeeded.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** @param {(string | Buffer)[]} contents */
export const digest = (...contents) =>
  contents.reduce((hash, content) => hash.update(content), createHash("sha256")).digest();

/**
 * @param {string} folder what the step writes; the stamp is kept there, so it goes when the folder does
 * @param {string[]} inputs files
 * @param {() => Promise<unknown>} step
 * @returns {Promise<boolean>} whether the step ran
 */
export async function unlessFresh(folder, inputs, step) {
  const file = join(folder, ".stamp");
  const stamp = digest(...inputs.map((input) => readFileSync(input))).toString("hex");
  if (existsSync(file) && readFileSync(file, "utf8") === stamp) return false;
  rmSync(file, { force: true });
  await step();
  writeFileSync(file, stamp);
  return true;
}
