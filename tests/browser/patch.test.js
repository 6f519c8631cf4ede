import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as harness from "./harness.js";

const { assertShows, browserTest, clipboardText, eventually, sample, setText, textbox, textOf } = harness;
const result = (page) => page.getByRole("region", { name: "Result" });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
const IMAGE = "spec:\n  template:\n    spec:\n      containers:\n      - name: app\n        image: nginx:1.29\n";

browserTest("a new user patches real kubectl output with each type", async ({ page, open }) => {
  await open();
  await assertShows(result(page), "200 OK");
  await setText(page, "Document", sample("web-deployment.yaml"));
  await setText(page, "Patch", IMAGE);
  await assertShows(result(page), "containers merges by name: matched app");
  await assertShows(result(page), /1 change · rolls the Pods[^]*nginx:1\.29[^]*resourceVersion[^]*of managedFields/);
  const { y, height } = await page.getByText("matched app").boundingBox();
  assert.ok(y + height <= 768, "the answer is on a laptop's first screen");

  await choose(page, "merge");
  await assertShows(result(page), /replaces containers whole: proxy/);
  await button(page, "Use a strategic patch").click();
  await assertShows(result(page), "matched app");
  await button(page, "Undo").click();
  await assertShows(result(page), /replaces containers whole/);

  await choose(page, "json");
  await setText(page, "Patch", '[{"op": "replace", "path": "/spec/replicas", "value": 5}]');
  await assertShows(result(page), "operation 1: replace /spec/replicas");
  await button(page, "Copy").click();
  await eventually(async () =>
    assert.match(await clipboardText(page), /^apiVersion: apps\/v1\n[^]*\n {2}replicas: 5\n/),
  );
  await choose(page, "JSON");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  assert.equal(JSON.parse(readFileSync(await download.path(), "utf8")).spec.replicas, 5);
});

browserTest("half-typed text is marked in place, and the last result stays", async ({ page, open }) => {
  await open();
  await textbox(page, "Patch").press("ControlOrMeta+End");
  await page.keyboard.type('x: "open');
  await assertShows(result(page), /patch, line 8/);
  await assertShows(page.locator(".answer.stale"), "nginx:1.28");
  await page.locator(".cm-lintRange-error").waitFor();
  await page.keyboard.type('"');
  await assertShows(result(page), "has no field x");
});

browserTest("a JSON Patch is stepped up to the operation that fails", async ({ page, open }) => {
  const patch = "- {op: add, path: /b, value: 2}\n- {op: remove, path: /a/c}";
  await open({ view: "patch", type: "json", document: "a: 1", patch });
  await assertShows(result(page), "Operation 2 (remove) stops at c: /a is the number 1");
  await button(page, "Next step").click();
  await assertShows(result(page), /Operation 1 of 2[^]*b: 2/);
  await button(page, "Next step").click();
  await assertShows(result(page), "remove /a/c fails");
});

browserTest("all types stand side by side", async ({ page, open }) => {
  await open({ view: "patch", document: sample("web-deployment.yaml"), patch: IMAGE });
  await choose(page, "All types");
  await assertShows(result(page), /path: \/spec\/template\/spec\/containers\/0\/image/);
  await assertShows(page.locator(".type-results"), /Result as merge[^]*name: proxy/);
  await assertShows(page.getByRole("group", { name: "Apply" }), /409 Conflict[^]*kind: Deployment/);
});

browserTest("a List gets an object picker, and a fragment a kind picker", async ({ page, open }) => {
  await open({ view: "patch", document: sample("shop-list.yaml"), patch: "spec: {replicas: 9}" });
  await page.getByRole("combobox", { name: "Object" }).selectOption({ label: "Deployment shop/web" });
  await assertShows(result(page), /200 OK[^]*replicas: 9/);
  await setText(page, "Document", "spec: {ports: [{port: 80}]}");
  await setText(page, "Patch", "spec: {ports: [{port: 443}]}");
  await assertShows(result(page), "ports merges by port");
  await page.getByRole("combobox", { name: "Kind" }).selectOption("Deployment");
  await assertShows(result(page), "unable to find api field");
});

