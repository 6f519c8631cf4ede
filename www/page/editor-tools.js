// Find and completion, which an editor loads on demand.
import { complete } from "#page-wasm";
import {
  acceptCompletion,
  autocompletion,
  insertCompletionText,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { search, searchKeymap } from "@codemirror/search";
import { keymap } from "@codemirror/view";
import { hasLargeText } from "./editors.js";

export { openSearchPanel } from "@codemirror/search";

/** @typedef {{ typed: string, ending: string, options: [string, string][] }} Completions See src/page/completion. */

/** @type {import("@codemirror/autocomplete").CompletionSource} */
async function fieldsAndPaths({ state, pos, explicit, view }) {
  const editor = view?.dom.closest("code-editor")?.getAttribute("name");
  // Beside a large text, looking at each keystroke would hold up the typing. Ctrl+Space still asks.
  const isDue = explicit || (!hasLargeText() && /[\w/]/.test(state.sliceDoc(pos - 1, pos)));
  if (!editor || state.readOnly || !isDue) return null;
  /** @type {Completions | null} */
  const found = JSON.parse(await new Promise((done) => complete(editor, state.sliceDoc(0, pos), done)));
  if (!found) return null;
  /** @type {import("@codemirror/autocomplete").Completion["apply"]} */
  const apply = (view, { label }, from, to) => {
    const isEnded = /^[\w"':]/.test(view.state.sliceDoc(to, to + 1));
    view.dispatch(insertCompletionText(view.state, isEnded ? label : label + found.ending, from, to));
  };
  const options = found.options.map(([label, detail]) => ({ label, detail, apply }));
  return { from: pos - found.typed.length, options, validFor: /^[\w.~-]*$/ };
}

/**
 * Takes the selected completion, or else the first. With no list open, Tab moves the focus.
 * @type {import("@codemirror/view").Command}
 */
function takeCompletion(view) {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export const extensions = [
  search({ top: true }),
  keymap.of([...searchKeymap, { key: "Tab", run: takeCompletion }]),
  // Nothing is selected at first, so Enter still starts a new line: a misspelt field must stay possible to type.
  autocompletion({ override: [fieldsAndPaths], selectOnOpen: false, icons: false, interactionDelay: 0 }),
];
