// live.js, on pages of another origin and in the manual.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { brotliCompressSync } from "node:zlib";
import { LIVE_PAGES } from "../../scripts/lib/manual.js";
import { inProject } from "../../scripts/lib/process.js";
import { scriptIn } from "../../www/live/commands.js";
import { serve } from "../../www/package/server.js";
import { assertAccessible, assertFitsWidth, assertShows, browserTest, eventually, site } from "./harness.js";

const LIVE_SCRIPT = `${site.url}live.js`;
const button = (within, name) => within.getByRole("button", { name, exact: true });
const panels = (page) => page.locator("kubedry-live");
const outputs = (page) => panels(page).locator("[role=status] > pre");

const pageWith = (content) =>
  `<!doctype html><html lang="en"><title>Docs</title><link rel="icon" href="data:,">
  <script src="${LIVE_SCRIPT}" defer></script><main><h1>Docs</h1>${content}</main>`;

/** A test on a site that a real generator builds from a folder of tests/sites. */
function generatorTest(name, program, argumentsFor, body) {
  const skip =
    spawnSync(program, ["--version"]).error && `${program} is not installed: see tests/sites/requirements.txt`;
  if (skip) return test(name, { skip }, () => {});
  // The generated sites have no icon.
  browserTest(name, { expectedErrors: /404/ }, async ({ page, allow, t }) => {
    const folder = mkdtempSync(join(tmpdir(), "kubedry-site-"));
    const { url, close } = await serve(folder);
    t.after(() => close().then(() => rmSync(folder, { recursive: true })));
    const env = { ...process.env, LIVE_SCRIPT, SITE_URL: url };
    await promisify(execFile)(program, argumentsFor(folder), { env, cwd: inProject("tests/sites") });
    allow(url);
    await page.goto(url, { waitUntil: "networkidle" });
    await body(page);
  });
}

test("live.js is under 10 kB with brotli", () => {
  assert.ok(brotliCompressSync(readFileSync(inProject("dist/live.js"))).length < 10_000);
});

test("a command after a prompt goes on for as long as a shell would ask for more", () => {
  const commands = [
    "kubectl get pods \\\n  -o name",
    "kubectl patch cm a -p '{\n}' # it's a patch",
    "kubectl apply -f - <<'EOF'\nnote: it's $ 5\nEOF",
    "for name in a b; do\n  kubectl get cm $name\ndone",
    "kubectl get pods |\n  grep web",
  ];
  assert.equal(scriptIn(commands.map((command) => `$ ${command}\nit's output\n`).join("")), commands.join("\n"));
});

browserTest("blocks share one cluster, and can be edited and started over", async ({ page, context, host }) => {
  const requested = [];
  context.on("request", (request) => requested.push(request.url()));
  const content = `
    <script type="text/kubedry">
      kubectl create namespace shop
    </script>
    <pre data-file="a.yaml">{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {mode: "&lt;b>fast"}}</pre>
    <pre>kubectl create -n shop -f https://example.org/a.yaml</pre>
    <pre data-kubedry="skip">kubectl delete namespace shop</pre>
    <pre>$ kubectl get -n shop cm a -o jsonpath={.data.mode}\nfast</pre>`;
  const url = await host({ "index.html": pageWith(content) });
  await page.goto(url, { waitUntil: "networkidle" });
  assert.deepEqual(requested, [url, LIVE_SCRIPT]);
  assert.equal(await button(page, "Run").count(), 2);

  await button(page, "Run").last().click();
  await assertShows(outputs(page).last(), "<b>fast");
  await assertShows(outputs(page).first(), "configmap/a created");
  await page.getByText("What changed").click();
  await assertShows(page.locator("details[open]"), "+kind: ConfigMap");
  await assertAccessible(page);

  await button(page, "Edit a.yaml").click();
  await page.getByRole("textbox").fill("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {mode: slow}}");
  await button(page, "Run").first().click();
  await assertShows(outputs(page).last(), "slow");
  await button(panels(page).last(), "Edit").click();
  await page.getByRole("textbox", { name: "Commands" }).fill("kubectl get cm missing");
  await page.keyboard.press("Control+Enter");
  await assertShows(outputs(page).last(), 'configmaps "missing" not found');
  const link = await page.getByRole("link", { name: "Playground" }).first().getAttribute("href");

  await button(page, "Start over").first().click();
  assert.equal(await outputs(page).count(), 0);
  await button(page, "Run").last().click();
  await assertShows(outputs(page).last(), "<b>fast");
  assert.equal(page.workers().length, 1);

  await page.goto(link);
  await assertShows(page.locator("#app"), "configmap/a created");
});