browserTest("a kubectl command goes in, and comes out again", async ({ page, open }) => {
  await open();
  await setText(page, "Patch", `$ kubectl patch deploy other \\\n  --type=merge -p '{"spec":{"replicas":2}}'`);
  await eventually(async () => assert.equal(await textOf(page, "Patch"), '{"spec":{"replicas":2}}'));
  assert.ok(await page.getByRole("radio", { name: "merge" }).isChecked());
  await assertShows(result(page), "The command is for deploy/other");
  await button(page, "Copy as…").click();
  await choose(page, "The document: Deployment web");
  await assertShows(page.getByRole("dialog"), /kubectl patch .*web.*merge/);
  await choose(page, "curl");
  await assertShows(page.getByRole("dialog"), "application/merge-patch+json");
});

browserTest("a UTF-16 file can be opened, and a file dropped", async ({ page, open }) => {
  await open();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open file").first().click()]);
  const buffer = Buffer.from("\ufeffname: naïve\r\n", "utf16le");
  await chooser.setFiles({ name: "a.yaml", mimeType: "text/plain", buffer });
  await eventually(async () => assert.equal(await textOf(page, "Document"), "name: naïve\n"));
  await textbox(page, "Patch").evaluate((element) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["name: dropped"], "b.yaml"));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await eventually(async () => assert.equal(await textOf(page, "Patch"), "name: dropped"));
});

browserTest("a large paste is answered by the worker, and only part of it is drawn", async ({ page, open }) => {
  await open({ view: "patch", type: "merge", document: "a: 1", patch: "keys: null" });
  const keys = Array.from({ length: 20_000 }, (_, i) => `  key${i}: value\n`).join("");
  const worker = page.waitForEvent("worker");
  await setText(page, "Document", `keys:\n${keys}`);
  await worker;
  await assertShows(result(page), "Show more");
  assert.ok((await page.locator(".diff .row").count()) < 500);
});

browserTest("a created patch opens in the Patch view, and Back returns", async ({ page, open }) => {
  await open({ view: "create" });
  await setText(page, "Original", sample("web-deployment.yaml"));
  await setText(page, "Edited copy", sample("web-deployment.yaml").replace("\n  replicas: 3", "\n  replicas: 4"));
  await page.getByRole("checkbox", { name: "Optimistic lock" }).check();
  const merge = page.getByRole("group", { name: "Merge" });
  await assertShows(merge, /replicas: 4[^]*resourceVersion: "116"/);
  await merge.getByRole("button", { name: "Open in the Patch view" }).click();
  await assertShows(result(page), /200 OK[^]*replicas: 4/);
  await page.goBack();
  await assertShows(merge, "replicas: 4");
});

for (const [width, colorScheme] of [
  [1440, "light"],
  [390, "dark"],
]) {
  browserTest(
    `the views are accessible at ${width} px, ${colorScheme}`,
    { width, colorScheme },
    async ({ page, open }) => {
      const links = [
        "view=patch&type=merge",
        "view=patch&show=types&pane=1",
        "view=patch&show=text",
        "view=patch&type=json",
        "view=patch&type=apply&client=1&mode=server&flag=--context%3Dstaging",
      ];
      for (const link of [...links, "view=create"]) {
        await open(`#${link}`);
        await harness.assertAccessible(page);
        await harness.assertFitsWidth(page);
      }
      await button(page, "Share").click();
      await harness.assertAccessible(page);
    },
  );
}

browserTest("the keyboard alone reaches a fix", async ({ page, open }) => {
  await open("#view=patch&type=merge");
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  for (let tabs = 0; tabs < 40 && (await focused()) !== "Use a strategic patch"; tabs++)
    await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await assertShows(result(page), "matched app");
});
