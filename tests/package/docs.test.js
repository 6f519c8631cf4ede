// Runs the docs' JavaScript and terminal examples. `cargo test` runs their Rust, and tests/browser/docs.test.js their links and embeds.
import { load } from "js-yaml";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { anchorOf } from "../../scripts/lib/manual.js";
import { inProject } from "../../scripts/lib/process.js";
import { blocks, pages } from "./examples.js";
import { workplace } from "./terminal.js";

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

/** In what an example prints, `…` stands for anything. */
const patternOf = (printed) =>
  new RegExp(
    printed
      .trim()
      .split(/\s*…\s*/)
      .map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"))
      .join("[^]*"),
  );

const transcripts = blocks.filter(({ language, code }) => language === "console" && /^\$ .*\bkubedry /m.test(code));

test("the docs have terminal examples to run", () => {
  assert.ok(transcripts.length >= 6);
});

for (const { place, code } of transcripts) {
  test(`the commands at ${place} print what is shown`, (t) => {
    const { shell } = workplace(t);
    for (const exchange of code.split(/^\$ /m).slice(1)) {
      const [command] = exchange.match(/^.*<<'EOF'.*\n[^]*?^EOF\n|^(.*\\\n)*.*\n/m);
      const { stdout } = shell(`exec 2>&1\n${command}`);
      const shown = exchange.slice(command.length);
      if (shown) assert.match(stdout, patternOf(shown));
      else assert.equal(stdout, "");
    }
  });
}

test("the CI recipe passes a clean change, and stops one that loses a container", (t) => {
  const recipe = blocks.find(({ place, language }) => place.startsWith("docs/terminal.md") && language === "yaml");
  const { run } = load(recipe.code).jobs.kubedry.steps.at(-1);
  const check = (type) => {
    const patch = '{"spec":{"template":{"spec":{"containers":[{"name":"app","image":"nginx:1.29"}]}}}}';
    const { shell } = workplace(t, { "deploy.sh": `kubectl patch deploy web -n shop --type ${type} -p '${patch}'` });
    return shell(`npx() { "$@"; }; mkdir live; cp web-deployment.yaml live\n${run}`, { GITHUB_ACTIONS: "true" });
  };
  assert.equal(check("strategic").status, 0);
  const { status, stdout } = check("merge");
  assert.equal(status, 1);
  assert.match(stdout, /^::warning file=deploy\.sh,line=1,title=list-replaced::/m);
});

test("links between the docs lead to files and headings", () => {
  for (const { name, text } of pages) {
    for (const [, target, anchor] of text.matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const file = target ? inProject(name, "..", target) : inProject(name);
      assert.ok(existsSync(file), `${name} links to ${target}`);
      const headings = readFileSync(file, "utf8").match(/(?<=^#+ ).*/gm) ?? [];
      assert.ok(!anchor || headings.map(anchorOf).includes(anchor), `${name} links to ${target}#${anchor}`);
    }
  }
});
