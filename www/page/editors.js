// The editors that hold the view's parameters.

/** With a text this long, the page takes a while to answer. */
const LARGE_TEXT = 100_000;

export const editors = () =>
  /** @type {import("./editor.js").CodeEditor[]} */ ([...document.querySelectorAll("code-editor[name]")]);

export const hasLargeText = () => editors().some((editor) => editor.length > LARGE_TEXT);
