// The terminal of the Delete view: its transcript, recall, completion and files.
import assert from "node:assert/strict";
import { assertBox, box, button, region, run } from "./delete-view.js";
import { assertAccessible, assertShows, browserTest, eventually, setText, textbox, textOf } from "./harness.js";

const SETTINGS = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  mode: slow\n";
const terminal = (page) => page.getByRole("log", { name: "Terminal" });
const assertTyped = (page, text) =>
  eventually(async () => assert.equal(await textbox(page, "Command").inputValue(), text));
const closed = (page) => page.getByRole("dialog").waitFor({ state: "detached" });

browserTest("the transcript keeps every line in order, 100 columns wide", { width: 1440 }, async ({ page, open }) => {
  await open({ view: "delete", objects: SETTINGS, command: "echo before\nkubectl get cm -o name\necho after" });
  for (const line of ["kubectl get pods", "kubectl get cm nope", `echo ${"x".repeat(100)}`]) await run(page, line);
  await assertShows(
    terminal(page),
    /before[^]*configmap\/settings[^]*after[^]*No resources[^]*"nope" not found[^]*xxx/,
  );
  const widest = terminal(page).locator(".printed pre").last();
  assert.ok(await widest.evaluate((text) => text.innerText.length >= 100 && text.scrollWidth <= text.clientWidth));
  await assertAccessible(page);
  await page.reload();
  await assertShows(terminal(page), "No resources found");
});

browserTest("Up and Down recall, and give back what was being typed", async ({ page, open }) => {
  await open({ view: "delete", objects: SETTINGS });
  await run(page, "kubectl get cm nope");
  await run(page, "kubectl get cm");
  await assertShows(terminal(page), /settings +1/);
  await page.keyboard.type("half");
  for (const [key, text] of [
    ["ArrowUp", "kubectl get cm"],
    ["ArrowUp", "kubectl get cm nope"],
    ["ArrowUp", "kubectl get cm nope"],
    ["ArrowDown", "kubectl get cm"],
    ["ArrowDown", "half"],
  ]) {
    await page.keyboard.press(key);
    await assertTyped(page, text);
  }
});

browserTest("Tab completes, and moves on once it has nothing to add", async ({ page, open }) => {
  await open({ view: "delete", objects: SETTINGS, command: "echo a > notes.txt" });
  for (const [typed, completed] of [
    ["kubectl del", "kubectl delete "],
    ["k rollout un", "k rollout undo "],
    ["kubectl delete --casc", "kubectl delete --cascade "],
    ["kubectl get configm", "kubectl get configmaps "],
    ["kubectl get cm se", "kubectl get cm settings "],
    ["kubectl label cm/s", "kubectl label cm/settings "],
    ["kubectl apply -f n", "kubectl apply -f notes.txt "],
    ["kubectl de", "kubectl de"],
  ]) {
    await textbox(page, "Command").fill(typed);
    await page.keyboard.press("Tab");
    await assertTyped(page, completed);
  }
  await assertShows(page.locator(".completions"), /delete\s+describe/);
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Run");
});

browserTest("a file is written in an empty cluster, edited, and travels in the link", async ({ page, open }) => {
  await open({ view: "delete" });
  await button(page, "Empty cluster").click();
  await assertShows(terminal(page), "An empty cluster.");
  await page.reload();
  await assertShows(terminal(page), "An empty cluster.");
  await run(page, "vi settings.yaml");
  await setText(page, "Text", SETTINGS);
  await button(page, "Save").click();
  await closed(page);
  await run(page, "kubectl apply -f settings.yaml");
  await assertBox(page, "ConfigMap settings", /new/);
  await button(page, "Share").click();
  await open(await textbox(page, "Link").inputValue());
  await button(page.getByRole("group", { name: "Files" }), "settings.yaml").click();
  assert.equal(await textOf(page, "Text"), SETTINGS);
});

