// The further wasm files of a release build: see src/ui/lazy.rs and src/ui/rules.rs.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../../scripts/lib/process.js";
import { assertShows, browserTest, eventually, setText, textOf } from "./harness.js";

const LAZY = "**/lazy-*.wasm";
const isSplit = readdirSync(inProject("dist/assets")).some((name) => name.startsWith("lazy-"));
const splitTest = isSplit ? browserTest : (name) => test.skip(`${name} (a debug build is one file)`);

const goTo = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();
const graph = (page) => page.getByRole("region", { name: "Graph" });

splitTest("another view is fetched once, with a loading state, and loses nothing", async ({ page, context, open }) => {
  await context.addInitScript(() => Object.defineProperty(window, "localStorage", { value: null }));
  const held = [];
  await context.route(LAZY, (route) => held.push(route));
  await open();
  await setText(page, "Patch", "my: draft");
  assert.equal(held.length, 0);

  await goTo(page, "Delete");
  await assertShows(page.getByRole("main"), "Loading…");
  await page.goBack();
  assert.equal(await textOf(page, "Patch"), "my: draft");
  await goTo(page, "Delete");
  await held[0].continue();
  await assertShows(graph(page), "Deployment");

  await goTo(page, "Lessons");
  await assertShows(page.getByRole("main"), "Common mistakes");
  await goTo(page, /^Patch$/);
  assert.equal(await textOf(page, "Patch"), "my: draft");
  assert.equal(held.length, 1);
});

splitTest(
  "a failed fetch gives a message, and can be tried again",
  { expectedErrors: /503/ },
  async ({ page, context, open }) => {
    await context.route(LAZY, (route) => route.fulfill({ status: 503 }), { times: 1 });
    await open({ view: "delete" });
    await assertShows(page.getByRole("alert"), "could not be loaded");
    await page.getByRole("button", { name: "Try again" }).click();
    await assertShows(graph(page), "Deployment");
  },
);

splitTest("a host that does not know the wasm content type will do", async ({ page, context, open }) => {
  await context.route("**/*.wasm", async (route) =>
    route.fulfill({ response: await route.fetch(), contentType: "application/octet-stream" }),
  );
  await open({ view: "delete" });
  await assertShows(graph(page), "Deployment");
});

const RULED = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties: {size: {type: integer}}
            x-kubernetes-validations: [{rule: self.size >= oldSelf.size, message: size may only grow}]
`;
const WIDGET = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nspec: {size: 2}\n";
const SHRINKING = { view: "patch", type: "merge", schema: RULED, document: WIDGET, patch: "spec: {size: 1}" };
/** Each loop is two levels of the 64 that a rule may have. */
const DEEPEST_LOOPS = 30;
const RULES = "**/rules-*.wasm";

splitTest("a verdict is amber until the code for rules has come", async ({ page, context, open }) => {
  const held = [];
  await context.route(RULES, (route) => held.push(route));
  await open({ ...SHRINKING, schema: RULED.replace(/.*x-kubernetes-validations.*/, "") });
  await assertShows(page.locator(".badge.good"), "200 OK");
  assert.equal(held.length, 0);

  await open(SHRINKING);
  await eventually(() => assert.equal(held.length, 1));
  await assertShows(page.locator(".verdict"), "Accepted as far as kubedry checks");
  await held[0].continue();
  await assertShows(page.getByRole("region", { name: "Result" }), /422[^]*size may only grow/);
});

splitTest("it stays amber if that code cannot come", { expectedErrors: /503/ }, async ({ page, context, open }) => {
  await context.route(RULES, (route) => route.fulfill({ status: 503 }));
  await Promise.all([page.waitForResponse(RULES), open(SHRINKING)]);
  await setText(page, "Patch", "spec: {size: 0}");
  await assertShows(page.getByRole("region", { name: "Result" }), /as far as kubedry checks[^]*size: 0/);
});

for (const [where, padding] of [
  ["the page", ""],
  ["the worker", `# ${"x".repeat(99)}\n`.repeat(1100)],
]) {
  browserTest(`${where} runs a schema's rules, in every view`, async ({ page, open }) => {
    const document = WIDGET + padding;
    const command = `kubectl patch widget w --type=merge -p '{"spec":{"size":1}}'`;
    for (const link of [
      { ...SHRINKING, document },
      { view: "writers", type: "merge", schema: RULED, document, a: "spec: {size: 1}", b: "spec: {size: 3}" },
      { view: "delete", objects: `${RULED}---\n${document}`, command },
    ]) {
      await open(link);
      await assertShows(page.getByRole("main"), /Invalid value.*size may only grow/);
    }
  });

  browserTest(`${where} has the stack for the deepest rule that is run`, async ({ page, open }) => {
    const rule = `${"[1].all(a, ".repeat(DEEPEST_LOOPS)}self.size >= oldSelf.size${")".repeat(DEEPEST_LOOPS)}`;
    const schema = RULED.replace("self.size >= oldSelf.size", JSON.stringify(rule));
    await open({ ...SHRINKING, document: WIDGET + padding, schema });
    await assertShows(page.getByRole("region", { name: "Result" }), /Invalid value.*size may only grow/);
  });
}
