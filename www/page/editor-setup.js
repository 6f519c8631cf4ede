// How CodeMirror behaves and looks here. Colours come from the style sheet.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

const highlighter = tagHighlighter([
  { tag: tags.propertyName, class: "token-key" },
  { tag: tags.string, class: "token-string" },
  { tag: tags.comment, class: "token-comment" },
  { tag: [tags.punctuation, tags.meta, tags.labelName, tags.typeName], class: "token-mark" },
]);

// Tab is left to move the focus. Ctrl+] and Ctrl+[ indent. JSON is coloured as the YAML that it also is.
export const setup = [
  lineNumbers(),
  lintGutter(),
  history(),
  highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
  indentUnit.of("  "),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  yamlLanguage,
  syntaxHighlighting(highlighter),
];

/** @typedef {{ line: number, column: number | null, message: string, severity: "error" | "warning" }} Mark */

/**
 * @param {Mark} mark Its line and column count from 1, and the column in characters.
 * @param {import("@codemirror/state").Text} doc
 * @returns {import("@codemirror/lint").Diagnostic}
 */
export function toDiagnostic({ line, column, message, severity }, doc) {
  const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  const skipped = column ? [...text.slice(0, column * 2)].slice(0, column - 1).join("").length : text.search(/\S|$/);
  return { from: Math.min(from + skipped, Math.max(to - 1, from)), to, message, severity };
}
