import assert from "node:assert/strict";
import { assertShows, browserTest, setText } from "./harness.js";

const result = (page) => page.getByRole("region", { name: "Result" });

/**
 * Does what Chrome's translation does, from a script world of its own: each run of text nodes outside
 * `translate="no"` and <code> becomes one <font><font>, now and whenever more text appears.
 */
function translateAll() {
  const isKept = (text) =>
    !text.data.trim() ||
    !text.parentElement.translate ||
    text.parentElement.closest("font, code, textarea, option, svg");
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((it) => !isKept(it))) {
      if (!text.isConnected) continue;
      let words = text.data;
      for (let next; (next = text.nextSibling) instanceof Text; next.remove()) words += next.data;
      const font = document.createElement("font");
      font.appendChild(document.createElement("font")).append(`译${words}`);
      text.parentNode.replaceChild(font, text);
    }
  }
  translate();
  new MutationObserver(() => setTimeout(translate)).observe(document.body, { childList: true, subtree: true });
}

async function translate(page) {
  const session = await page.context().newCDPSession(page);
  const { frameTree } = await session.send("Page.getFrameTree");
  const { executionContextId } = await session.send("Page.createIsolatedWorld", { frameId: frameTree.frame.id });
  await session.send("Runtime.evaluate", { expression: `(${translateAll})()`, contextId: executionContextId });
  await assertShows(page.getByRole("navigation", { name: "Views" }), "译Lessons");
}

const translatedCode = (page) => page.locator(":is(samp, pre, code-editor, .diff .cell) font").allInnerTexts();

browserTest("a translated page follows each edit, and its code stays as it is", async ({ page, open }) => {
  await open();
  await translate(page);
  assert.deepEqual(await translatedCode(page), []);
  const verdict = result(page).locator(".verdict");
  for (let round = 0; round < 2; round++) {
    await setText(page, "Patch", "spec: {replicas: -1}");
    await assertShows(verdict, "422");
    assert.doesNotMatch(await verdict.innerText(), /200/);
    assert.deepEqual(await translatedCode(page), []);
    await setText(page, "Patch", 'spec: {replicas: "2"}');
    await page.locator("button.fix").click();
    await assertShows(verdict, "200 OK");
    assert.doesNotMatch(await verdict.innerText(), /4\d\d/);
  }
});

browserTest("a translated page shows what an untranslated one does, step for step", async ({ page, open }) => {
  async function play() {
    const shown = [];
    for (const name of ["Previous step", "Previous step", "Previous step", "Next step"]) {
      await page.getByRole("button", { name }).click();
      await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 50))));
      shown.push((await page.getByRole("main").textContent()).replaceAll("译", ""));
    }
    return shown;
  }
  await open({ view: "delete", workloads: 1 });
  const plain = await play();
  assert.equal(new Set(plain).size, 3);
  await open({ view: "delete", workloads: 1 });
  await translate(page);
  assert.deepEqual(await play(), plain);
  assert.deepEqual(await translatedCode(page), []);
});