browserTest("blocks that write files, set variables or open an editor prepare later ones", async ({ page, host }) => {
  const content = `
    <pre>echo mode=fast > a.env</pre>
    <pre><code class="language-bash">NAME=a</code></pre>
    <pre>NAME=printed</pre>
    <pre>kubectl create cm $NAME --from-env-file=a.env\nvi claim.yaml</pre>
    <pre>apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}</pre>
    <pre>kubectl create -f claim.yaml\nkubectl delete pvc data</pre>`;
  await page.goto(await host({ "index.html": pageWith(content) }));
  assert.equal(await button(page, "Run").count(), 4);
  await button(page, "Run").last().click();
  await assertShows(outputs(page).nth(2), "configmap/a created");
  await assertShows(outputs(page).last(), "persistentvolumeclaim/data created");
  await assertShows(panels(page).last().locator("summary").first(), "The disk is deleted");
});

for (const blocked of ["**/live.html", "**/live-worker-*.js", "**/*.wasm"]) {
  browserTest(`without ${blocked} the page is as it was`, { expectedErrors: /./ }, async ({ page, context, host }) => {
    await context.route(blocked, (route) => route.abort());
    const content = "<pre>kubectl get pods</pre>";
    await page.goto(await host({ "index.html": pageWith(content) }));
    await button(page, "Run").hover();
    await eventually(async () => assert.equal(await page.locator("main").innerHTML(), `<h1>Docs</h1>${content}`));
    assert.equal(await page.locator("iframe").count(), 0);
  });
}

generatorTest(
  "MkDocs Material gets a new cluster for each page, with no reload",
  "mkdocs",
  (folder) => ["build", "--quiet", "--config-file", "mkdocs/mkdocs.yml", "--site-dir", folder],
  async (page) => {
    assert.equal(await button(page, "Run").count(), 2);
    await button(page, "Run").last().click();
    await assertShows(outputs(page).last(), "mode=fast");
    const [worker] = page.workers();

    await page.getByRole("link", { name: "the workers" }).click();
    await eventually(async () => assert.equal(await button(page, "Run").count(), 1));
    await button(page, "Run").click();
    await assertShows(outputs(page), /"settings" not found[^]*pod "worker-.*" deleted/);
    assert.deepEqual(page.workers(), [worker]);
  },
);

generatorTest(
  "Sphinx's captions, and the sentence above a block, name files",
  "sphinx-build",
  (folder) => ["--quiet", "sphinx", folder],
  async (page) => {
    await button(page, "Run").last().click();
    await assertShows(outputs(page).last(), "mode=slow");
  },
);

for (const file of LIVE_PAGES) {
  browserTest(`${file} runs in the manual, and prints what it shows`, { width: 390 }, async ({ page }) => {
    await page.goto(`${site.url}manual/index.html`);
    await page.locator(`main a[href="${basename(file, ".md")}.html"]`).click();
    await button(page, "Run").last().click();
    await outputs(page).first().waitFor();
    const transcripts = await page.locator("pre:has(+ kubedry-live) > code").allInnerTexts();
    const printed = await outputs(page).allInnerTexts();
    assert.ok(printed.length >= 4);
    assert.equal(printed.length, transcripts.length);
    for (const [index, transcript] of transcripts.entries()) {
      const commands = scriptIn(transcript).split("\n");
      const shown = transcript.split("\n").filter((line) => !commands.includes(line.replace(/^\$ /, "")));
      for (const line of shown) assert.ok(line === "…" || printed[index].includes(line), `${line}\n${printed[index]}`);
    }
    await assertFitsWidth(page);
    await assertAccessible(page);
  });
}
