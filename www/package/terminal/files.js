// Reads the files that a command names.
import { createReadStream, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { Refusal } from "../arguments.js";
import { withEngine } from "../engine.js";

export const STDIN = "-";
const MAX_BYTES = 32 * 1024 * 1024;
/** Of a folder, kubectl reads only these. */
const MANIFEST = /\.(ya?ml|json)$/;

/** @param {string} name */
export const shownName = (name) => (name === STDIN ? "STDIN" : name);

let isStdinRead = false;

/** @param {string} name */
async function bytesOf(name) {
  if (name === STDIN && isStdinRead) throw new Error("It is named twice, and can be read only once.");
  isStdinRead ||= name === STDIN;
  const chunks = [];
  let size = 0;
  // As a stream, since a pipe or a device has no size to ask for.
  for await (const chunk of name === STDIN ? process.stdin : createReadStream(name, { highWaterMark: 1 << 20 })) {
    if ((size += chunk.length) > MAX_BYTES) throw new Error("It is over the limit of 32 MB.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/**
 * @template Result
 * @param {string} name
 * @param {() => Result | Promise<Result>} read
 */
async function naming(name, read) {
  try {
    return await read();
  } catch (error) {
    const { errno = 0, message } = /** @type {NodeJS.ErrnoException} */ (error);
    throw new Refusal({ input: shownName(name), message: getSystemErrorMap().get(errno)?.[1] ?? message });
  }
}

/** @param {string} name */
export async function readText(name) {
  const bytes = await naming(name, () => bytesOf(name));
  return withEngine((engine) => engine.decode(bytes));
}

/**
 * The name and text of a file, or of each manifest in a folder.
 * @param {string} name
 * @param {boolean} recursive
 * @returns {Promise<[string, string][]>}
 */
export async function readTexts(name, recursive) {
  if (name === STDIN || !(await naming(name, () => statSync(name).isDirectory())))
    return [[name, await readText(name)]];
  const entries = await naming(name, () => readdirSync(name, { recursive, encoding: "utf8" }));
  const manifests = entries.filter((entry) => MANIFEST.test(entry)).sort();
  if (manifests.length === 0) throw new Refusal({ input: name, message: "It holds no .yaml, .yml or .json file." });
  /** @type {[string, string][]} */
  const texts = [];
  for (const entry of manifests) {
    texts.push([`${name.replace(/[\\/]+$/, "")}/${entry.replaceAll(sep, "/")}`, await readText(join(name, entry))]);
  }
  return texts;
}

/**
 * Several files as one text, and the way from a line of that text back to its file.
 * @param {[string, string][]} files
 */
export function joined(files) {
  const counts = files.map(([, text]) => text.split("\n").length + 1);
  /** @param {number} line */
  const locate = (line) => {
    let index = 0;
    while (index < files.length - 1 && line > counts[index]) line -= counts[index++];
    return { input: shownName(files[index][0]), line };
  };
  return { text: files.map(([, text]) => text).join("\n---\n"), locate };
}
