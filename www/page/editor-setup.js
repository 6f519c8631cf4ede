// How CodeMirror behaves and looks here. Colours come from the style sheet.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { foldGutter, foldKeymap, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

const highlighter = tagHighlighter([
  { tag: tags.propertyName, class: "token-key" },
  { tag: tags.string, class: "token-string" },
  { tag: tags.comment, class: "token-comment" },
  { tag: [tags.punctuation, tags.meta, tags.labelName, tags.typeName], class: "token-mark" },
]);

/** A longer text is not coloured: parsing it would hold up each keystroke. */
const MAX_COLOURED = 500_000;
const language = new Compartment();

/** JSON is coloured as the YAML that it also is. */
const languageFor = (/** @type {number} */ length) => (length > MAX_COLOURED ? [] : yamlLanguage);

const languageByLength = EditorState.transactionExtender.of(({ startState, newDoc }) =>
  startState.doc.length > MAX_COLOURED === newDoc.length > MAX_COLOURED
    ? null
    : { effects: language.reconfigure(languageFor(newDoc.length)) },
);

const tools = new Compartment();
const NO_TOOLS = /** @type {never[]} */ ([]);

/** Find and completion are fetched when an editor is first used. Without them, it still edits. */
async function loadTools(/** @type {EditorView} */ view) {
  const loaded = await import("./editor-tools.js").catch(() => undefined);
  if (loaded && tools.get(view.state) === NO_TOOLS) view.dispatch({ effects: tools.reconfigure(loaded.extensions) });
  return loaded;
}

export function find(/** @type {EditorView} */ view) {
  void loadTools(view).then((loaded) => loaded?.openSearchPanel(view));
  return true;
}

// Tab is left to move the focus. Ctrl+] and Ctrl+[ indent.
export const setupFor = (/** @type {string} */ doc) => [
  lineNumbers(),
  lintGutter(),
  foldGutter(),
  history(),
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
  indentUnit.of("  "),
  keymap.of([...defaultKeymap, ...historyKeymap, ...foldKeymap, { key: "Mod-f", run: find }]),
  tools.of(NO_TOOLS),
  EditorView.domEventObservers({ keydown: (_, view) => void loadTools(view) }),
  language.of(languageFor(doc.length)),
  languageByLength,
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
