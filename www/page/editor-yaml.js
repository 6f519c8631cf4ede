// Colours, folding and indentation, each from a line or its neighbours. A parser would add 15 kB to the first load, and
// would hold up the typing in a long text. JSON is treated as the YAML that it also is.
import { foldable, foldEffect, foldService, indentService } from "@codemirror/language";
import { Decoration, MatchDecorator, ViewPlugin } from "@codemirror/view";

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const TOKENS = {
  comment: String.raw`(?<=^|\s)#.*`,
  key: String.raw`(?:${QUOTED})(?=\s*:)|(?<=^[\s-]*|[{,]\s*)[^\s"'{}[\],#-][^\s{}[\],]*(?=:(?:\s|$))`,
  string: String.raw`(?<![\w])(?:${QUOTED})`,
};
const MARKS = Object.keys(TOKENS).map((name) => Decoration.mark({ class: `token-${name}` }));

const tokens = new MatchDecorator({
  regexp: new RegExp(
    Object.values(TOKENS)
      .map((source) => `(${source})`)
      .join("|"),
    "g",
  ),
  decoration: ([, ...groups]) => MARKS[groups.findIndex(Boolean)],
});

const colours = ViewPlugin.define(
  (view) => ({
    decorations: tokens.createDeco(view),
    update(update) {
      this.decorations = tokens.updateDeco(update, this.decorations);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);

/** A list's dash may stand right under its key, and is still inside it. A blank line is inside everything. */
const depthOf = (/** @type {string} */ text) =>
  text.trim() ? text.search(/\S/) + (/^\s*-( |$)/.test(text) ? 0.5 : 0) : Infinity;

/** Looking further would slow the scrolling. */
const MAX_FOLDED_LINES = 5000;

const folding = foldService.of(({ doc }, start) => {
  const first = doc.lineAt(start);
  if (first.number === doc.lines) return null;
  const depth = depthOf(first.text);
  let [offset, end, count] = [first.to, first.to, 0];
  for (const text of doc.iterLines(first.number + 1)) {
    if (depthOf(text) <= depth) break;
    if (++count > MAX_FOLDED_LINES) return null;
    offset += text.length + 1;
    if (text.trim()) end = offset;
  }
  return end > first.to ? { from: first.to, to: end } : null;
});

const MANAGED_FIELDS = /^ *"?managedFields"?:( \[)?$/gm;
/** A short list is left open, since a lesson may be about it. */
const READABLE_LINES = 15;

export function foldManagedFields(/** @type {import("@codemirror/view").EditorView} */ view) {
  const { state } = view;
  const effects = [...state.doc.toString().matchAll(MANAGED_FIELDS)].flatMap(({ index }) => {
    const { from, to, number } = state.doc.lineAt(index);
    const block = foldable(state, from, to);
    return block && state.doc.lineAt(block.to).number - number > READABLE_LINES ? [foldEffect.of(block)] : [];
  });
  if (effects.length > 0) view.dispatch({ effects });
}

const indentation = indentService.of((context, position) => {
  const { text } = context.lineAt(position, -1);
  const inside = /^\s*(- (?=\S+:( |$)))?/.exec(text)?.[0].length ?? 0;
  return /[:{[|>]\s*$/.test(text) ? inside + context.unit : inside;
});

export const yaml = [colours, folding, indentation];
