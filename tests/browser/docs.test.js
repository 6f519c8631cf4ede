// Opens the docs' links and embeds on the built site.
import assert from "node:assert/strict";
import { blocks, pages } from "../package/examples.js";
import { embedded, hostPage } from "./embed-host.js";
import { assertShows, browserTest, site } from "./harness.js";

const EXAMPLE_SITE = "https://example.org/kubedry/";

async function assertAnswers(page) {
  await assertShows(page.getByRole("region", { name: /^(Result|Graph)$/ }).first(), /\w/);
  assert.deepEqual(await page.getByRole("alert").filter({ hasText: /\w/ }).allInnerTexts(), []);
}

browserTest("the links in the docs open on an answer", async ({ page, open }) => {
  const links = pages.flatMap(({ text }) => text.match(/(?<=\/)#(view|type|example|v)=[^\s"`)…]+(?=[\s"`)])/g) ?? []);
  assert.ok(links.length > 0);
  for (const link of links) {
    await open(link);
    await assertAnswers(page);
  }
});

browserTest("the embeds in the docs show an answer", async ({ page, host }) => {
  const examples = blocks.filter(({ language, code }) => language === "html" && code.includes("<kube-dry"));
  assert.ok(examples.length > 0);
  for (const { code } of examples) {
    await page.goto(await host({ "index.html": hostPage(code.replaceAll(EXAMPLE_SITE, site.url)) }));
    for (const element of await page.locator("kube-dry").all()) await assertAnswers(await embedded(element));
  }
});
