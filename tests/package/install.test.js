// The package as its users get it: installed in an empty folder, from a tarball unless KUBEDRY_INSTALL_FROM says otherwise.
import { build } from "esbuild";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { captured, npm, runPackage } from "../../scripts/lib/process.js";
import { startServing } from "../../scripts/lib/serving.js";
import { assertShows, browserTest } from "../browser/harness.js";

const folder = mkdtempSync(join(tmpdir(), "kubedry-user-"));
after(() => rmSync(folder, { recursive: true }));

const withoutRust = process.env.PATH.split(delimiter).filter((entry) => !existsSync(join(entry, "cargo")));
const user = { cwd: folder, env: { ...process.env, PATH: withoutRust.join(delimiter) } };

async function install() {
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const source = process.env.KUBEDRY_INSTALL_FROM;
  if (source) return npm(["install", source], { cwd: folder });
  const tarball = await npm(["pack", "--ignore-scripts", "--silent", "--pack-destination", folder], captured);
  return npm(["install", "--offline", "--silent", join(folder, tarball.trim())], user);
}

await install();

const PROGRAM = `
import { applyPatch, Cluster, init } from "kubedry";
export const answer = init().then(() => {
  const patched = applyPatch({ document: "a: 1", patch: "b: 2", type: "merge" });
  const cluster = new Cluster("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}");
  cluster.run("kubectl delete configmap settings");
  return (patched.ok ? patched.text : patched.error.message) + cluster.objects().length;
});
`;
const ANSWER = "a: 1\nb: 2\n0";

test("it brings no other package", () => {
  const installed = readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."));
  assert.deepEqual(installed, ["kubedry"]);
});

test("the API works in Node", () => {
  const args = ["--input-type=module", "--eval", `${PROGRAM} process.stdout.write(await answer);`];
  assert.equal(execFileSync(process.execPath, args, { ...user, encoding: "utf8" }), ANSWER);
});

test("TypeScript finds the declarations", async () => {
  const file = join(folder, "program.ts");
  writeFileSync(file, `${PROGRAM}\n// @ts-expect-error\napplyPatch({ document: "", patch: "", type: "yaml" });`);
  await runPackage("typescript/bin/tsc", "--noEmit", "--strict", "--module", "nodenext", file);
});

for (const format of ["esm", "iife"]) {
  browserTest(`the API works in a page bundled as ${format}`, async ({ page, host }) => {
    const contents = `${PROGRAM} answer.then((text) => (document.querySelector("pre").textContent = text));`;
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: folder },
      bundle: true,
      format,
      write: false,
    });
    const html = '<link rel="icon" href="data:,"><pre></pre><script type="module" src="page.js"></script>';
    await page.goto(await host({ "index.html": html, "page.js": outputFiles[0].text }));
    await assertShows(page.locator("pre"), ANSWER);
  });
}

browserTest("npx kubedry serves a working playground and the embed script", async ({ page, open, allow, t }) => {
  const { url, stop } = await startServing("npx", ["--offline", "kubedry", "--port", "0"], user);
  t.after(stop);
  allow(url);
  await open(
    `${url}#${new URLSearchParams({ view: "patch", type: "merge", document: "a: 1", patch: "served: here" })}`,
  );
  await assertShows(page.getByRole("region", { name: "Result" }), "served: here");
  assert.match(await (await fetch(`${url}embed.js`)).text(), /kube-dry/);
});

test("npx kubedry answers a command", () => {
  const args = ["--offline", "kubedry", "create", "-f", "-", "--json"];
  const input = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}";
  const { steps } = JSON.parse(execFileSync("npx", args, { ...user, input, encoding: "utf8" }));
  assert.equal(steps[0].stdout, "configmap/settings created\n");
});
