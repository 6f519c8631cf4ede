// <code-editor>: CodeMirror behind a few attributes, properties and events. See src/ui/parts/editor.rs.
import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { setupFor, toDiagnostic } from "./editor-setup.js";

/** With a text this long in any editor, the page takes a while to answer, so it is told at a pause in the typing. */
const LARGE_TEXT = 100_000;
const PAUSE_MS = 400;
/** An edit that inserts this much at once was not typed. */
const PASTED_LETTERS = 16;
/** One byte past the limit is enough for the page to refuse a file. */
const MAX_FILE_BYTES = 64 * 1024 * 1024 + 1;

/** Marks a change that the page made, and so need not hear of. */
const fromPage = Annotation.define();

class CodeEditor extends HTMLElement {
  static observedAttributes = ["marks"];
  /** The file that the last `editor-file` event was about. */
  fileBytes = new Uint8Array();
  /** @type {EditorView | undefined} */
  #view;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pending;

  connectedCallback() {
    this.#view = new EditorView({ state: this.#stateFor(this.text), parent: this });
  }

  disconnectedCallback() {
    this.#view?.destroy();
  }

  attributeChangedCallback() {
    // The page may be answering an edit that CodeMirror is still in the middle of.
    queueMicrotask(() => this.#drawMarks());
  }

  get text() {
    return this.#view?.state.doc.toString() ?? "";
  }

  /** wasm-bindgen would copy a string letter by letter. */
  get utf8() {
    return new TextEncoder().encode(this.text);
  }

  set text(text) {
    const view = this.#view;
    if (!view) return;
    this.#cancelPending();
    if (view.state.doc.length === 0 || this.hasAttribute("locked")) view.setState(this.#stateFor(text));
    else {
      const annotations = [fromPage.of(true), isolateHistory.of("full")];
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations });
    }
    this.#drawMarks();
  }

  get #isLarge() {
    return (this.#view?.state.doc.length ?? 0) > LARGE_TEXT;
  }

  /** Cuts short the wait for a pause in the typing. */
  tellNow() {
    if (this.#pending) this.#tell("editor-edit");
  }

  openFile() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => this.#takeFile(input.files?.[0]);
    input.click();
  }

  goToLine(/** @type {number} */ number) {
    const view = this.#view;
    if (!view) return;
    const { from, to } = view.state.doc.line(Math.min(number, view.state.doc.lines));
    view.dispatch({ selection: { anchor: to, head: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    view.focus();
  }

  #stateFor(/** @type {string} */ doc) {
    const extensions = [
      setupFor(doc),
      placeholder(this.getAttribute("placeholder") ?? ""),
      EditorState.readOnly.of(this.hasAttribute("locked")),
      EditorView.contentAttributes.of({ "aria-label": this.getAttribute("label") ?? "", tabindex: "0" }),
      EditorView.updateListener.of((update) => this.#onUpdate(update)),
      EditorView.domEventHandlers({
        blur: () => this.tellNow(),
        drop: ({ dataTransfer }) => this.#takeFile(dataTransfer?.files[0]),
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  #onUpdate(/** @type {import("@codemirror/view").ViewUpdate} */ { docChanged, transactions, changes }) {
    if (!docChanged || transactions.some((it) => it.annotation(fromPage))) return;
    let inserted = 0;
    changes.iterChangedRanges((_fromA, _toA, fromB, toB) => (inserted += toB - fromB));
    const isPaste = inserted >= PASTED_LETTERS && !transactions.some((it) => it.isUserEvent("undo"));
    const tell = () => this.#tell(isPaste ? "editor-paste" : "editor-edit");
    this.#cancelPending();
    if (editors().some((editor) => editor.#isLarge)) this.#pending = setTimeout(tell, isPaste ? 0 : PAUSE_MS);
    else queueMicrotask(tell);
  }

  #cancelPending() {
    clearTimeout(this.#pending);
    this.#pending = undefined;
  }

  #tell(/** @type {string} */ event) {
    this.#cancelPending();
    this.dispatchEvent(new Event(event));
  }

  /** Tells whether there was a file to take. */
  #takeFile(/** @type {File | undefined} */ file) {
    if (!file || this.hasAttribute("locked")) return Boolean(file);
    void file
      .slice(0, MAX_FILE_BYTES)
      .arrayBuffer()
      .then((buffer) => {
        this.fileBytes = new Uint8Array(buffer);
        this.#tell("editor-file");
        this.fileBytes = new Uint8Array();
      });
    return true;
  }

  #drawMarks() {
    const view = this.#view;
    /** @type {import("./editor-setup.js").Mark[]} */
    const marks = JSON.parse(this.getAttribute("marks") ?? "[]");
    view?.dispatch(
      setDiagnostics(
        view.state,
        marks.map((mark) => toDiagnostic(mark, view.state.doc)),
      ),
    );
  }
}

/** The editors that hold one of the view's parameters. */
export const editors = () => /** @type {CodeEditor[]} */ ([...document.querySelectorAll("code-editor[name]")]);

export function defineEditor() {
  customElements.define("code-editor", CodeEditor);
  addEventListener("beforeunload", () => editors().forEach((editor) => editor.tellNow()));
  document.addEventListener("click", ({ target }) => {
    const { editor, line } = target instanceof HTMLElement ? target.dataset : {};
    if (editor)
      editors()
        .find((it) => it.getAttribute("name") === editor)
        ?.goToLine(Number(line));
  });
}
