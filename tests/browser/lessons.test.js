// The lessons, as a learner would go through them.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import {
  assertAccessible,
  assertFitsWidth,
  assertShows,
  browserTest,
  clipboardText,
  eventually,
  setText,
  textOf,
} from "./harness.js";

const IDS = readdirSync(new URL("../../www/lessons", import.meta.url), { recursive: true }).flatMap(
  (file) => file.match(/^(?!objects)\w+.(.+)\.yaml$/)?.[1] ?? [],
);
const region = (page, name) => page.getByRole("region", { name, exact: true });
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const task = (page) => page.getByRole("group", { name: "Your task" });
const isCovered = (page) =>
  region(page, "Result").evaluate((result) => getComputedStyle(result, "::after").content !== "none");
const assertCards = (page, count) => eventually(async () => assert.equal(await page.locator(".card").count(), count));

browserTest("the gallery finds a lesson by topic, and by a pasted error", async ({ page, open }) => {
  await open({ view: "lessons" });
  await assertCards(page, IDS.length);
  await click(page, "Volumes");
  await assertCards(page, 3);
  await page.getByRole("searchbox").fill("mongodb replica");
  await assertShows(page.getByRole("main"), "No lesson matches");
  await page
    .getByRole("searchbox")
    .fill("Error from server: map: map[image:shop:2] does not contain declared merge key: name");
  await assertCards(page, 1);
  await page.getByRole("link", { name: /without its merge key/ }).click();
  await click(page, "Just show me");
  await assertShows(region(page, "Result"), "500 Internal Server Error");
  await page.goBack();
  await assertCards(page, 1);
});

browserTest("a learner predicts, sees, solves the task and goes on", async ({ page, open }) => {
  await open({ example: "merge-patch" });
  assert.ok(await isCovered(page));
  await click(page, '{"f": null}');
  await assertShows(region(page, "Lesson"), "Not quite.");
  assert.ok(!(await isCovered(page)));

  await setText(page, "Patch", '{"a": null}');
  await assertShows(task(page), /is gone\s*: done[^]*: not yet/);
  await setText(page, "Patch", '{"a": null, "c": {"h": "i"}}');
  await task(page)
    .getByRole("link", { name: /cannot do/ })
    .click();
  await assertShows(region(page, "Lesson"), "Patching 3 of 10");
});

browserTest("a deletion waits before its first step, and its task takes a typed command", async ({ page, open }) => {
  await open({ example: "two-owners" });
  assert.ok(await isCovered(page));
  await click(page, "It stays and loses one reference");
  await assertShows(region(page, "Lesson"), "Right.");
  await page.getByRole("textbox", { name: "Command" }).fill("kubectl delete cm api -n demo --cascade=orphan");
  await page.keyboard.press("Enter");
  await assertShows(task(page), "Solved.");
});

browserTest("a lesson loses neither the draft nor the learner's own attempt", async ({ page, open }) => {
  await open({ view: "patch" });
  await setText(page, "Patch", "mine: 1");
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.getByRole("link", { name: /deleted the sidecar/ }).click();
  await click(page, "Just show me");
  await assertShows(task(page), "keep the sidecar");
  await setText(page, "Patch", "attempt: 1");
  await click(page, "Show a solution");
  await assertShows(task(page), "This is a solution.");
  await click(page, "Undo");
  await eventually(async () => assert.equal(await textOf(page, "Patch"), "attempt: 1"));
  await page.getByRole("link", { name: "My draft" }).click();
  await eventually(async () => assert.equal(await textOf(page, "Patch"), "mine: 1"));
});

browserTest("every lesson opens, fits a phone and can be solved", { width: 390 }, async ({ page, open }) => {
  await open({ view: "lessons" });
  await assertFitsWidth(page);
  for (const id of IDS) {
    await page.evaluate((hash) => (location.hash = hash), `example=${id}&guess=none`);
    await assertShows(task(page), "not yet");
    await click(page, "Show a solution");
    await assertShows(task(page), "This is a solution.");
    await assertFitsWidth(page);
  }
});

browserTest("a link to a lesson that does not exist says so, over the gallery", async ({ page, open }) => {
  await open({ example: "nothing" });
  await assertShows(page.getByRole("main"), "There is no lesson");
  await assertCards(page, IDS.length);
});

