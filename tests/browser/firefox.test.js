// The main paths in Firefox. Playwright drives only its own build of it, so these go through WebDriver BiDi.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { inProject } from "../../scripts/lib/process.js";
import { serve } from "../../www/package/server.js";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["firefox", "firefox-esr"].map((name) => join(folder, name)));
const executablePath =
  process.env.KUBEDRY_FIREFOX ??
  [...onPath, "/Applications/Firefox.app/Contents/MacOS/firefox"].find((path) => existsSync(path));
const skip =
  !executablePath && !process.env.CI && "Firefox was not found: install it, or set KUBEDRY_FIREFOX to its path";
if (skip) console.log(`The tests in Firefox did not run. ${skip}.`);

const browser = skip ? undefined : await puppeteer.launch({ browser: "firefox", executablePath });
const site = await serve(inProject("dist"), { base: "/some/sub/path/" });
after(() => Promise.all([browser?.close(), site.close()]));

/** `open(params)` gives a new tab. Each test has storage of its own. */
function firefoxTest(name, body) {
  test(`Firefox: ${name}`, { skip }, async (t) => {
    const context = await browser.createBrowserContext();
    t.after(() => context.close());
    const errors = [];
    async function open(params = {}) {
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(error.message));
      await page.setViewport({ width: 1366, height: 768 });
      await page.goto(typeof params === "string" ? params : `${site.url}#${new URLSearchParams(params)}`);
      return page;
    }
    await body(open);
    assert.deepEqual(errors, []);
  });
}

const RESULT = "[aria-label=Result]";
const editor = (name) => `code-editor[name=${name}] .cm-content`;

const shows = (page, selector, text) =>
  page
    .waitForFunction(
      (selector, text) => document.querySelector(selector)?.textContent.includes(text),
      { polling: 50 },
      selector,
      text,
    )
    .catch(async () => assert.fail(`expected ${text} in:\n${await page.$eval("body", (body) => body.innerText)}`));

const click = (page, name) =>
  page
    .locator(`::-p-xpath(//*[self::button or self::a][normalize-space()="${name}" or @aria-label="${name}"])`)
    .click();

async function selectAll(page, name) {
  await page.locator(editor(name)).click();
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await page.keyboard.down(modifier);
  await page.keyboard.press("a");
  await page.keyboard.up(modifier);
}

async function type(page, name, text) {
  await selectAll(page, name);
  await page.keyboard.type(text);
}

async function paste(page, name, text) {
  await selectAll(page, name);
  await page.$eval(
    editor(name),
    (element, text) => {
      // Firefox keeps from a page the data of a clipboard event that a script has made.
      const clipboardData = { getData: () => text };
      element.dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }));
    },
    text,
  );
}

firefoxTest("a patch is typed, refused, fixed and undone", async (open) => {
  const page = await open();
  await shows(page, RESULT, "200 OK");
  await type(page, "patch", "metadata: {labels: {version: 2}}");
  await page.locator("button.fix").click();
  await shows(page, editor("patch"), '"2"');
  await shows(page, RESULT, "200 OK");
  await page.waitForSelector("[data-undo]:focus");
  await page.keyboard.press("Enter");
  await shows(page, editor("patch"), "version: 2");
});

firefoxTest("a pasted command is answered, and its link opens the same", async (open) => {
  const page = await open();
  await paste(page, "patch", `kubectl patch deployment web --type merge -p '{"spec":{"replicas":17}}'`);
  await shows(page, RESULT, "replicas: 17");
  await click(page, "Share");
  const link = await (await page.waitForSelector(".link-field")).evaluate((field) => field.value);
  await shows(await open(link), RESULT, "replicas: 17");
});

firefoxTest("a large text is answered by the worker, and typing in it survives a reload", async (open) => {
  const page = await open({ view: "patch" });
  await paste(
    page,
    "document",
    `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: big}\n${"# filler\n".repeat(15_000)}`,
  );
  await type(page, "patch", "data: {first: a}");
  await shows(page, RESULT, "first: a");
  await type(page, "patch", "data: {last: b}");
  await page.reload();
  await shows(page, RESULT, "last: b");
});

firefoxTest("tabs share a draft", async (open) => {
  const [first, second] = [await open(), await open()];
  await type(second, "patch", "spec: {replicas: 23}");
  await shows(first, RESULT, "replicas: 23");
});

firefoxTest("a deletion is stepped through, and a command is run", async (open) => {
  const page = await open({ view: "delete" });
  await shows(page, "[aria-label=Graph]", "ReplicaSet");
  const before = await page.$eval("main", (main) => main.textContent);
  await click(page, "Previous step");
  await page.waitForFunction((before) => document.querySelector("main").textContent !== before, {}, before);
  await page.type("[aria-label=Command]", "kubectl get namespace nowhere\n");
  await shows(page, "main", 'namespaces "nowhere" not found');
});

firefoxTest("the other views and a lesson open", async (open) => {
  const page = await open({ view: "create" });
  await shows(page, RESULT, "nginx:1.28");
  await click(page, "Two writers");
  await shows(page, RESULT, "example.com/dns");
  await click(page, "Lessons");
  await page.locator("a[href='#example=merge-patch']").click();
  await click(page, "Just show me");
  await shows(page, "[aria-label=Lesson]", "Show a solution");
});

firefoxTest("an embed takes the place of its text", async (open) => {
  const page = await open("about:blank");
  await page.setContent(
    `<script src="${site.url}embed.js"></script><kube-dry type="merge"><pre>a: 1</pre><pre>b: 2</pre></kube-dry>`,
  );
  await shows(await page.waitForFrame((frame) => frame.url().includes("embed=1")), RESULT, "b: 2");
  await page.waitForFunction(() => document.querySelector("kube-dry").offsetHeight > 150);
});
