// Runs the `kubedry` command in a folder of its own: the npm package's, or the native one that KUBEDRY_COMMAND names.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { inProject } from "../../scripts/lib/process.js";

/** It holds the samples and `files`. `shell` runs a line there, with the command on PATH. */
export function workplace(t, files = {}) {
  const home = mkdtempSync(join(tmpdir(), "kubedry-terminal-"));
  t.after(() => rmSync(home, { recursive: true }));
  const [folder, bin] = [join(home, "work"), join(home, "bin")];
  cpSync(inProject("tests/samples"), folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  mkdirSync(bin);
  symlinkSync(process.env.KUBEDRY_COMMAND ?? inProject("www/package/cli.js"), join(bin, "kubedry"));
  const PATH = [bin, dirname(process.execPath), process.env.PATH].join(delimiter);
  const shell = (line, env) =>
    spawnSync("bash", ["--norc", "-c", line], {
      cwd: folder,
      env: { PATH, ...env },
      encoding: "utf8",
      maxBuffer: 64e6,
      timeout: 120_000,
    });
  return { folder, shell };
}

export function assertEnds({ status, stdout, stderr }, wanted, pattern) {
  assert.equal(status, wanted, stdout + stderr);
  assert.match(stdout + stderr, pattern);
}

export const lesson = (name) => readFileSync(inProject("www/lessons/objects", name), "utf8");
export const configMap = (name, rest = "") => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;
