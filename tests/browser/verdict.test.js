import assert from "node:assert/strict";
import * as harness from "./harness.js";

const { assertShows, browserTest, sample, setText } = harness;
const result = (page) => page.getByRole("region", { name: "Result" });
const WIDGET = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nspec: {size: 1}";

browserTest("a write that was not fully checked is amber, and says what was not run", async ({ page, open }) => {
  await open({ view: "patch", type: "merge", document: WIDGET, patch: "spec: {size: 2}" });
  await assertShows(page.locator(".verdict"), "Accepted as far as kubedry checks");
  await assertShows(page.locator(".badge.warn"), "200 OK");
  await assertShows(page.locator(".callout.warn", { hasText: "did not run" }), "spec");
  await setText(page, "Patch", "metadata: {labels: {a: b}}");
  await assertShows(page.locator(".badge.good"), "200 OK");
  assert.doesNotMatch(await result(page).innerText(), /Not checked/);
  await page.locator(".caveats summary").click();
  await assertShows(result(page), "Not checked");
});

browserTest("a refusal that kubedry can add nothing to is shown once, with its line", async ({ page, open }) => {
  const document =
    "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: web}\nspec: {podSelector: {}}";
  await open({ view: "patch", document, patch: "spec:\n  ingress: [{from: [{ipBlock: {cidr: 10.0.0.0}}]}]" });
  await assertShows(result(page), /must be a valid CIDR[^]*patch, line 2/);
  assert.equal(await page.locator(".callout.bad").count(), 1);
});

browserTest("the scale subresource changes its Deployment", async ({ page, open }) => {
  await open({ view: "patch", document: sample("web-deployment.yaml") });
  await setText(
    page,
    "Patch",
    `kubectl patch deploy web --subresource=scale --type=merge -p '{"spec":{"replicas":8}}'`,
  );
  await assertShows(result(page), /200 OK[^]*replicas: 8/);
  assert.equal(await page.getByRole("combobox", { name: "Subresource" }).inputValue(), "scale");
});

browserTest("a Pod takes new resources and a debug container only at their subresources", async ({ page, open }) => {
  const app = (cpu) => `{name: app, image: app, resources: {requests: {cpu: ${cpu}}}}`;
  const document = `apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec: {containers: [${app("100m")}]}`;
  for (const [subresource, patch] of [
    ["resize", `spec: {containers: [${app("200m")}]}`],
    ["ephemeralcontainers", "spec: {ephemeralContainers: [{name: debug, image: busybox}]}"],
  ]) {
    await open({ view: "patch", document, patch });
    await assertShows(page.locator(".verdict"), "422");
    await page.getByRole("button", { name: "Options" }).click();
    await page.getByRole("combobox", { name: "Subresource" }).selectOption(subresource);
    await assertShows(page.locator(".verdict"), /200 OK[^]*1 change/);
  }
});

browserTest("a webhook's patch is judged as the review's own operation", async ({ page, open }) => {
  const spec = { containers: [{ name: "app", image: "app" }] };
  const object = { apiVersion: "v1", kind: "Pod", metadata: { name: "web" }, spec };
  const review = {
    apiVersion: "admission.k8s.io/v1",
    kind: "AdmissionReview",
    request: { operation: "CREATE", object },
  };
  const adding = (name) =>
    btoa(JSON.stringify([{ op: "add", path: "/spec/containers/-", value: { name, image: "p" } }]));
  await open({ view: "patch", document: JSON.stringify(review), patch: adding("proxy") });
  await assertShows(result(page), /20\d [^]*"name": "proxy"/);
  assert.ok(await page.getByRole("radio", { name: "json", exact: true }).isChecked());
  await setText(page, "Patch", adding("Bad_Name"));
  await assertShows(result(page), "422");
});

browserTest("several patches are walked in turn", async ({ page, open }) => {
  await open({ view: "patch", type: "merge", document: "a: 1", patch: "b: 2\n---\nc: 3" });
  await assertShows(result(page), /All 2 patches[^]*b: 2[^]*c: 3/);
  await page.getByRole("button", { name: "Next step" }).click();
  await assertShows(result(page), /Patch 1 of 2[^]*b: 2/);
  assert.doesNotMatch(await result(page).innerText(), /c: 3/);
});

browserTest("a small embed is about 400 px tall", { width: 688 }, async ({ page, open }) => {
  const document = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\ndata:\n  colour: blue";
  await open({ view: "patch", embed: "1", document, patch: "data:\n  colour: red" });
  await assertShows(result(page), "colour: red");
  assert.doesNotMatch(await result(page).innerText(), /Bookkeeping|creationTimestamp|does not check/);
  assert.ok((await page.locator(".page").boundingBox()).height <= 430);
});
