// <code-editor>: CodeMirror behind a few attributes, properties and events. See src/ui/parts/editor.rs.
import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { find, setup, toDiagnostic } from "./editor-setup.js";
import { foldManagedFields } from "./editor-yaml.js";
import { editors, hasLargeText } from "./editors.js";

/** Beside a large text, the page is told at a pause in the typing. */
const PAUSE_MS = 400;
/** Twice the limit of a text, since UTF-16 takes two bytes for a letter. */
const MAX_FILE_MB = 64;
/** Thousands of folds would slow the typing. */
const MAX_FOLDED_TEXT = 1_000_000;

/** Marks a change that the page made, and so need not hear of. */
const fromPage = Annotation.define();

export class CodeEditor extends HTMLElement {
  static observedAttributes = ["marks"];
  /** The name of the file whose text this is, until it is edited. */
  #file = "";
  #fileProblem = Object.assign(document.createElement("p"), { className: "file-problem", role: "alert" });
  /** @type {EditorView | undefined} */
  #view;
  /** @type {{ event: string, timer: ReturnType<typeof setTimeout> } | undefined} */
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
    this.#file = "";
    if (view.state.doc.length === 0 || this.hasAttribute("locked")) view.setState(this.#stateFor(text));
    else {
      const annotations = [fromPage.of(true), isolateHistory.of("full")];
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations });
    }
    this.#fold();
    this.#drawMarks();
  }

  get length() {
    return this.#view?.state.doc.length ?? 0;
  }

  /** Cuts short the wait for a pause in the typing. */
  tellNow() {
    if (this.#pending) this.#tell(this.#pending.event);
  }

  openFile() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => this.#takeFile(input.files?.[0]);
    input.click();
  }

  find() {
    if (this.#view) find(this.#view);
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
      setup,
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

  #onUpdate(/** @type {import("@codemirror/view").ViewUpdate} */ { docChanged, transactions }) {
    if (!docChanged || transactions.some((it) => it.annotation(fromPage))) return;
    this.#file = "";
    this.#sayOfFile("");
    const isPaste = transactions.some((it) => it.isUserEvent("input.paste") || it.isUserEvent("input.drop"));
    if (isPaste) queueMicrotask(() => this.#fold());
    const event = isPaste ? "editor-paste" : "editor-edit";
    this.#cancelPending();
    if (hasLargeText()) this.#pending = { event, timer: setTimeout(() => this.tellNow(), isPaste ? 0 : PAUSE_MS) };
    else queueMicrotask(() => this.#tell(event));
  }

  #fold() {
    if (this.#view && this.length < MAX_FOLDED_TEXT) foldManagedFields(this.#view);
  }

  #cancelPending() {
    clearTimeout(this.#pending?.timer);
    this.#pending = undefined;
  }

  #tell(/** @type {string} */ event) {
    this.#cancelPending();
    this.dispatchEvent(new Event(event));
  }

  /** Tells whether there was a file to take. */
  #takeFile(/** @type {File | undefined} */ file) {
    if (!file || this.hasAttribute("locked")) return Boolean(file);
    const reader = new FileReader();
    reader.onload = () => {
      const changes = { from: 0, to: this.#view?.state.doc.length, insert: String(reader.result) };
      this.#view?.dispatch({ changes, userEvent: "input.paste", annotations: isolateHistory.of("full") });
      this.#file = file.name;
      this.#drawMarks();
    };
    reader.onerror = () => this.#sayOfFile(`${file.name} could not be read: ${reader.error?.message}`);
    if (file.size <= MAX_FILE_MB << 20) reader.readAsText(file);
    else this.#sayOfFile(`${file.name} was not opened: it is larger than ${MAX_FILE_MB} MB.`);
    return true;
  }

  #sayOfFile(/** @type {string} */ problem) {
    this.#fileProblem.textContent = problem;
    if (problem) this.prepend(this.#fileProblem);
    else this.#fileProblem.remove();
  }

  #drawMarks() {
    const view = this.#view;
    /** @type {import("./editor-setup.js").Mark[]} */
    const marks = JSON.parse(this.getAttribute("marks") ?? "[]");
    const doc = view?.state.doc;
    // A letter that the file's reader has lost draws only a warning.
    const isLost = (/** @type {number} */ line) => doc && line <= doc.lines && doc.line(line).text.includes("\ufffd");
    const error = this.#file ? marks.find(({ severity, line }) => severity === "error" || isLost(line)) : undefined;
    this.#sayOfFile(error ? `${this.#file}, line ${error.line}: ${error.message.replaceAll("`", "")}` : "");
    view?.dispatch(
      setDiagnostics(
        view.state,
        marks.map((mark) => toDiagnostic(mark, view.state.doc)),
      ),
    );
  }
}

export function defineEditor() {
  customElements.define("code-editor", CodeEditor);
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    const { editor, line, tool } = button?.dataset ?? {};
    const own = editors().find((it) => it.parentElement?.contains(button));
    if (tool === "open") own?.openFile();
    if (tool === "find") own?.find();
    if (editor)
      editors()
        .find((it) => it.getAttribute("name") === editor)
        ?.goToLine(Number(line));
  });
}
