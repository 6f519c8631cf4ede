// Nothing that a person typed disappears unless they ask.
import assert from "node:assert/strict";
import { started } from "../../scripts/lib/browser.js";
import { assertShows, browserTest, eventually, setText, site, textbox, textOf } from "./harness.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const radio = (page, name) => page.getByRole("radio", { name, exact: true });
const goTo = (page, name) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("link", { name, exact: true }).click();
const holds = (page, name, text) => eventually(async () => assert.equal(await textOf(page, name), text));
const comment = (bytes) => `# ${"x".repeat(97)}\n`.repeat(bytes / 100);

const CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: mine}\n";

async function secondTab(context) {
  const tab = await context.newPage();
  await tab.goto(site.url);
  await started(tab);
  return tab;
}

browserTest("a click in a second tab does not take away the first one's paste", async ({ page, context, open }) => {
  await open();
  const other = await secondTab(context);
  await setText(page, "Document", CONFIG_MAP);
  await holds(other, "Document", CONFIG_MAP);
  await radio(other, "merge").check();
  await assertShows(page.getByRole("main"), "Another tab has changed this draft");
  await page.reload();
  await holds(page, "Document", CONFIG_MAP);
  assert.ok(await radio(page, "merge").isChecked());
});

browserTest("two tabs that type in one box each keep their text", async ({ page, context, open }) => {
  await open();
  const other = await secondTab(context);
  await setText(page, "Document", "first: 1");
  await holds(other, "Document", "first: 1");
  await setText(other, "Document", "second: 1");
  await assertShows(page.getByRole("main"), "This tab keeps its own version");
  await page.reload();
  await holds(page, "Document", "first: 1");
  await page.getByRole("link", { name: "My draft" }).click();
  await holds(page, "Document", "second: 1");
});

browserTest("Undo takes the focus after a fix, and goes when a new text is pasted", async ({ page, open }) => {
  await open({ view: "patch", document: CONFIG_MAP, patch: "metadata: {labels: {a: 2}}" });
  await page.locator("button.fix").press("Enter");
  await page.locator("[data-undo]:focus").waitFor();
  await page.keyboard.press("Enter");
  await holds(page, "Patch", "metadata: {labels: {a: 2}}");
  await page.locator("button.fix").click();
  await button(page, "Undo").waitFor();
  await setText(page, "Document", "other: 1");
  await button(page, "Undo").waitFor({ state: "detached" });
});

const LEAVINGS = {
  "a reload": (page) => page.reload(),
  "a change of view": async (page) => {
    await goTo(page, "Lessons");
    await page.goBack();
  },
  "Back and a reload": async (page) => {
    await page.goBack();
    await page.reload();
    await started(page);
    await page.goForward();
  },
};

for (const [place, link] of Object.entries({ draft: "#view=patch", link: "#document=theirs" })) {
  browserTest(`typing in a large ${place} is handed over before it is left`, async ({ page, open }) => {
    await open({ view: "create" });
    await page.goto(site.url + link);
    await setText(page, "Document", `typed: \n${comment(150_000)}`);
    let typed = "typed: ";
    for (const leave of Object.values(LEAVINGS)) {
      await textbox(page, "Document").press("ControlOrMeta+Home");
      await page.keyboard.press("End");
      await page.keyboard.type("ab");
      await leave(page);
      await assertShows(textbox(page, "Document"), (typed += "ab"));
    }
  });
}

browserTest("text that could not be stored stays marked, and leaving asks first", async ({ page, open }) => {
  await open();
  await setText(page, "Document", `a: 1\n${comment(5_500_000)}`);
  await assertShows(page.getByRole("main"), "will not store this text");
  await goTo(page, "Create a patch");
  await setText(page, "Original", "a: 1");
  await assertShows(page.getByRole("main"), "will not store your text in “Patch”");
  await goTo(page, "Patch");
  await assertShows(page.getByRole("main"), "will not store this text");
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.dismiss();
});

browserTest("an answer to a lesson is there after Next and Previous", async ({ page, open }) => {
  await open({ example: "merge-patch" });
  await setText(page, "Patch", "my: answer");
  await page.getByRole("link", { name: "Next lesson" }).click();
  await eventually(async () => assert.notEqual(await textOf(page, "Patch"), "my: answer"));
  await page.getByRole("link", { name: "Previous lesson" }).click();
  await holds(page, "Patch", "my: answer");
});

browserTest("text typed into an example is there after a change of view and a reload", async ({ page, open }) => {
  await open();
  await button(page, "Examples").click();
  await page.getByRole("button", { name: /Paste a kubectl command/ }).click();
  await setText(page, "Document", CONFIG_MAP);
  await goTo(page, "Two writers");
  await page.reload();
  await goTo(page, "Patch");
  await holds(page, "Document", CONFIG_MAP);
  await page.getByRole("link", { name: "My draft" }).click();
  await button(page, "My edits").click();
  await holds(page, "Document", CONFIG_MAP);
});

browserTest("a tab that was reloaded keeps its text from another tab", async ({ page, context, open }) => {
  await open();
  await setText(page, "Document", "first: 1");
  await page.reload();
  await started(page);
  await setText(await secondTab(context), "Document", "second: 1");
  await assertShows(page.getByRole("main"), "This tab keeps its own version");
  await holds(page, "Document", "first: 1");
});

browserTest("dropping a command never puts another into the open editor", async ({ page, open }) => {
  await open(["a", "b", "c"].map((name) => ["command", `kubectl create configmap ${name}`]));
  await button(page, "Edit this command").nth(1).click();
  await holds(page, "Runbook", "kubectl create configmap b");
  await button(page, "Drop this command").first().click();
  await textbox(page, "Command").waitFor();
});
