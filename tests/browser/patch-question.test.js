// The question on show is the question answered, and every change can be seen.
import assert from "node:assert/strict";
import * as harness from "./harness.js";

const { assertShows, browserTest, eventually, sample, setText, textbox, textOf } = harness;
const result = (page) => page.getByRole("region", { name: "Result" });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const radio = (page, name) => page.getByRole("radio", { name, exact: true });
const SETTINGS = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\n  resourceVersion: '1'\ndata:\n  a: one\n";
const SCALE = `kubectl patch deployment web --type merge -p '{"spec":{"replicas":7}}'`;

async function copied(page) {
  await button(page, "Copy as…").click();
  const text = await page.getByRole("dialog").locator("pre").innerText();
  await button(page, "Close").click();
  return text;
}

async function pasteAt(page, key, text) {
  await textbox(page, "Patch").press(key);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

browserTest("a command's object outlasts a fix and an edit", async ({ page, open }) => {
  await open({ view: "patch", document: sample("shop-list.yaml") });
  await setText(page, "Patch", `kubectl patch deployment web -n shop -p '{"metadata":{"labels":{"version":2}}}'`);
  await result(page).locator(".fix").click();
  await assertShows(result(page), "200 OK");
  await textbox(page, "Patch").press("Space");
  assert.equal(await page.getByRole("combobox", { name: "Object" }).inputValue(), "Deployment/shop/web");
  assert.match(await copied(page), /^kubectl patch deployment web -n shop /);
});

browserTest("a command's scope is shown, copied, and can be taken away", async ({ page, open }) => {
  await open({ view: "patch", document: SETTINGS });
  await setText(page, "Patch", `kubectl --context staging patch cm app -n prod --dry-run=server -o name -p 'data: {}'`);
  await assertShows(page.getByRole("group", { name: "Request" }), /--context=staging[^]*prod[^]*--dry-run=server/);
  await assertShows(result(page), /Not used here[^]*--output/);
  assert.match(await copied(page), /app -n prod --context=staging --dry-run=server/);
  await button(page, "Remove --context=staging").click();
  assert.match(await copied(page), /app -n prod --dry-run=server/);
});

for (const key of ["ControlOrMeta+End", "ControlOrMeta+Home"]) {
  browserTest(`a command pasted at ${key} replaces the example's patch`, async ({ page, open }) => {
    await open();
    await pasteAt(page, key, SCALE);
    await assertShows(result(page), /replicas: 7/);
    await eventually(async () => assert.equal(await result(page).locator(".callout").count(), 0));
    await button(page, "Undo").click();
    await assertShows(result(page), "nginx:1.28");
  });
}

browserTest("several commands are named, and open where they can all run", async ({ page, open }) => {
  await open();
  await setText(page, "Patch", `kubectl get deployment\n${SCALE}\nkubectl delete deployment web`);
  await assertShows(result(page), "Not used: kubectl get deployment and kubectl delete deployment web");
  await page.getByRole("button", { name: /^Run all the commands/ }).click();
  await assertShows(page.getByRole("main"), /deployment.apps "web" deleted/);
});

browserTest("a typed command sets the controls, and a control then wins", async ({ page, open }) => {
  await open();
  await setText(page, "Patch", "");
  await textbox(page, "Patch").pressSequentially(SCALE);
  await assertShows(result(page), "replicas: 7");
  assert.ok(await radio(page, "merge").isChecked());
  await radio(page, "strategic").check();
  assert.match(await copied(page), /--type=strategic -p '{"spec":{"replicas":7}}'/);
});

browserTest("a patch's own kind and name choose the object", async ({ page, open }) => {
  await open({ view: "patch", document: sample("shop-list.yaml") });
  await setText(page, "Patch", "kind: Deployment\nmetadata:\n  name: web\nspec:\n  replicas: 9\n");
  await assertShows(result(page), /200 OK[^]*replicas: 9/);
  assert.equal(await page.getByRole("combobox", { name: "Object" }).inputValue(), "Deployment/shop/web");
});

browserTest("no setting lives on unseen", async ({ page, open }) => {
  await open();
  await button(page, "Options").click();
  await page.getByRole("combobox", { name: "Subresource" }).selectOption("status");
  await radio(page, "kubectl --local").check();
  assert.doesNotMatch(await copied(page), /subresource/);

  await setText(page, "Patch", `kubectl patch --local -f web.yaml -p '{"spec":{"replicas":2}}'`);
  await assertShows(result(page), "no server has checked it");
  assert.match(await copied(page), /--local.*--filename=web.yaml/);
  await setText(page, "Patch", "spec: {replicas: 4}");
  await assertShows(result(page), "200 OK");

  await radio(page, "json").check();
  await setText(page, "Patch", "- {op: add, path: /spec/paused, value: true}");
  await button(page, "Next step").click();
  await setText(page, "Patch", "- {op: add, path: /spec/replicas, value: 6}");
  await assertShows(result(page), "Whole patch");
});

browserTest("a command pasted as the document is named, and can be moved", async ({ page, open }) => {
  await open();
  await setText(page, "Document", SCALE);
  await assertShows(result(page), /This is a .*command/);
  await button(page, "Move the command to the Patch box").click();
  await eventually(async () => assert.equal(await textOf(page, "Patch"), '{"spec":{"replicas":7}}'));
});

browserTest("a change far into a line is in view", async ({ page, open }) => {
  const line = (word) => `text: ${"a ".repeat(600)}${word}${" z".repeat(600)}`;
  await open({ view: "patch", type: "merge", document: line("old"), patch: line("new") });
  assert.deepEqual(await page.locator(".diff mark").allInnerTexts(), ["old", "new"]);
  await button(page, "Show the whole line").first().click();
  await assertShows(page.locator(".diff .added"), line("new"));
});

browserTest("on a phone, the verdict is on the first screen", { width: 390, height: 720 }, async ({ page, open }) => {
  await open();
  const { y, height } = await result(page).getByText("200 OK").boundingBox();
  assert.ok(y + height <= 720, `the verdict ends at ${y + height}`);
});

browserTest("on a phone, removed lines come before added ones", { width: 390 }, async ({ page, open }) => {
  await open({ view: "patch", type: "merge", document: "a: 1\nb: 2", patch: "a: 3\nb: 4" });
  const top = async (text) => (await page.locator(".diff .cell", { hasText: text }).boundingBox()).y;
  const tops = await Promise.all(["a: 1", "b: 2", "a: 3", "b: 4"].map(top));
  assert.ok(
    tops.every((y, index) => index === 0 || y > tops[index - 1]),
    tops.join(),
  );
});

browserTest("focus stays in the page after a fix, a fold and a dialog", async ({ page, open }) => {
  await open("#view=patch&type=merge");
  const focused = () => page.evaluate(() => document.activeElement.closest("button, [tabindex]")?.textContent);
  await button(page, "Use a strategic patch").press("Enter");
  await eventually(async () => assert.equal(await focused(), "Undo"));
  await page.locator(".diff .fold").first().press("Enter");
  await eventually(async () => assert.ok(await page.evaluate(() => document.activeElement.closest(".result"))));
  await button(page, "Copy as…").press("Enter");
  await button(page, "Close").press("Enter");
  await eventually(async () => assert.equal(await focused(), "Copy as…"));
});

browserTest("a created patch that does not give the edited object says so", async ({ page, open }) => {
  const secret = (keys) => `apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: ${keys}`;
  await open({ view: "create", original: secret("{a: one, b: two}"), modified: secret("{a: one}") });
  await assertShows(page.getByRole("group", { name: "Merge" }).locator(".callout"), "stringData");
  const widget = (size) => `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nspec: {size: ${size}}`;
  await open({ view: "create", original: widget(1), modified: widget(2) });
  await assertShows(page.locator(".type-column").first(), /^Merge/);
});

browserTest("where a command and the document disagree, the person chooses", async ({ page, open }) => {
  await open({ view: "patch", document: sample("web-deployment.yaml") });
  await setText(page, "Patch", "kubectl patch deployment my-app -n production -p 'spec: {replicas: 2}'");
  await button(page, "Copy as…").click();
  const dialog = page.getByRole("dialog");
  await assertShows(dialog, "Which one is this for?");
  assert.equal(await dialog.locator("pre").count(), 0);
  await page.getByRole("radio", { name: /^The command/ }).check();
  await assertShows(dialog.locator("pre"), "deployment my-app -n production");
  await page.getByRole("radio", { name: /^The document/ }).check();
  await assertShows(dialog.locator("pre"), "deployment web -n shop");
});

browserTest("a command's namespace does not outlast its document", async ({ page, open }) => {
  await open({ view: "patch", document: sample("web-deployment.yaml") });
  await setText(page, "Patch", "kubectl patch deployment web -n shop -p 'metadata: {labels: {a: b}}'");
  await setText(page, "Document", SETTINGS);
  assert.match(await copied(page), /^kubectl patch configmap app --type/);
});

browserTest("a pasted server-side apply shows what kubectl does, and curl owns up to less", async ({ page, open }) => {
  const file = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: 'nginx:1.28'}]}`;
  await open({ view: "patch", document: sample("web-deployment.yaml") });
  await setText(page, "Patch", `kubectl apply --server-side --field-manager=ci -f - <<EOF\n${file}\nEOF`);
  await assertShows(result(page), /· rolls the Pods[^]*proxy[^]*serverside-applied/);
  await button(page, "Copy as…").click();
  await radio(page, "curl").check();
  await assertShows(page.getByRole("dialog"), "only kubectl's first request");
  await button(page, "Close").click();
  await page.getByRole("checkbox", { name: "As kubectl" }).uncheck();
  await assertShows(result(page), /does not roll the Pods[^]*goes further/);
});
