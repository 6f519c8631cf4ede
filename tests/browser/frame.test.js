// What is around the views: the header, the examples, and the keyboard's place.
import assert from "node:assert/strict";
import { assertAccessible, assertFitsWidth, assertShows, browserTest, eventually, setText, textOf } from "./harness.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const assertFocused = (locator) =>
  eventually(async () => assert.ok(await locator.evaluate((it) => it.matches(":focus"))));

browserTest(
  "a phone's first screen says what this is, and gives the verdict",
  { width: 390, height: 720 },
  async ({ page, open }) => {
    await open();
    for (const text of ["Nothing leaves this page", "200 OK"]) {
      const { y, height } = await page.getByText(text).first().boundingBox();
      assert.ok(y + height <= 720, text);
    }
    await assertFitsWidth(page);
    await assertAccessible(page);
  },
);

browserTest("the header leads to the manual, and to how far to trust it", async ({ page, context, open }) => {
  await open();
  for (const [name, file] of Object.entries({ Manual: "index.html", Kubernetes: "fidelity.html" })) {
    const [tab] = await Promise.all([context.waitForEvent("page"), page.getByRole("link", { name }).click()]);
    await assertShows(tab.getByRole("heading", { level: 1 }), /\w/);
    assert.ok(tab.url().endsWith(`/manual/${file}`));
  }
});

for (const view of ["patch", "create", "writers", "delete"]) {
  browserTest(`each example of the ${view} view opens on an answer`, async ({ page, open }) => {
    await open({ view });
    await button(page, "Examples").click();
    await page.locator(".examples").waitFor();
    await assertAccessible(page);
    const titles = await page.locator(".examples strong").allInnerTexts();
    assert.ok(titles.length > 1);
    for (const [index, title] of titles.entries()) {
      await page.locator(".examples button").nth(index).click();
      await assertShows(page.locator(".introduction"), title);
      await assertShows(page.getByRole("region", { name: /^(Result|Graph)$/ }).first(), /\w/);
      assert.equal(await page.locator(".notice.bad, .cm-lintRange-error, .stale").count(), 0, title);
      await button(page, "Examples").click();
    }
  });
}

browserTest("an example leaves the draft alone", async ({ page, open }) => {
  await open();
  await setText(page, "Patch", "my: draft");
  await button(page, "Examples").click();
  await page.getByRole("button", { name: "A JSON Patch, one operation" }).click();
  await assertShows(page.getByRole("region", { name: "Result" }), "3 operations");
  await page.goBack();
  await eventually(async () => assert.equal(await textOf(page, "Patch"), "my: draft"));
});

browserTest("the focus keeps its place when its element goes", async ({ page, open }) => {
  await open();
  await button(page, "Share").press("Enter");
  await button(page, "Close").press("Enter");
  await assertFocused(button(page, "Share"));

  await page
    .getByRole("button", { name: /lines unchanged/ })
    .first()
    .press("Enter");
  await page.locator("[aria-label=Result] :focus").waitFor();

  await button(page, "Add a schema").press("Enter");
  await assertFocused(page.getByRole("textbox", { name: "Schema" }));
});

browserTest("on a phone, Undo is a strip along the lower edge", { width: 390, height: 720 }, async ({ page, open }) => {
  await open();
  await setText(page, "Patch", "my: draft");
  await button(page, "Reset").click();
  const { y, height } = await page.locator(".notice.undo").boundingBox();
  assert.ok(height <= 48 && y + height === 720);
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(async () => assert.equal(await textOf(page, "Patch"), "my: draft"));
});
