import assert from "node:assert/strict";
import * as harness from "./harness.js";

const { assertShows, browserTest, sample, setText } = harness;
const result = (page) => page.getByRole("region", { name: "Result" });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const group = (page, name) => page.getByRole("group", { name, exact: true });
const web = (replicas) => `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: ${replicas}}`;
const settings = (data) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app}\ndata: ${data}`;

browserTest("a pasted apply conflicts, is forced, and is copied as it stands", async ({ page, open }) => {
  await open({ view: "patch", document: sample("web-deployment.yaml") });
  await setText(page, "Patch", `kubectl apply --server-side --field-manager=ci -f - <<EOF\n${web(5)}\nEOF`);
  await assertShows(result(page), /409 Conflict[^]*\.spec\.replicas/);
  assert.equal(await page.getByRole("textbox", { name: "Manager" }).inputValue(), "ci");
  await page.getByRole("checkbox", { name: "Force conflicts" }).check();
  await assertShows(result(page), /200 OK[^]*replicas: 5/);
  await button(page, "Copy as…").click();
  await assertShows(page.getByRole("dialog"), /apply --server-side .*--field-manager=ci --force-conflicts -f -/);
  await page.getByRole("radio", { name: "curl" }).check();
  await assertShows(page.getByRole("dialog"), /fieldManager=ci&force=true[^]*apply-patch\+yaml/);
  await page.getByRole("checkbox", { name: "takes the change back" }).check();
  await assertShows(page.getByRole("dialog"), '{"spec":{"replicas":3}}');
});

for (const [width, colorScheme] of [
  [1440, "light"],
  [390, "dark"],
]) {
  browserTest(`blame shows ownership moving at ${width} px`, { width, colorScheme }, async ({ page, open }) => {
    await open({ view: "patch", type: "apply", manager: "ci", document: sample("web-deployment.yaml"), patch: web(3) });
    await assertShows(result(page), "Only the ownership of fields moved");
    await button(page, "See who owns what").click();
    await page.getByRole("button", { name: /^shared/ }).click();
    await assertShows(page.getByRole("row", { name: /replicas: 3/ }).locator(".shared"), "ci");
    assert.ok((await page.getByRole("row").count()) < 20);
    await harness.assertAccessible(page);
    await harness.assertFitsWidth(page);
  });
}

browserTest("blame needs no patch, and says when kubectl hid the owners", async ({ page, open }) => {
  await open({ view: "patch", document: sample("web-deployment.yaml") });
  await assertShows(page.getByRole("row", { name: /readyReplicas|observedGeneration/ }).first(), "kube-controller");
  await setText(page, "Document", settings("{}"));
  await assertShows(result(page), "kubectl get configmap app -o yaml --show-managed-fields");
});

browserTest("client-side apply shows its three texts, and chains", async ({ page, open }) => {
  await open({ view: "patch", type: "apply", document: settings("{live: kept}"), patch: settings("{old: one}") });
  await page.getByRole("checkbox", { name: "Client-side" }).check();
  await assertShows(group(page, "Last applied"), "nothing is removed");
  await button(page, "Use the result as the document").click();
  await setText(page, "Patch", settings("{new: two}"));
  await assertShows(group(page, "Last applied"), "old: one");
  await assertShows(group(page, "Live"), "live: kept");
  await assertShows(group(page, "The patch that kubectl sends"), "old: null");
});

browserTest("a client-side apply's texts can be read on a phone", { width: 390 }, async ({ page, open }) => {
  const file = settings("{a: b}");
  await open({ view: "patch", type: "apply", client: 1, document: file, patch: file });
  const text = group(page, "File").locator("pre");
  await assertShows(text, "a: b");
  assert.equal(await text.evaluate((box) => box.scrollHeight - box.clientHeight), 0);
});
