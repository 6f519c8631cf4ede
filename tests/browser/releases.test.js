// The release of Kubernetes: picked in the header, shown by a paste, and compared beside the verdict.
import assert from "node:assert/strict";
import { assertShows, browserTest, eventually, setText } from "./harness.js";

const SERVICE = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {ports: [{port: 80}]}\n";
const LEADING_ZERO = "spec: {externalIPs: [010.1.2.3]}";
const NODE = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\nstatus: {nodeInfo: {kubeletVersion: v1.36.2}}\n";

const picker = (page) => page.getByRole("combobox", { name: "Kubernetes release" });
const result = (page) => page.getByRole("region", { name: "Result" });
const assertRelease = (page, version) => eventually(async () => assert.equal(await picker(page).inputValue(), version));

browserTest("one click shows the answer of the release that a note names", async ({ page, open }) => {
  await open({ document: SERVICE, patch: LEADING_ZERO });
  await assertShows(result(page), /200 OK[^]*1\.34 accepts this\. From 1\.36 it is refused/);
  await page.getByRole("button", { name: "Show on 1.36" }).click();
  await assertShows(result(page), /422[^]*must not have leading 0s/);
  await assertRelease(page, "1.36");
});

browserTest(
  "the header's choice holds in other views and after a reload, and not for a link",
  async ({ page, open }) => {
    await open();
    await picker(page).selectOption("1.37");
    await page.getByRole("link", { name: "Two writers" }).click();
    await page.reload();
    await assertRelease(page, "1.37");
    await open({ document: SERVICE, patch: LEADING_ZERO });
    await assertRelease(page, "1.34");
  },
);

browserTest("a paste chooses its release, and a later pick overrules it", async ({ page, open }) => {
  await open();
  await picker(page).selectOption("1.35");
  await setText(page, "Document", NODE);
  await setText(page, "Patch", "metadata: {labels: {a: b}}");
  await assertShows(result(page), /Node a runs v1\.36\.2, so this is the answer of Kubernetes 1\.36/);
  await assertRelease(page, "1.36");
  await picker(page).selectOption("1.37");
  await assertShows(result(page), /but this is the answer of Kubernetes 1\.37/);
  await assertRelease(page, "1.37");
});
