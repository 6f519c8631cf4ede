// The second wasm file of a release build: see src/ui/lazy.rs.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../../scripts/lib/process.js";
import { assertShows, browserTest, setText, textOf } from "./harness.js";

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
