// How CodeMirror behaves and looks here. Colours come from the style sheet.
import { history, historyKeymap, indentLess, indentMore, standardKeymap } from "@codemirror/commands";
import { foldGutter, foldKeymap, indentUnit } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { Compartment } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { yaml } from "./editor-yaml.js";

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

// Tab is left to move the focus, unless it takes a completion. Ctrl+] and Ctrl+[ indent.
export const setup = [
  lineNumbers(),
  lintGutter(),
  foldGutter(),
  history(),
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
  indentUnit.of("  "),
  keymap.of([
    ...standardKeymap,
    ...historyKeymap,
    ...foldKeymap,
    { key: "Mod-]", run: indentMore },
    { key: "Mod-[", run: indentLess },
    { key: "Mod-f", run: find },
  ]),
  tools.of(NO_TOOLS),
  EditorView.domEventObservers({ keydown: (_, view) => void loadTools(view) }),
  yaml,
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
