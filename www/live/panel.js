// What a live block gets below it: its buttons, its editor and its output.
/* global LIVE_STYLES */
import { frameOf } from "./blocks.js";
import { playground } from "./engine.js";
import { element, outputOf } from "./output.js";

/** @typedef {{ run(panel: Panel): void, startOver(panel: Panel): void, prepare(): void }} Actions */

const styles = new CSSStyleSheet();
styles.replaceSync(LIVE_STYLES);

/**
 * @param {string} label
 * @param {() => void} onclick
 */
const button = (label, onclick) => element("button", { type: "button", onclick }, label);

export class Panel {
  host = document.createElement("kubedry-live");
  hasOutput = false;
  #editor = element("textarea", { hidden: true, spellcheck: false, wrap: "off", autocapitalize: "off" });
  #output = element("div", { role: "status" });
  #link = element("a", { hidden: true, target: "_blank", rel: "noopener" }, "Playground ↗");
  /** @type {HTMLButtonElement} */
  #run;
  /** @type {HTMLButtonElement} */
  #edit;
  /** @type {HTMLButtonElement} */
  #startOver;

  /**
   * @param {import("./blocks.js").Block} block
   * @param {Actions} actions
   */
  constructor(block, actions) {
    this.block = block;
    this.#run = button("Run", () => actions.run(this));
    this.#run.className = "run";
    this.#edit = button(block.name ? `Edit ${block.name}` : "Edit", () => this.#openEditor());
    this.#startOver = button("Start over", () => {
      actions.startOver(this);
      this.#run.focus({ preventScroll: true });
    });
    this.#link.title = "Carry on in the playground, which draws this cluster's graph";
    this.#editor.ariaLabel = block.name ?? "Commands";
    this.#editor.oninput = () => this.#fitEditor();
    this.#editor.onkeydown = (event) => {
      // A site's shortcuts cannot see that the focus is in a text box of a shadow tree.
      event.stopPropagation();
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !block.name) actions.run(this);
    };
    const controls = block.name ? [this.#edit] : [this.#run, this.#edit, this.#startOver, this.#link];
    const bar = element("div", { className: "bar" }, ...controls);
    for (const control of controls) control.onpointerenter = control.onfocus = actions.prepare;
    const root = this.host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    root.append(this.#editor, bar, this.#output);
    this.reset();
    this.#place(/** @type {Element} */ (block.node));
  }

  /** The block as the reader has it. */
  get text() {
    return this.#editor.hidden ? this.block.text : this.#editor.value;
  }

  /** @param {Element} pre */
  #place(pre) {
    const frame = frameOf(pre);
    const { fontFamily, fontSize } = getComputedStyle(pre.querySelector("code") ?? pre);
    this.host.style.setProperty("--code-font", fontFamily);
    this.host.style.setProperty("--code-size", fontSize);
    frame.after(this.host);
  }

  #fitEditor() {
    this.#editor.rows = this.#editor.value.split("\n").length;
  }

  #openEditor() {
    this.#editor.value = this.block.text;
    this.#editor.hidden = false;
    this.#edit.hidden = true;
    this.#startOver.hidden = false;
    this.#fitEditor();
    this.#editor.focus();
  }

  /** @param {boolean} isBusy */
  set busy(isBusy) {
    this.#run.ariaBusy = String(isBusy);
  }

  /**
   * @param {import("./worker.js").Result} result
   * @param {boolean} isAnnounced to a screen reader
   */
  show(result, isAnnounced) {
    this.hasOutput = true;
    this.#startOver.hidden = false;
    this.#link.hidden = !result.fragment;
    this.#link.href = `${playground}${result.fragment ?? ""}`;
    this.#output.ariaLive = isAnnounced ? "polite" : "off";
    this.#output.replaceChildren(...outputOf(result));
  }

  reset() {
    this.hasOutput = false;
    this.#edit.hidden = false;
    for (const part of [this.#editor, this.#startOver, this.#link]) part.hidden = true;
    this.#output.replaceChildren();
  }
}
