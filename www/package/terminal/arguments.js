// Takes kubedry's own flags out of a command line. All the rest is kubectl's, and goes on untouched.
import { parseArgs } from "node:util";

/** From the mildest. */
export const SEVERITIES = ["note", "warning", "error"];

/**
 * @typedef {object} Call
 * @property {"serve" | "help" | "version" | "kubectl" | "run" | "why"} job
 * @property {string[]} words the job's own arguments
 * @property {string[]} objects
 * @property {string[]} ignore
 * @property {string[]} brokenImages
 * @property {string} [failOn]
 * @property {string} [site]
 * @property {boolean} json
 * @property {boolean} link
 */

const VALUED = ["--objects", "--ignore", "--fail-on", "--broken-image", "--site"];
const SWITCHES = ["--json", "--link", "--help", "-h", "--version"];

/** @param {string[]} args */
function separate(args) {
  /** @type {Record<string, string[]>} */
  const own = Object.fromEntries([...VALUED, ...SWITCHES].map((flag) => [flag, []]));
  const [rest, words] = [[...args], /** @type {string[]} */ ([])];
  for (let word; (word = rest.shift()) !== undefined;) {
    const [, flag = word, joined] = word.match(/^(--[\w-]+)=(.*)$/s) ?? [];
    if (word === "--") words.push(word, ...rest.splice(0));
    else if (SWITCHES.includes(word)) own[word].push(word);
    else if (!VALUED.includes(flag)) words.push(word);
    else {
      const value = joined ?? rest.shift();
      if (!value || (joined === undefined && value.startsWith("--"))) throw new Error(`${flag} needs a value.`);
      own[flag].push(value);
    }
  }
  return { own, words };
}

/**
 * @param {Record<string, string[]>} own
 * @param {string[]} words
 * @returns {[Call["job"], string[]]}
 */
function jobOf(own, words) {
  const [first = "", ...others] = words;
  if (first === "help") return ["help", others];
  if (own["--help"].length + own["-h"].length > 0) return ["help", words];
  if (own["--version"].length > 0 || words.join() === "-v") return ["version", []];
  if (first === "run" || first === "why") return [first, others];
  if (first && !/^(--port|-p)/.test(first)) return ["kubectl", first === "kubectl" ? others : words];
  if (Object.values(own).flat().length === 0) return ["serve", words];
  throw new Error("Name a command, as in `kubedry get pods --objects live.yaml`. `kubedry --help` lists them.");
}

/**
 * @param {string[]} args
 * @returns {Call}
 */
export function readArguments(args) {
  const { own, words: all } = separate(args);
  const [job, words] = jobOf(own, all);
  const failOn = own["--fail-on"].at(-1);
  if (failOn && !SEVERITIES.includes(failOn)) {
    throw new Error(`--fail-on takes ${SEVERITIES.join(", ")}, not "${failOn}".`);
  }
  return {
    job,
    words,
    failOn,
    objects: own["--objects"],
    ignore: own["--ignore"].flatMap((rules) => rules.split(",")),
    brokenImages: own["--broken-image"],
    site: own["--site"].at(-1),
    json: own["--json"].length > 0,
    link: own["--link"].length > 0,
  };
}

/**
 * The line that a shell would split into these words again.
 * @param {string[]} words
 */
export const commandLine = (words) =>
  words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");

/**
 * The arguments of `why`.
 * @param {string[]} args
 * @returns {[kind: string, name: string, namespace: string | undefined]}
 */
export function objectNamedBy(args) {
  const options = /** @type {const} */ ({ namespace: { type: "string", short: "n" } });
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const parts = positionals.flatMap((word) => word.split("/"));
  if (parts.length !== 2) throw new Error("`why` takes a kind and a name, as in `kubedry why namespace pay`.");
  return [parts[0], parts[1], values.namespace];
}
