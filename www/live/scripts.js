// Turns a page's blocks into scripts, each with the files that it can read.
import { editedFile, savingInEditor, writing } from "./commands.js";

/** @typedef {{ text: string, files: Record<string, string> }} Script */
/** @typedef {Omit<import("./blocks.js").Block, "node">} Block */

/** @param {string} path */
const lastSegment = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * Of the files with one name, the nearest above the block counts, and otherwise the first below.
 * @param {Block[]} blocks
 * @param {number} index
 */
function filesAt(blocks, index) {
  const byPrecedence = [...blocks.slice(index).reverse(), ...blocks.slice(0, index)];
  const files = new Map(byPrecedence.flatMap(({ name, text }) => (name ? [[name, text]] : [])));
  const named = [...files];
  for (const path of blocks[index].text.match(/[^\s"'=<>|;()]+/g) ?? []) {
    const isPath = path.includes("/");
    const file = named.findLast(([name]) => (isPath || name.includes("/")) && lastSegment(name) === lastSegment(path));
    if (file && !files.has(path)) files.set(path, file[1]);
  }
  return Object.fromEntries(files);
}

/**
 * @param {Block[]} blocks
 * @returns {Script[]} one for each block that is no file
 */
export function scriptsOf(blocks) {
  return blocks.flatMap(({ kind, text }, index) => {
    if (kind === "file") return [];
    const next = blocks[index + 1];
    const isSavedBelow = next?.name !== undefined && next.name === editedFile(text);
    return [{ text: isSavedBelow ? savingInEditor(text, next.text) : text, files: filesAt(blocks, index) }];
  });
}

/**
 * The same as commands alone, for a link: each file is written before the script that needs it.
 * @param {Script[]} scripts
 */
export function asCommands(scripts) {
  const written = new Map();
  const commands = [];
  for (const { text, files } of scripts) {
    for (const [name, content] of Object.entries(files)) {
      const folder = name.slice(0, Math.max(0, name.lastIndexOf("/")));
      const isNamed = text.includes(name) || (folder && !name.includes("://") && text.includes(folder));
      if (!isNamed || written.get(name) === content) continue;
      written.set(name, content);
      commands.push(writing(name, content));
    }
    commands.push(text);
  }
  return commands;
}
