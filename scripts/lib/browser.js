// Finds and starts the Chromium that tests, benchmarks and screenshots use.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Stop } from "./process.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const APPLICATIONS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

export function findBrowser() {
  const named = process.env.KUBEDRY_BROWSER;
  if (named && !existsSync(named)) throw new Stop(`KUBEDRY_BROWSER names ${named}, which does not exist.`);
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = named || [...onPath, ...APPLICATIONS].find((path) => existsSync(path));
  if (found) return found;
  throw new Stop(
    "Chromium or Chrome is needed: install one (`apt install chromium`), or set KUBEDRY_BROWSER to its path.",
  );
}

export async function launchBrowser() {
  // Loaded late, so that `findBrowser` works before the npm packages are installed.
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: findBrowser(), args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Waits until the playground has replaced its loading message.
 * @param {import("playwright-core").Page | import("playwright-core").FrameLocator} page
 */
export async function started(page) {
  await page
    .locator("#app:not(:has(#loading, .loading-part)) > *")
    .first()
    .waitFor({ state: "attached", timeout: 60_000 });
}
