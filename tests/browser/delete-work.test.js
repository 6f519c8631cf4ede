// In the Delete view, nothing that was typed or built is lost, and all of it can be seen and reached.
import assert from "node:assert/strict";
import { assertBox, box, button, inspector, region, run } from "./delete-view.js";
import { assertShows, browserTest, eventually, sample, setText, textbox } from "./harness.js";

const HELD = "{apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [a.b/one, a.b/two]}}";
const commandBox = (page) => page.getByRole("textbox", { name: "Command" });
const isOnScreen = (locator) =>
  locator.evaluate((it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

browserTest("editing the objects keeps the commands, and plays them again", async ({ page, open }) => {
  await open({ view: "delete", objects: HELD });
  await run(page, "kubectl create configmap built");
  await run(page, "kubectl delete configmap held");
  await textbox(page, "Objects").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+x");
  await assertShows(region(page, "Result"), 'configmaps "held" not found');
  await page.keyboard.type(" ");
  await assertBox(page, "ConfigMap built", /live/);
  await setText(page, "Objects", HELD);
  await assertBox(page, "ConfigMap held", /Terminating/);
});

browserTest("an Undo goes once later work would be lost to it", async ({ page, open }) => {
  await open({ view: "delete", step: 0 });
  await button(page, "Delete with Orphan").click();
  await button(page, "Undo").waitFor();
  await setText(page, "Objects", HELD);
  // That replaced the example, which can be undone in its turn.
  await setText(page, "Objects", `${HELD}\n# more`);
  await button(page, "Undo").waitFor({ state: "detached" });
});

browserTest("a command that was not run yet, and an unfolded group, outlast a reload", async ({ page, open }) => {
  await open({ view: "delete" });
  await setText(page, "Objects", sample("running-list.yaml"));
  await box(page, "11 Pods").click();
  await button(page, "Unfold").click();
  await commandBox(page).fill("kubectl delete po");
  await page.reload();
  await box(page, "Pod web-579ddd99f4-ht58g").waitFor();
  assert.equal(await commandBox(page).inputValue(), "kubectl delete po");
});

browserTest("an exported script says when it cannot replay the history", async ({ page, open }) => {
  await open({ view: "delete", step: 1 });
  await run(page, "kubectl delete replicaset web-5d9c --cascade=orphan");
  await button(page, "Export").click();
  await assertShows(
    page.getByRole("dialog"),
    /cannot replay the history[^]*bash\n# WARNING: This script cannot replay/,
  );
});

for (const [width, height] of [
  [1280, 800],
  [1536, 730],
]) {
  browserTest(
    `a long error leaves the command box in its pane at ${width}×${height}`,
    { width, height },
    async ({ page, open }) => {
      await open({ example: "stuck-namespace" });
      await run(page, `kubectl delete pod ${Array.from({ length: 40 }, (_, index) => `nope-${index}`).join(" ")}`);
      await assertShows(region(page, "Result"), "nope-0");
      const [field, pane] = await Promise.all([commandBox(page).boundingBox(), region(page, "Result").boundingBox()]);
      assert.ok(field.y + field.height <= pane.y + pane.height);
    },
  );
}

browserTest("a double click removes one finalizer, Enter adds one, and none is added twice", async ({ page, open }) => {
  await open({ view: "delete", objects: HELD, panel: "edit" });
  const entries = inspector(page).locator(".entries code");
  await button(inspector(page), "Remove").first().dblclick();
  await eventually(async () => assert.deepEqual(await entries.allInnerTexts(), ["a.b/two"]));
  assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY");
  await page.getByRole("textbox", { name: "New finalizer" }).fill("a.b/three");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await eventually(async () => assert.deepEqual(await entries.allInnerTexts(), ["a.b/two", "a.b/three"]));
});

browserTest(
  "on a phone a refused click shows its error, and the graph can be read",
  { width: 390, height: 720 },
  async ({ page, open }) => {
    await open({ view: "delete", select: "Pod demo/web-5d9c-b", panel: "edit" });
    assert.ok((await box(page, "Deployment web").locator(".frame").boundingBox()).width >= 170);
    await button(page, "Add finalizer").click();
    const error = inspector(page).locator(".aside samp");
    await assertShows(error, "no new finalizers can be added");
    await eventually(async () => assert.ok(await isOnScreen(error)));
  },
);

browserTest("a long name stays inside its box", async ({ page, open }) => {
  for (const name of ["w".repeat(60), "配".repeat(40)]) {
    await open({
      view: "delete",
      objects: `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: ${name}}}`,
    });
    const [text, frame] = await Promise.all(
      [".name", ".frame"].map((part) => page.locator(`.node ${part}`).boundingBox()),
    );
    assert.ok(text.x + text.width < frame.x + frame.width - 4);
  }
});

browserTest(
  "a short command that sets off much work shows its progress, and can be stopped",
  async ({ page, open }) => {
    const line = "kubectl scale deployment web --replicas=30000";
    await open({ view: "delete", workloads: 1, objects: sample("running-list.yaml") });
    await run(page, line);
    await assertShows(region(page, "Graph"), /[\d,]+ writes so far/);
    await button(page, "Stop").click();
    await button(page, "Take back the last command").click();
    await assertBox(page, "Deployment web", /live/);
    assert.equal(await commandBox(page).inputValue(), line);
    await run(page, "kubectl scale deployment web --replicas=300");
    await assertShows(page.locator(".summary"), "300 of 300 Pods ready");
  },
);

browserTest("an image is marked as broken before anything uses it", async ({ page, open }) => {
  await open({ view: "delete", workloads: 1, objects: sample("running-list.yaml") });
  await page.getByRole("textbox", { name: "Mark an image as broken" }).fill("nginx:9");
  await page.keyboard.press("Enter");
  await run(page, "kubectl set image deployment/web '*=nginx:9'");
  await assertShows(page.locator(".summary"), /^Stalled\s+The rollout of Deployment web stalls/);
});

browserTest("an unfolded group folds again", async ({ page, open }) => {
  await open({ view: "delete", objects: sample("running-list.yaml") });
  await box(page, "11 Pods").click();
  await button(page, "Unfold").click();
  await button(page, "Fold groups").click();
  await box(page, "11 Pods").waitFor();
});

browserTest("Undo covers no playback control", { width: 1280, height: 800 }, async ({ page, open }) => {
  await open({ view: "delete", step: 0 });
  await button(page, "Delete with Orphan").click();
  await button(page, "Undo").waitFor();
  for (const control of await page.locator(".playback > *").all()) assert.ok(await isOnScreen(control));
});

browserTest(
  "on a phone the graph follows the step, under the whole command",
  { width: 390, height: 720 },
  async ({ page, open }) => {
    await open({ view: "delete", step: 1 });
    const cause = region(page, "Graph").locator(".cause .command");
    assert.ok(await cause.evaluate((it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight));
    for (let step = 2; step < 5; step++) {
      await button(page, "Next step").click();
      await eventually(async () => {
        const { x, width } = await page.locator(".halo").first().boundingBox();
        assert.ok(x + width / 2 > 0 && x + width / 2 < 390);
      });
    }
  },
);
