import { createLink, init } from "kubedry";
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import {
  assertShows,
  browserTest,
  clipboardText,
  eventually,
  sample,
  setText,
  site,
  textbox,
  textOf,
} from "./harness.js";

await init();

const result = (page) => page.getByRole("region", { name: "Result" });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const holds = (page, name, text) => eventually(async () => assert.equal(await textOf(page, name), text));

async function copiedLink(page) {
  await assertShows(page.getByRole("dialog"), "Link copied");
  return clipboardText(page);
}

browserTest("Share restores the view exactly, in under 3,000 characters", async ({ page, open }) => {
  const patch = '[{"op":"add","path":"/spec/paused","value":true},{"op":"remove","path":"/status"}]';
  await open({ view: "patch", type: "json", mode: "local", document: sample("web-deployment.yaml"), patch });
  await button(page, "Next step").click();
  await assertShows(result(page), "Operation 1 of 2");
  const before = await result(page).innerText();
  await button(page, "Share").click();
  const link = await copiedLink(page);
  assert.ok(link.startsWith(`${site.url}#v=1&`) && link.length < 3000, `${link.length} characters`);
  await button(page, "Copy embed code").click();
  await eventually(async () => assert.match(await clipboardText(page), /<kube-dry/));
  await open(link);
  await assertShows(result(page), before);
  await holds(page, "Document", sample("web-deployment.yaml"));
});

browserTest("a Secret is not copied until the user has chosen, and can be redacted", async ({ page, open }) => {
  const document = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\ndata: {password: aHVudGVyMg==}\n";
  await open({ view: "patch", document, patch: "metadata: {labels: {a: b}}" });
  await page.evaluate(() => navigator.clipboard.writeText("untouched"));
  await button(page, "Share").click();
  await assertShows(page.getByRole("dialog"), "secrets");
  assert.equal(await clipboardText(page), "untouched");
  await button(page, "Redact and copy").click();
  await open(await copiedLink(page));
  await assertShows(result(page), "200 OK");
  assert.doesNotMatch(await textOf(page, "Document"), /aHVudGVyMg/);
});

browserTest("a long link is shortened by dropping managedFields", async ({ page, open }) => {
  const labels = Array.from({ length: 400 }, (_, i) => `          f:${(i * 2654435761).toString(36)}: {}\n`).join("");
  const document = sample("web-deployment.yaml").replace("          f:app: {}\n", labels);
  await open({ view: "patch", document, patch: "{}" });
  await button(page, "Share").click();
  await assertShows(page.getByRole("dialog"), "too long");
  await button(page, "Drop managedFields").click();
  await eventually(async () => assert.ok((await clipboardText(page)).length < 3000));
});

browserTest("a link carries a title and a note, as text", async ({ page, open }) => {
  await open();
  await button(page, "Share").click();
  await textbox(page, "Title").fill("Why <b>two</b>?");
  await textbox(page, "Note").fill("Look at `image`.");
  await button(page, "Copy link").click();
  await button(page, "Copied").waitFor();
  await open(await clipboardText(page));
  await assertShows(
    page.getByRole("region", { name: "From the link's author" }),
    /Why <b>two<\/b>\?\s+Look at image\./,
  );
  assert.equal(await page.title(), "Why <b>two</b>? · kubedry");
});

browserTest("Share says when no browser would open the link", async ({ page, open }) => {
  await open({ view: "patch", type: "merge", document: "a: 1", patch: "{}" });
  await setText(page, "Document", `a: ${randomBytes(1_700_000).toString("hex").replace(/.{80}/g, "$&\n  ")}`);
  await button(page, "Share").click();
  await assertShows(page.getByRole("dialog"), "no address above 2 MB");
  assert.equal(await button(page, "Copy link").count(), 0);
});

browserTest("a link that mail has escaped opens, and one without its texts says so", async ({ page, open }) => {
  const { link } = createLink({ type: "merge", document: "a: 1", patch: "from: mail" });
  for (const mailed of [link.replace("&", "&amp;"), link.replaceAll("=", "%3D")]) {
    await open(mailed);
    await holds(page, "Patch", "from: mail");
  }
  await open("#view=patch");
  await setText(page, "Patch", "my: draft");
  await open("#view=patch&opened=1");
  await assertShows(page.getByRole("main"), "made with the Share button");
  assert.notEqual(await textOf(page, "Patch"), "my: draft");
});

