// Runs tests against dist/ in real Chromium. The site is served under a sub-path, as on a shared host.
import axe from "axe-core";
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, started } from "../../scripts/lib/browser.js";
import { inProject } from "../../scripts/lib/process.js";
import { serve } from "../../www/package/server.js";

export { setText, textbox, textOf } from "./editors.js";

const PATIENCE_MS = 20_000;

const browser = await launchBrowser();
export const site = await serve(inProject("dist"), { base: "/some/sub/path/" });
after(() => Promise.all([browser.close(), site.close()]));

export const sample = (name) => readFileSync(inProject("tests/samples", name), "utf8");

/** `link` is a fragment, a whole URL, or what `URLSearchParams` takes. */
function urlOf(link) {
  if (typeof link === "string") return new URL(link, site.url).href;
  return `${site.url}#${new URLSearchParams(link)}`;
}

/** Collects what no test may cause: errors in a page, and requests to origins that the test did not set up. */
function watch(context, origins) {
  const faults = [];
  context.on("weberror", (error) => faults.push(`page error: ${error.error().message}`));
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(`console error: ${message.text()}`);
  });
  context.on("request", (request) => {
    const { origin, protocol } = new URL(request.url());
    if (protocol !== "data:" && !origins.has(origin)) faults.push(`request to another host: ${request.url()}`);
  });
  return faults;
}

/**
 * browserTest(name, [options], async ({ page, context, open, host, allow }) => …)
 *
 * `open(link)` loads the playground afresh and waits for it. `host({ name: content })` serves files from a second
 * origin and gives its URL. `allow(url)` permits requests to a server that the test started itself.
 * The options are `width`, `height`, `expectedErrors` (a RegExp) and those of Playwright's `newContext`.
 */
export function browserTest(name, ...rest) {
  const body = rest.pop();
  const { width = 1366, height = 768, expectedErrors, ...options } = rest[0] ?? {};
  test(name, async (t) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width, height }, permissions, ...options });
    t.after(() => context.close());
    context.setDefaultTimeout(PATIENCE_MS);
    const origins = new Set([new URL(site.url).origin]);
    const faults = watch(context, origins);
    const page = await context.newPage();

    async function open(link = "") {
      // Without this, a URL that differs only after the `#` would not load the page again.
      if (page.url() !== "about:blank") await page.goto("about:blank");
      await page.goto(urlOf(link));
      await started(page);
    }
    const allow = (url) => origins.add(new URL(url).origin);
    async function host(files) {
      const folder = mkdtempSync(join(tmpdir(), "kubedry-host-"));
      for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
      const { url, close } = await serve(folder);
      t.after(() => close().then(() => rmSync(folder, { recursive: true })));
      allow(url);
      return url;
    }
    try {
      await body({ page, context, open, host, allow, t });
    } finally {
      for (const fault of faults) t.diagnostic(fault);
    }
    const unexpected = faults.filter((fault) => !expectedErrors?.test(fault));
    assert.deepEqual(unexpected, []);
  });
}

export const clipboardText = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Runs `check` until it stops throwing, since the page answers a moment after the input. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** Waits until the element's text holds a string or matches a RegExp. */
export const assertShows = (locator, expected) =>
  eventually(async () => {
    const text = await locator.innerText();
    const isShown = typeof expected === "string" ? text.includes(expected) : expected.test(text);
    assert.ok(isShown, `expected ${expected} in:\n${text}`);
  });

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}

export async function assertFitsWidth(page) {
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  assert.equal(overflow, 0, "the page scrolls sideways");
}
