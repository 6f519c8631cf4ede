import { assertAccessible, assertFitsWidth, assertShows, browserTest } from "./harness.js";

const result = (page) => page.getByRole("region", { name: "Result" });
const tick = (page, name) => page.getByRole("checkbox", { name }).check();
const json = JSON.stringify;
const held = (finalizers, more) =>
  json({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "x", resourceVersion: "7", finalizers, ...more } });
const REMOVE_FIRST = json([{ op: "remove", path: "/metadata/finalizers/0" }]);

browserTest("two writers lose a finalizer until a lock and a retry save it", async ({ page, open }) => {
  await open({ view: "writers" });
  await assertShows(result(page), "Lost update. B's example.com/dns");
  await tick(page, "Optimistic lock");
  await assertShows(result(page), "409 Conflict");
  await tick(page, "Retry on conflict");
  await assertShows(result(page), /Both edits survive[^]*A writes again/);
  await page.getByRole("button", { name: "Previous step" }).click();
  await assertShows(page.getByRole("group", { name: "A's copy" }), /example\.com\/dns[^]*GET/);
});

browserTest("two appliers conflict on one field until it is forced", async ({ page, open }) => {
  await open({ view: "writers", document: held([]), a: "data: {k: a}", b: "data: {k: b}" });
  await page.getByRole("radio", { name: "apply" }).check();
  await assertShows(result(page), /One edit is refused[^]*conflict with "writer-b": \.data\.k/);
  await tick(page, "Force conflicts");
  await assertShows(result(page), /Nothing is lost, and the later edit wins[^]*as if A had edited last/);
});

browserTest("conditions are stored only through the status subresource, and race there", async ({ page, open }) => {
  const [a, b] = ["Ready", "Synced"].map((type) => json({ status: { conditions: [{ type, status: "True" }] } }));
  const document = json({ apiVersion: "a.io/v1", kind: "Thing", metadata: { name: "x", resourceVersion: "1" } });
  await open({ view: "writers", document, a, b });
  await assertShows(result(page), "Neither edit is stored");
  await tick(page, "Status subresource");
  await assertShows(result(page), "Lost update");
  await page.getByRole("button", { name: "Add its CRD" }).click();
  await assertShows(page.getByRole("main"), "Schema");
  await assertAccessible(page);
  await assertFitsWidth(page);
});

browserTest("a finalizer that neither meant, and an object that is gone, are told", async ({ page, open }) => {
  await open({ view: "writers", type: "json", document: held(["a.io/x", "a.io/y"]), a: REMOVE_FIRST, b: REMOVE_FIRST });
  await assertShows(result(page), /No write is lost, but an index reaches another entry[^]*a\.io\/y/);
  const document = held(["a.io/x"], { deletionTimestamp: "2025-01-01T00:00:00Z" });
  await open({ view: "writers", document, a: "data: {k: a}", b: REMOVE_FIRST });
  await assertShows(result(page), /A finds the object gone[^]*404 Not Found/);
});
