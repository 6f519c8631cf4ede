// Reads a <kube-dry>'s attributes and text into the parameters of a link.
import { PARAMETERS } from "../package/link-parameters.js";

const ATTRIBUTES = PARAMETERS.filter(({ isAttribute }) => isAttribute);

/** Every attribute that `fragmentOf` reads. */
export const EXAMPLE_ATTRIBUTES = [...ATTRIBUTES.map(({ name }) => name), "lesson", "link"];

/**
 * What each view takes its blocks for, in order.
 * @type {Record<string, string[] | undefined>}
 */
const BLOCK_NAMES = {
  patch: ["document", "patch", "schema"],
  create: ["original", "modified", "schema"],
  writers: ["document", "a", "b", "schema"],
  delete: ["objects"],
};

/**
 * Highlighters put line numbers and copy buttons in and around their blocks.
 * @param {Element} element
 */
const isDecoration = (element) =>
  element.matches("button, .linenos, .lnt, .ln") || getComputedStyle(element).userSelect === "none";

/**
 * @param {Node} node
 * @returns {string}
 */
function textIn(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || isDecoration(node)) return "";
  return node instanceof HTMLBRElement ? "\n" : [...node.childNodes].map(textIn).join("");
}

/**
 * Takes away the indentation that the text has from the page's source.
 * @param {string} text
 */
function dedent(text) {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  const least = indents.reduce((a, b) => Math.min(a, b), Infinity);
  return lines.map((line) => `${line.slice(least)}\n`).join("");
}

/**
 * Text without blocks is cut where its commands start, or else at its last `---` line.
 * @param {string} text
 * @param {string} view
 */
function cutInTwo(text, view) {
  const parts = text.match(view === "delete" ? /^(.*?\n)((?:\$ )?kubectl .*)$/s : /^(.*\n)--- *\n(.*)$/s);
  return parts ? parts.slice(1) : [text];
}

/**
 * @param {Element} element
 * @param {string} view
 * @returns {{ name?: string, text: string }[]}
 */
function blocksIn(element, view) {
  const blocks = [...element.querySelectorAll("pre")].filter((pre) => !pre.closest(".linenos") && textIn(pre).trim());
  if (blocks.length > 0) return blocks.map((pre) => ({ name: pre.dataset.name, text: dedent(textIn(pre)) }));
  const text = textIn(element);
  return text.trim() ? cutInTwo(dedent(text), view).map((text) => ({ text })) : [];
}

/**
 * One command a line, unless a backslash or an open quote carries it on. Comments and prompts are dropped.
 * @param {string} text
 */
function commandsIn(text) {
  const lines = text.match(/^[ \t]*#.*|(?:\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"|.)+/gm) ?? [];
  return lines.map((line) => line.trim().replace(/^\$ /, "")).filter((line) => line && !line.startsWith("#"));
}

/** Its lines depend on one another, so it stays whole: it has a here-document, a variable or `set`. */
const isScript = (/** @type {string} */ text) => /<<|^\s*(?:set |export |\w+=)/m.test(text);

/**
 * @param {Element} element
 * @param {URLSearchParams} params
 */
function addBlocks(element, params) {
  const view = params.get("view") ?? "patch";
  // A lesson is one block, whatever `---` lines or commands it holds.
  const lesson = element.hasAttribute("lesson") && (element.querySelector("pre") ?? element);
  const blocks = lesson ? [{ name: "source", text: dedent(textIn(lesson)) }] : blocksIn(element, view);
  const unused = (BLOCK_NAMES[view] ?? []).filter((name) => !blocks.some((block) => block.name === name));
  for (const block of blocks) {
    const name = block.name ?? unused.shift() ?? "command";
    if (name !== "command" || isScript(block.text)) params.append(name, block.text);
    else for (const command of commandsIn(block.text)) params.append(name, command);
  }
}

/**
 * @param {Element} element
 * @param {import("./messages.js").Theme} theme
 * @returns {string} what follows the `#` in the frame's address
 */
export function fragmentOf(element, theme) {
  const params = new URLSearchParams();
  for (const { name, takes } of ATTRIBUTES) {
    const value = element.getAttribute(name);
    if (value === null) continue;
    // A switch is on when it is there at all, as in HTML, unless its value says otherwise.
    if (takes === "switch") params.set(name, ["false", "0"].includes(value) ? "0" : "1");
    else if (takes === "texts") for (const word of value.match(/[^\s,]+/g) ?? []) params.append(name, word);
    else if (value) params.set(name, value);
  }
  // Only the link's fragment is used: the frame always comes from the site that served this script.
  const linked = element
    .getAttribute("link")
    ?.trim()
    .replace(/^[^#]*#/, "");
  if (!linked && !params.has("example")) addBlocks(element, params);
  params.set("embed", "1");
  params.set("theme", theme);
  return linked ? `${linked}&${params}` : `${params}`;
}
