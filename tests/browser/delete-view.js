// The parts of the Delete view, by role and name.
import assert from "node:assert/strict";
import { eventually } from "./harness.js";

export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const box = (page, name) => region(page, "Graph").getByRole("button", { name: new RegExp(`^${name},`) });
export const inspector = (page) => region(page, "Selected object");
export const tab = (page, name) => inspector(page).getByRole("radio", { name }).check();
export const assertBox = (page, name, state) =>
  eventually(async () => assert.match(await box(page, name).locator("title").textContent(), state));
export const boxPlaces = (page) =>
  page.locator(".node").evaluateAll((nodes) => nodes.map((node) => node.getAttribute("transform")));

export async function run(page, line) {
  await page.getByRole("textbox", { name: "Command" }).fill(line);
  await page.keyboard.press("Enter");
}
