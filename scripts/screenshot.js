// npm run screenshot -- OUT.png [FRAGMENT] [--width N] [--height N] [--dark] [--full]
//                       [--param NAME=FILE]... [--click TEXT]...
// A picture of the site as it was last built.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { serve } from "../www/package/server.js";
import { launchBrowser, started } from "./lib/browser.js";
import { inProject, main, say, Stop } from "./lib/process.js";

/** Time for the worker's answer and any transition. */
const SETTLE_MS = 600;

/**
 * @param {string} fragment
 * @param {string[]} files each as NAME=FILE
 */
function withFiles(fragment, files) {
  const fromFiles = files.map((pair) => {
    const [name, file] = pair.split(/=(.*)/);
    return `${name}=${encodeURIComponent(readFileSync(file, "utf8"))}`;
  });
  return [fragment.replace(/^#/, ""), ...fromFiles].filter(Boolean).join("&");
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      width: { type: "string", default: "1366" },
      height: { type: "string", default: "768" },
      dark: { type: "boolean" },
      full: { type: "boolean" },
      param: { type: "string", multiple: true, default: [] },
      click: { type: "string", multiple: true, default: [] },
    },
  });
  const [path, fragment = ""] = positionals;
  if (!path) throw new Stop("Name the PNG file to write.");
  const browser = await launchBrowser();
  const site = await serve(inProject("dist"));
  try {
    const viewport = { width: Number(values.width), height: Number(values.height) };
    const page = await browser.newPage({ viewport, colorScheme: values.dark ? "dark" : "light" });
    page.on("pageerror", (error) => say(`page error: ${error.message}`));
    page.on("console", (message) => say(`console: ${message.text()}`));
    await page.goto(`${site.url}#${withFiles(fragment, values.param)}`);
    await started(page);
    for (const name of values.click)
      await page
        .getByRole("button", { name })
        .or(page.getByText(name, { exact: true }))
        .first()
        .click();
    await page.waitForTimeout(SETTLE_MS);
    await page.screenshot({ path, fullPage: values.full });
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
});
