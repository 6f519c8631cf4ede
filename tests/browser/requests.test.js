// The HTTP requests under each command of the Delete view.
import assert from "node:assert/strict";
import { region, run } from "./delete-view.js";
import { assertAccessible, assertFitsWidth, assertShows, browserTest, sample } from "./harness.js";

const RUNNING = { view: "delete", workloads: 1, objects: sample("running-list.yaml") };
const requests = (page) => region(page, "Result").locator("details.requests");

browserTest("a command's requests are folded, and show method, path, type, body and status", async ({ page, open }) => {
  await open(RUNNING);
  await run(page, "kubectl label service web 'note=a-b'");
  await assertShows(requests(page), "Requests (2)");
  const [read, write] = await requests(page).locator("li").all();
  assert.equal(await write.isVisible(), false);

  await requests(page).locator("summary").click();
  await assertShows(read, /^GET\s+\/api\/v1\/namespaces\/[\w-]+\/services\/web\s+200 OK\s*$/);
  await assertShows(write, /^PATCH\s+\S+\/services\/web\?fieldManager=kubectl-label\s+200 OK/);
  await assertShows(write, "Content-Type: application/merge-patch+json");
  await assertShows(write, '{"metadata":{"labels":{"note":"a-b"}}}');
  await assertAccessible(page);
  await page.setViewportSize({ width: 360, height: 700 });
  await assertFitsWidth(page);
});

browserTest("a refused line shows its request too, and a body stays text", async ({ page, open }) => {
  await open(RUNNING);
  await run(page, `kubectl patch service web -p '{"metadata":{"labels":{"a":"<img src=x>"}}}'`);
  await requests(page).locator("summary").click();
  await assertShows(requests(page).locator("li").last(), /422 Unprocessable Entity[^]*<img src=x>/);
  assert.equal(await requests(page).locator("img").count(), 0);
});
