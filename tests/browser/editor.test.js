import assert from "node:assert/strict";
import { assertAccessible, assertShows, browserTest, eventually, sample, setText, textbox, textOf } from "./harness.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const boxOf = (page, name) => page.locator(`code-editor[name=${name}]`).boundingBox();

async function openFile(page, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open file").first().click()]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer });
}

browserTest("a file that is not UTF-8 is named with its line, until a good one is opened", async ({ page, open }) => {
  await open();
  await openFile(page, "old.yaml", Buffer.from("a: 1\nname: naïve\n", "latin1"));
  await assertShows(page.getByRole("alert"), /^old\.yaml, line 2: .*UTF-8/);
  await openFile(page, "new.yaml", Buffer.from("\ufeffname: naïve\r\n", "utf16le").swap16());
  await page.getByRole("alert").waitFor({ state: "detached" });
  assert.equal(await textOf(page, "Document"), "name: naïve\n");
});

browserTest("find and completion are fetched when they are wanted", async ({ page, open }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  const hasTools = () => fetched.some((url) => url.includes("editor-tools"));
  await open({ view: "patch", document: sample("web-deployment.yaml"), patch: "{}" });
  assert.ok(!hasTools());
  await button(page, "Document: find").click();
  await textbox(page, "Find").pressSequentially("terminationGrace");
  await page.keyboard.press("Enter");
  await assertShows(page.locator(".cm-searchMatch-selected"), "terminationGrace");
  assert.ok(hasTools());
});

browserTest("field names and paths are completed, and Enter alone takes none", async ({ page, open }) => {
  await open();
  async function complete(start, typed, option) {
    await setText(page, "Patch", start);
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: option }).click();
    return textOf(page, "Patch");
  }
  assert.equal(await complete("spec:\n  ", "minR", "minReadySeconds"), "spec:\n  minReadySeconds: ");
  const operation = "- op: remove\n  path: /spec/template/spec/containers";
  assert.equal(await complete(operation, "/", /proxy/), `${operation}/1`);

  await setText(page, "Patch", "spec:\n  ");
  await page.keyboard.type("repl");
  await page.getByRole("option", { name: /^replicas/ }).waitFor();
  await page.keyboard.press("Enter");
  assert.match(await textOf(page, "Patch"), /repl\n/);

  await setText(page, "Patch", "spec:\n  ");
  await page.keyboard.type("minR");
  await page.getByRole("option", { name: "minReadySeconds" }).waitFor();
  await page.keyboard.press("Tab");
  assert.equal(await textOf(page, "Patch"), "spec:\n  minReadySeconds: ");
});

browserTest("a block can be folded", async ({ page, open }) => {
  await open();
  await textbox(page, "Document").hover();
  await page.locator(".pane-document [title='Fold line']:visible").first().click();
  await assertShows(textbox(page, "Document"), /metadata:\s*…\s*spec:/);
});

browserTest("a long managedFields starts folded, and is still part of the text", async ({ page, open }) => {
  const keys = Array.from({ length: 20 }, (_, index) => `        f:key${index}: {}\n`).join("");
  const owners = `  managedFields:\n  - manager: ci\n    fieldsV1:\n      f:data:\n${keys}`;
  const document = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n${owners}  name: ${name}\n`;
  await open({ document: document("linked") });
  await assertShows(textbox(page, "Document"), /managedFields:\s*…\s*name: linked/);
  await setText(page, "Document", document("pasted"));
  await assertShows(textbox(page, "Document"), /managedFields:\s*…\s*name: pasted/);
  assert.equal(await textOf(page, "Document"), document("pasted"));
});

browserTest("panes are resized by pointer and by keyboard, and given the whole window", async ({ page, open }) => {
  await open();
  const before = await boxOf(page, "document");
  await page.getByRole("separator", { name: "Document: height" }).press("ArrowDown");
  await page.getByRole("separator", { name: "Document: width" }).hover();
  await page.mouse.down();
  await page.mouse.move(900, 200);
  await page.mouse.up();
  const [left, right] = [await boxOf(page, "document"), await boxOf(page, "patch")];
  assert.ok(left.height >= before.height + 39 && left.width > before.width + 150 && right.x > left.x + left.width);

  await button(page, "Document: fill the window").click();
  const whole = await boxOf(page, "document");
  assert.ok(whole.width > 1300 && whole.height > 700);
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await eventually(async () => assert.equal((await boxOf(page, "document")).height, left.height));
});
