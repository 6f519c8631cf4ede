// Runs the docs' JavaScript. `cargo test` runs their Rust, and tests/browser/docs.test.js their links and embeds.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../../scripts/lib/process.js";
import { blocks, pages } from "./examples.js";

const programs = blocks.filter(({ language, code }) => language === "js" && code.includes('from "kubedry"'));

test("the docs have programs to run", () => {
  assert.ok(programs.length >= 4);
});

for (const { place, code } of programs) {
  test(`the program at ${place} prints what its \`// →\` comments say`, () => {
    const stated = [...code.matchAll(/\/\/ → ?(.*)/g)].map(([, line]) => line).join("\n");
    const args = ["--input-type=module", "--eval", code];
    const printed = execFileSync(process.execPath, args, { cwd: inProject(), encoding: "utf8", env: {} });
    assert.equal(printed.replace(/\n+/g, "\n").trimEnd(), stated);
  });
}

test("links between the docs lead to files", () => {
  for (const { name, text } of pages) {
    for (const [, target] of text.matchAll(/\]\(([\w./-]+)(#[\w-]+)?\)/g)) {
      assert.ok(existsSync(inProject(name, "..", target)), `${name} links to ${target}`);
    }
  }
});
