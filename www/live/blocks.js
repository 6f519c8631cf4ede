// Reads a page: its blocks of commands, its files and its hidden set-up, in their order.
import { editedFile, prepares, runsKubectl, scriptIn } from "./commands.js";

/**
 * @typedef {object} Block
 * @property {Node} node
 * @property {"commands" | "file" | "setup"} kind
 * @property {string} text
 * @property {string} [name] a file's
 */

const FILE_NAME = /^[\w./:@-]+\.\w+$/;
const MANIFEST_NAME = /^[\w./:@-]+\.(ya?ml|json)$/;
const LEFT_ALONE = '[data-kubedry="skip"], kube-dry, .linenos, .linenodiv, .gutter';
const DECORATION = "button, .linenos, .lineno, .ln, .lnt, .line-numbers-rows";
/** What site generators put a block's title in. */
const TITLE = '.filename, .caption-text, [class*="codeBlockTitle"], figcaption, a[download]';
const WRAPPER = /highlight|code|literal-block|language-/i;
const LANGUAGE = /\b(?:language|highlight)-([\w-]+)/;
const SHELL = /^(sh|bash|shell|zsh|shell-session|terminal)$/;
/** Commands or output. Sphinx calls a block with no language `default`, and Pygments calls it `text`. */
const PLAIN = /^(console|default|text|plaintext|none)$/;

/**
 * The outermost element that a generator has wrapped around this block alone.
 * @param {Element} pre
 */
export function frameOf(pre) {
  let frame = pre.closest(".highlighttable, .lntable, .rouge-table") ?? pre;
  for (let parent; (parent = frame.parentElement); frame = parent) {
    const isWrapper = parent.matches("figure, [data-file]") || WRAPPER.test(parent.className);
    const isAlone = parent.querySelectorAll("pre").length <= Math.max(1, frame.querySelectorAll("pre").length);
    if (!isWrapper || !isAlone || parent.querySelector(":scope > p")) break;
  }
  return frame;
}

/** @param {Element} pre */
function textOf(pre) {
  const copy = /** @type {Element} */ (pre.cloneNode(true));
  for (const decoration of copy.querySelectorAll(DECORATION)) decoration.remove();
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
  for (const line of copy.querySelectorAll(".ec-line")) line.append("\n");
  return (copy.textContent ?? "").replaceAll("\u00a0", " ");
}

/**
 * @param {Element} pre
 * @param {Element} frame
 */
function givenName(pre, frame) {
  const marked = pre.closest("[data-file]") ?? pre.querySelector("[data-file]");
  if (marked) return marked.getAttribute("data-file") ?? undefined;
  const titled = [frame, ...frame.querySelectorAll("div, pre, code")].map((part) => part.getAttribute("title"));
  const titles = [frame.querySelector(TITLE)?.textContent?.trim(), ...titled];
  return titles.find((title) => FILE_NAME.test(title ?? "")) ?? undefined;
}

/**
 * The name in a first line such as `# web.yaml`, or in the sentence above.
 * @param {string} text
 * @param {Element} frame
 */
function impliedName(text, frame) {
  const above = frame.previousElementSibling;
  const mentioned = above && !above.querySelector("pre") && !above.matches("pre") ? above.querySelectorAll("code") : [];
  const names = [...mentioned].map((code) => code.textContent?.trim());
  return [...names, text.match(/^# *(\S+)/)?.[1]].findLast((name) => MANIFEST_NAME.test(name ?? ""));
}

/**
 * @param {Element} pre
 * @param {Block | undefined} above
 * @returns {Block | undefined}
 */
function blockOf(pre, above) {
  const frame = frameOf(pre);
  const text = textOf(pre);
  const script = scriptIn(text);
  const classes = [frame, ...frame.querySelectorAll("div, pre, code")].map((part) => part.className).join(" ");
  const language = classes.match(LANGUAGE)?.[1] ?? "none";
  const isManifest = /^\s*apiVersion:/.test(text);
  const mayBeShell = !isManifest && (SHELL.test(language) || PLAIN.test(language));
  const isMarkedAsShell = SHELL.test(language) || /^\s*\$ /m.test(text);
  const isCommands = mayBeShell && (runsKubectl(script) || prepares(script, isMarkedAsShell));
  const edited = isManifest && above?.kind === "commands" ? editedFile(above.text) : undefined;
  const name = givenName(pre, frame) ?? (isCommands ? undefined : (impliedName(text, frame) ?? edited));
  if (name) return { node: pre, kind: "file", text, name };
  return isCommands ? { node: pre, kind: "commands", text: script } : undefined;
}

/**
 * Without the indentation of the HTML around it, which would keep a here-document from ending.
 * @param {Node} node
 * @param {string} text
 * @returns {Block}
 */
function setupOf(node, text) {
  const indent = text.match(/^\s*\n([ \t]*)/)?.[1] ?? "";
  return { node, kind: "setup", text: text.replaceAll(`\n${indent}`, "\n").trim() };
}

export function readBlocks() {
  /** @type {Block[]} */
  const blocks = [];
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_COMMENT);
  let skipsNext = false;
  for (let node; (node = walker.nextNode());) {
    if (node instanceof Comment) {
      const words = node.data.match(/^\s*kubedry([:\s].*)/s)?.[1];
      if (words?.startsWith(":")) skipsNext ||= /^:\s*skip\s*$/.test(words);
      else if (words) blocks.push(setupOf(node, words));
    } else if (node instanceof HTMLScriptElement && node.type === "text/kubedry") {
      blocks.push(setupOf(node, node.text));
    } else if (node instanceof HTMLPreElement && !/^[\d\s]*$/.test(node.textContent ?? "")) {
      const isLeftAlone = skipsNext || node.closest(LEFT_ALONE) || node.querySelector('[data-kubedry="skip"]');
      const block = isLeftAlone ? undefined : blockOf(node, blocks.at(-1));
      if (block) blocks.push(block);
      skipsNext = false;
    }
  }
  return blocks;
}
