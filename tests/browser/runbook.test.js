// Several commands on a running cluster.
import assert from "node:assert/strict";
import { assertBox, box, boxPlaces, button, inspector, region, run } from "./delete-view.js";
import { assertAccessible, assertShows, browserTest, sample, setText } from "./harness.js";

const RUNNING = { view: "delete", workloads: 1, objects: sample("running-list.yaml") };
const summary = (page) => page.locator(".summary");

browserTest("new work has the workload controllers, and a link without them does not", async ({ page, open }) => {
  const workloads = page.getByRole("checkbox", { name: "Workload controllers" });
  await open({ view: "delete", step: 0 });
  assert.equal(await workloads.isChecked(), false);
  await assertShows(region(page, "Result"), "a deleted Pod is not replaced");
  await open({ view: "delete" });
  assert.equal(await workloads.isChecked(), true);
});

browserTest("a deleted Pod comes back, and no box moves for it", async ({ page, open }) => {
  await open(RUNNING);
  const before = await boxPlaces(page);
  await run(page, "kubectl delete pod web-579ddd99f4-2brv7");
  await assertShows(summary(page), "Deployment web lost 1 Pod (web-579ddd99f4-2brv7) and got 1 new Pod.");
  const after = await boxPlaces(page);
  assert.deepEqual(
    before.filter((place) => !after.includes(place)),
    [],
  );
  assert.equal(await page.locator(".node.new").count(), 1);
});

browserTest("a runbook gives each line its verdict, and ends in a summary", async ({ page, open }) => {
  await open(RUNNING);
  await run(
    page,
    `set -e
# Claim some room.
kubectl create -f - <<EOF
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},
 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
EOF
helm upgrade web ./chart
N=3
kubectl scale deployment web --replicas=$N
kubectl delete pvc data
kubectl delete pod nope
kubectl delete service web`,
  );
  const result = region(page, "Result");
  await assertShows(
    result,
    /Accepted[^]*No answer[^]*may depend on line 7[^]*\+ +replicas: 3[^]*404 Not Found[^]*Not run/,
  );
  await assertShows(summary(page), /Data loss\s+PersistentVolumeClaim shop\/data[^]*Changed\s+Deployment web/);
  await assertBox(page, "Service web", /live/);
  await assertAccessible(page);

  await button(page, "Edit this runbook").first().click();
  await setText(page, "Runbook", "kubectl delete service web");
  await assertBox(page, "Service web", /removed/);
});

browserTest("a command gets the Patch view's advice, and its fix", async ({ page, open }) => {
  await open(RUNNING);
  await run(page, `kubectl patch deployment web -p '{"metadata":{"labels":{"version":2}}}'`);
  await region(page, "Result").locator(".fix").first().click();
  await assertShows(region(page, "Result"), /\+ +version: "2"/);
  assert.equal(await page.getByRole("textbox", { name: "Command" }).inputValue(), "");
});

browserTest("one click breaks an image, and one skips to the end of a command", async ({ page, open }) => {
  await open({
    ...RUNNING,
    command: "kubectl set image deployment/web '*=nginx:2'\nkubectl get pods",
    select: "Deployment shop/web",
  });
  await inspector(page).getByRole("checkbox", { name: "Image nginx:2 is broken" }).check();
  await assertShows(summary(page), "never become ready");
  await button(page, "First step").click();
  await button(page, "Skip to the end of this command").click();
  const [step, last] = (await page.locator(".position").innerText()).match(/\d+/g).map(Number);
  assert.equal(step, last - 1);
  await assertBox(page, "6 Pods", /not ready/);
});

browserTest("one click takes a node down", async ({ page, open }) => {
  await open({ ...RUNNING, command: "kubectl delete pod web-579ddd99f4-2brv7" });
  await inspector(page).getByRole("checkbox", { name: "Node node-2 is down" }).check();
  await assertShows(inspector(page), "Force the Pods off the node that is down");
});

browserTest("deletes everything pasted, except what Helm keeps", async ({ page, open }) => {
  const objects = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: b, annotations: {helm.sh/resource-policy: keep}}}`;
  await open({ view: "delete", objects });
  await button(page, "Delete everything pasted").click();
  await assertShows(summary(page), /Removed\s+ConfigMap a\.\s+Spared\s+ConfigMap b/);
  await box(page, "ConfigMap b").waitFor();
});
