// What a first visit downloads.
import { readFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { serve } from "../../www/package/server.js";
import { launchBrowser, started } from "./browser.js";
import { inProject, Stop } from "./process.js";

export const BUDGET_BYTES = 650_000;

/** @param {number} bytes */
export const kilobytes = (bytes) => `${Math.round(bytes / 1000)} kB`;

/**
 * Every file that a browser asks for, until the page has started and the network is idle.
 * @param {string} fragment
 */
async function requestedFiles(fragment) {
  const [browser, site] = await Promise.all([launchBrowser(), serve(inProject("dist"))]);
  /** @type {string[]} */
  const names = [];
  site.server.on("request", ({ url = "" }) => names.push(url.slice(1) || "index.html"));
  try {
    const page = await browser.newPage();
    await page.goto(`${site.url}#${fragment}`);
    await started(page);
    await page.waitForLoadState("networkidle");
    return [...new Set(names)].sort();
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}

/** The size of each file with brotli, and their sum. */
export async function firstLoad(fragment = "") {
  const sizeOf = (/** @type {string} */ name) => brotliCompressSync(readFileSync(inProject("dist", name))).length;
  const files = (await requestedFiles(fragment)).map((name) => ({ name, bytes: sizeOf(name) }));
  return { files, total: files.reduce((sum, { bytes }) => sum + bytes, 0) };
}

export async function checkSize() {
  const { files, total } = await firstLoad();
  for (const { name, bytes } of files) console.log(`${kilobytes(bytes).padStart(8)}  ${name}`);
  const verdict = `The first load is ${kilobytes(total)} with brotli, and the budget is ${kilobytes(BUDGET_BYTES)}.`;
  if (total > BUDGET_BYTES) throw new Stop(verdict);
  console.log(verdict);
}