for (const colorScheme of ["light", "dark"]) {
  browserTest(`the gallery and a lesson are accessible in ${colorScheme}`, { colorScheme }, async ({ page, open }) => {
    await open({ view: "lessons" });
    await assertAccessible(page);
    await page.getByRole("link", { name: /Merge against strategic/ }).click();
    await click(page, "Both");
    await click(page, "Send it as a merge patch");
    await assertAccessible(page);
  });
}

browserTest("the gallery remembers what was solved, and not what was looked up", async ({ page, open }) => {
  await open({ example: "merge-patch", guess: "none" });
  await click(page, "Show a solution");
  await assertShows(task(page), "This is a solution.");
  await open({ example: "merge-drops-sidecar", guess: "none", type: "strategic" });
  await assertShows(task(page), "Solved.");
  await page.getByRole("link", { name: "Lessons", exact: true }).click();
  await page.reload();
  await assertShows(page.getByRole("link", { name: /deleted the sidecar/ }), "Solved");
  assert.equal(await page.locator(".card-solved").count(), 1);
});

browserTest("a view becomes a lesson, which is checked, opens, and keeps its text as text", async ({ page, open }) => {
  await open({ view: "patch", type: "merge", document: "a: 1", patch: "a: 2" });
  await click(page, "Make this a lesson");
  await assertShows(region(page, "Check"), "The solution meets every goal");
  const file = (await textOf(page, "Lesson file")).replace("My lesson", "补丁 <b>入门</b>");
  await setText(page, "Lesson file", file.replace("question:", "qestion:"));
  await assertShows(region(page, "Check"), /line \d+: There is no key `?qestion/);
  await setText(page, "Lesson file", file);
  await assertShows(region(page, "Check"), "The solution meets every goal");
  await click(page, "Open the lesson");
  await assertShows(region(page, "Lesson"), "补丁 <b>入门</b>");
  assert.ok(await isCovered(page));
  await click(page, "The right answer");
  await setText(page, "Patch", "a: 2");
  await assertShows(task(page), "Solved.");
  await click(page, "Share");
  await assertShows(page.getByRole("dialog"), "Link copied");
  await open(await clipboardText(page));
  await assertShows(task(page), "It comes after your prediction.");
});

browserTest("each own lesson is kept, and a redacted one holds no secret", async ({ page, open }) => {
  const command = "DSN=hunter2x\nkubectl create secret generic db --from-literal=dsn=$DSN";
  for (const [title, buttons] of [
    ["First", ["Make this a lesson", "Redact"]],
    ["Second", ["Share", "Redact and copy", "Make this a lesson"]],
  ]) {
    await open({ view: "delete", command });
    for (const name of buttons) await click(page, name);
    await assertShows(region(page, "Check"), "The solution meets every goal");
    const file = await textOf(page, "Lesson file");
    assert.doesNotMatch(file, /hunter2|aHVudGVyM/);
    await setText(page, "Lesson file", file.replace("My lesson", title));
  }
  await open({ view: "lessons" });
  await assertShows(region(page, "Your lessons"), "Second");
  await page.getByRole("link", { name: "First", exact: true }).click();
  await click(page, "Discard");
  await page.goBack();
  await eventually(async () => assert.doesNotMatch(await region(page, "Your lessons").innerText(), /First/));
});

browserTest(
  "a lesson's command box is on a laptop's first screen",
  { width: 1280, height: 800 },
  async ({ page, open }) => {
    await open({ view: "lessons" });
    for (const file of readdirSync(new URL("../../www/lessons/deleting", import.meta.url))) {
      await page.evaluate((hash) => (location.hash = hash), `example=${file.replace(".yaml", "")}&guess=none`);
      await assertShows(task(page), "not yet");
      await eventually(async () => {
        const { y, height } = await page.getByRole("textbox", { name: "Command" }).boundingBox();
        assert.ok(y + height <= 800, `${file}: ${y + height}`);
      });
    }
  },
);

browserTest("a faulty lesson in a link is named with its line", async ({ page, open }) => {
  await open({ source: "title: Mine\ninputs:\n  document: {a: 1}" });
  await assertShows(page.getByRole("main"), /line 3: .*must be text/);
});
