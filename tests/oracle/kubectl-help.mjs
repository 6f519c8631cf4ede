#!/usr/bin/env node
// Writes src/kubectl/help.rs from kubectl's own help: kubectl-help.mjs DIR > src/kubectl/help.rs
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

const VERBS_FOLDER = join(import.meta.dirname, "../../src/kubectl/verbs");
/** The name in each verb's record. */
const MODELLED = readdirSync(VERBS_FOLDER, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".rs"))
  .flatMap((file) => readFileSync(join(VERBS_FOLDER, file), "utf8").match(/(?<=Command \{\s+name: ")[^"]+/g) ?? [])
  .sort();
const PARENTS = ["", "apply", "config", "create", "create secret", "create service", "rollout", "set"];
/** Help does not tell which flags may stand alone, or what they then mean. */
const ALONE = { cascade: "background", "dry-run": "client", validate: "strict" };
/** Help leaves out the flags that are deprecated. Each has the commands that take it. */
const DEPRECATED = {
  "record!": /^(annotate|apply|autoscale|create|edit|expose|label|patch|run|scale|set (image|resources|se(l|rv)\w+))$/,
  "cpu-percent#": /^autoscale$/,
};

/** @param {string[]} words */
const kubectl = (...words) => execFileSync(join(process.argv[2], "kubectl"), words, { encoding: "utf8" });
/** @param {string} command */
const help = (command) => kubectl(...command.split(" ").filter(Boolean), "--help");

/** @param {string} text */
function flags(text) {
  return [...text.matchAll(/^ {4}(?:-(\w), )?--([\w-]+)=(.*):$/gm)].map(([, short, name, byDefault]) => {
    const marks = [
      [name in ALONE, `=${ALONE[name]}`],
      [/^(true|false)$/.test(byDefault), "!"],
      [/^-?\d+$/.test(byDefault), "#"],
      [/^(\d+[hms])+$/.test(byDefault), "~"],
    ];
    return `${short ? `${short},` : ""}${name}${marks.find(([holds]) => holds)?.[1] ?? ""}`;
  });
}

/** @param {string} command */
const deprecatedFlags = (command) =>
  Object.entries(DEPRECATED).flatMap(([flag, commands]) => (commands.test(command) ? [flag] : []));

/** @param {string} parent */
function verbs(parent) {
  const lists = help(parent).match(/^.*Commands.*:\n( {2}.*\n)+/gm) ?? [];
  return [...lists.join("").matchAll(/^ {2}([a-z-]+) /gm)].map(([, verb]) =>
    [parent, verb].join(" ").trim().replaceAll(" ", "/"),
  );
}

/**
 * @param {string} name
 * @param {string[]} words
 */
function constant(name, words) {
  const head = `pub const ${name.toUpperCase().replaceAll(/[ -]/g, "_")}: &str = "`;
  const lines = words.join(" ").match(/\S.{0,108}(?= |$)/g) ?? [];
  if (lines.length === 0) return `${head}";\n`;
  return `${head}\\\n    ${lines.join(" \\\n    ")}";\n`;
}

const tables = [
  constant("verbs", PARENTS.flatMap(verbs)),
  constant("global", flags(kubectl("options"))),
  ...MODELLED.map((verb) => constant(verb, [...flags(help(verb)), ...deprecatedFlags(verb)])),
];
process.stdout
  .write(`//! kubectl's verbs and flags. \`tests/oracle/kubectl-help.mjs\` writes this file from kubectl's own help.
//!
//! \`f,filename\` has a short form. \`!\` marks a switch, \`#\` an integer, \`~\` a duration, and \`=x\` a flag that means \`x\`
//! when it stands alone.

${tables.join("\n")}`);