browserTest("createLink passes on the parameters of every view", async ({ page, open }) => {
  const document = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}";
  await open(createLink({ view: "writers", document, a: "data: {a: x}", b: "data: {b: z}", lock: true }).link);
  await holds(page, "B's edit", "data: {b: z}");
  await assertShows(result(page), "409");
  assert.match(createLink({ commands: Array(10_001).fill("kubectl get pods") }).error.message, /10,000/);
});

browserTest("a draft survives a reload, a link, Back and Reset", async ({ page, open }) => {
  await open();
  await setText(page, "Document", "mine: 1");
  await assertShows(result(page), "Failed");
  await page.reload();
  await holds(page, "Document", "mine: 1");
  await page.goto(`${site.url}#view=patch&type=merge&document=theirs%3A+1&patch=%7B%7D`);
  await assertShows(result(page), "theirs: 1");
  await setText(page, "Document", "theirs: 2");
  await assertShows(result(page), "theirs: 2");
  await page.reload();
  await holds(page, "Document", "theirs: 2");
  await page.goBack();
  await holds(page, "Document", "mine: 1");
  await button(page, "Reset").click();
  await assertShows(result(page), "200 OK");
  await button(page, "Undo").click();
  await holds(page, "Document", "mine: 1");
});

browserTest("a large edit survives a reload that comes before any pause", async ({ page, open }) => {
  for (const link of [{ view: "patch" }, { document: "theirs: 1" }]) {
    await open(link);
    await setText(page, "Document", `mine: 1\n# ${"x".repeat(100_000)}`);
    await page.reload();
    await assertShows(page.getByRole("textbox", { name: "Document" }), "mine: 1");
  }
});

browserTest("a stored draft of format 1 opens", async ({ page, context, open }) => {
  const draft = readFileSync(new URL("../links/draft-1.json", import.meta.url), "utf8");
  await context.addInitScript(
    (draft) => origin !== "null" && localStorage.setItem("kubedry.draft.patch", draft),
    draft,
  );
  await open();
  await assertShows(result(page), /naïve 名[^]*size: 2/);
});

browserTest("denied storage breaks nothing", async ({ page, context, open }) => {
  await context.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  await open();
  await setText(page, "Patch", "spec: {replicas: 8}");
  await assertShows(page.getByRole("main"), "will not store this text");
  await page.getByRole("link", { name: "Two writers" }).click();
  await page.getByRole("link", { name: "Patch", exact: true }).click();
  await assertShows(result(page), "replicas: 8");
});

browserTest("a bad link gets a message, and a link's content stays text", async ({ page, open }) => {
  await open("#v=99&z=AAAA");
  await assertShows(page.getByRole("main"), /newer/);
  const markup = "<img src=x onerror=alert(1)>";
  await open({ view: "patch", type: "merge", document: `a: ["${markup}"]`, patch: `a: ["<b>"]` });
  await assertShows(result(page), markup);
  assert.equal(await result(page).locator("img, b").count(), 0);
});

browserTest(
  "a slow load shows its state, and a failed one a message",
  { expectedErrors: /Failed to load/ },
  async ({ page }) => {
    const requested = new Promise((resolve) => page.route("**/*.wasm", resolve));
    await page.goto(site.url, { waitUntil: "commit" });
    await assertShows(page.getByRole("status"), "Loading");
    await (await requested).abort();
    await assertShows(page.getByRole("alert"), "could not be loaded");
  },
);

browserTest(
  "after a trap the page says so, and comes back with the text",
  { expectedErrors: /unreachable/ },
  async ({ page, open }) => {
    await open({ view: "patch", type: "merge", document: "a: 1", patch: "a: 2" });
    await setText(page, "Patch", "a: 3");
    await page.evaluate(() =>
      setTimeout(() => {
        throw new WebAssembly.RuntimeError("unreachable");
      }),
    );
    await assertShows(page.getByRole("alert"), "Your text is safe");
    await page.getByRole("textbox", { name: "Document" }).fill("a: 7");
    await button(page, "Restart with this text").click();
    await assertShows(result(page), /a: 7[^]*a: 3/);
  },
);

browserTest("a value that a script gives to a Secret is redacted, from a later note too", async ({ page, open }) => {
  const command = 'echo "Creating:"\necho -n hunter2x > pin\nkubectl create secret generic db --from-file=pin';
  await open({ view: "delete", command });
  await button(page, "Share").click();
  await button(page, "Redact and copy").click();
  await assertShows(page.getByRole("dialog"), "opens for nobody else");
  await textbox(page, "Note").fill("It is hunter2x.");
  await button(page, "Copy as Markdown").click();
  await eventually(async () => assert.match(await clipboardText(page), /It is REDACTED-1[^]*echo -n REDACTED-1 > pin/));
});