browserTest("closing the editor, or a reload, leaves changed text in the command box", async ({ page, open }) => {
  await open({ view: "delete", objects: SETTINGS });
  await run(page, "vi notes");
  await setText(page, "Text", "keep $me");
  await button(page, "Close").click();
  await assertTyped(page, "cat > notes <<'EOF'\nkeep $me\nEOF");
  await run(page, "vi notes");
  await setText(page, "Text", "and me");
  await assertTyped(page, "cat > notes <<'EOF'\nand me\nEOF");
  await page.reload();
  await assertTyped(page, "cat > notes <<'EOF'\nand me\nEOF");
});

browserTest("kubectl edit opens the editor, which stays open on a refusal", async ({ page, open }) => {
  await open({ view: "delete", objects: SETTINGS });
  await run(page, "kubectl edit cm settings");
  const text = await textOf(page, "Text");
  await setText(page, "Text", text.replace("name: settings", "name: other"));
  await button(page, "Save").click();
  await assertShows(page.getByRole("dialog"), "name was changed");
  await setText(page, "Text", text.replace("slow", "fast"));
  await button(page, "Save").click();
  await closed(page);
  await assertShows(terminal(page), /\{"data":\{"mode":"fast"\}\}[^]*configmap\/settings patched[^]*\+ +mode: fast/);
});

browserTest("Share finds a secret in a saved file", async ({ page, open }) => {
  await open({ view: "delete", objects: SETTINGS });
  await run(page, "vi login.yaml");
  await setText(
    page,
    "Text",
    "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  word: tangerine-owl\n",
  );
  await button(page, "Save").click();
  await closed(page);
  await button(page, "Share").click();
  await button(page, "Redact and copy").waitFor();
});

browserTest("an embed shows the transcript first, and the graph for a deletion", async ({ page, open }) => {
  await open({ view: "delete", embed: 1, objects: SETTINGS, command: "kubectl label cm settings a=b" });
  await assertShows(terminal(page), "configmap/settings labeled");
  assert.equal(await region(page, "Graph").count(), 0);
  await run(page, "kubectl delete cm settings");
  await assertBox(page, "ConfigMap settings", /removed/);
  const [above, below] = await Promise.all([terminal(page).boundingBox(), region(page, "Graph").boundingBox()]);
  assert.ok(above.y < below.y);
});

browserTest("a URL is read once its file is given", async ({ page, open }) => {
  await open({ view: "delete", objects: "\n" });
  await run(page, "kubectl apply -f https://example.org/settings.yaml");
  await button(page, "Give the file").click();
  await setText(page, "Text", SETTINGS);
  await button(page, "Save").click();
  await closed(page);
  await assertShows(terminal(page), "configmap/settings created");
});

browserTest("the rest of a long list opens in its sentence", async ({ page, open }) => {
  const objects = [..."abcdefgh"].map((name) => SETTINGS.replace("settings", name)).join("---\n");
  await open({ view: "delete", objects });
  const notes = page.locator(".paste-notes");
  await assertShows(notes, "ConfigMap e and 3 more name no namespace");
  await button(notes, "and 3 more").click();
  await assertShows(notes, "ConfigMap e, ConfigMap f, ConfigMap g and ConfigMap h");
  await assertAccessible(page);
});

browserTest(
  "on a phone the selected box is whole, and a lesson can be made",
  { width: 390 },
  async ({ page, open }) => {
    await open({ view: "delete", select: "ReplicaSet demo/web-5d9c" });
    await eventually(async () => {
      const { x, width } = await box(page, "ReplicaSet web-5d9c").boundingBox();
      const frame = await region(page, "Graph").boundingBox();
      assert.ok(x >= frame.x && x + width <= frame.x + frame.width);
    });
    await button(page, "Make this a lesson").click();
    await textbox(page, "Lesson file").waitFor();
  },
);

browserTest("Share looks for secrets off the main thread, and can be stopped", async ({ page, open }) => {
  const command =
    "kubectl create secret generic a --from-literal=b=tangerine\nkubectl create deploy c --image=d --replicas=30000";
  await open({ view: "delete", workloads: 1, objects: SETTINGS, command });
  await button(page, "Share").click();
  const dialog = page.getByRole("dialog");
  await assertShows(dialog, "Looking for secrets");
  await button(dialog, "Stop").click();
  await assertShows(dialog, "did not finish");
  assert.equal(await textbox(page, "Link").count(), 0);
});
