// What kubectl makes of a text: of a manifest (`text`), or of a patch (`patchText`).
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pool } from "../lib.mjs";

const BATCH = 250;
const LOCAL = ["patch", "--local", "-o", "json"];
const widget = (name) => JSON.stringify({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name } });

/** The text was read, but is no object. That is a matter for the engines, not for the reader. */
const isPastReading = (error) => /Object '\w+' is missing|unexpected GroupVersion|into Go struct field/.test(error);

/** One kubectl reads a folder of cases. A marker object after each case tells whose output is whose. */
async function manifests({ kubectl }, cases) {
  const folder = mkdtempSync(join(tmpdir(), "kubedry-reading-"));
  const fileOf = (i, part) => join(folder, `${BATCH + i}-${part}.yaml`);
  for (const [i, { text }] of cases.entries()) {
    writeFileSync(fileOf(i, "case"), text);
    writeFileSync(fileOf(i, "end"), widget("end-of-case"));
  }
  const { out, err } = await kubectl([...LOCAL, "-f", folder, "--type", "json", "-p", "[]"]);
  rmSync(folder, { recursive: true });
  const printed = JSON.parse(`[${out.replaceAll("\n}\n{", "},{")}]`);
  return cases.map((c, i) => {
    const end = printed.findIndex((object) => object.metadata?.name === "end-of-case");
    if (end < 0) throw new Error(`kubectl stopped at ${c.name}: ${err}`);
    const documents = printed.splice(0, end + 1).slice(0, -1);
    const error = err.split("\n").find((line) => line.includes(fileOf(i, "case")));
    if (!error) return { ...c, expect: { documents } };
    return isPastReading(error)
      ? undefined
      : { ...c, expect: { error: error.replace(fileOf(i, "case"), "input.yaml") } };
  });
}

async function patch({ kubectl }, c) {
  const args = [...LOCAL, "-f", "-", "--type", c.type, "-p", c.patchText];
  const { ok, out, err } = await kubectl(args, { input: widget("demo") });
  if (/goroutine /.test(err)) return undefined;
  return {
    ...c,
    expect: ok ? { result: JSON.parse(out) } : { error: err.replace(/^error: (unable to parse ".*": )?/, "") },
  };
}

/** JavaScript would round such a number, and so record an answer that kubectl did not give. */
const hasLongInteger = (c) => /(?<!\d)\d{16,19}(?!\d)/.test(c.text ?? c.patchText);

export async function reading(cluster, cases) {
  const texts = cases.filter((c) => "text" in c);
  const answers = [];
  for (let i = 0; i < texts.length; i += BATCH) answers.push(...(await manifests(cluster, texts.slice(i, i + BATCH))));
  const recorded = await pool(cases, 2, (c) => ("text" in c ? answers.shift() : patch(cluster, c)));
  return recorded.map((c) => (c && !hasLongInteger(c) ? c : undefined));
}
