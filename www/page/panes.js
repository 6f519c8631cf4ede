// Lets a pane be resized, or given the whole window. None of it is state that a link would hold.

const KEY_STEP_PX = 40;
const SMALLEST_PX = { height: 80, width: 200 };

/** @param {Element} pane */
function toggleExpanded(pane) {
  const isExpanded = pane.toggleAttribute("data-expanded");
  pane.querySelector("[data-expand]")?.setAttribute("aria-pressed", String(isExpanded));
}

/** <pane-grip sizes="height|width">: the lower or the right edge of an editor's pane. */
class PaneGrip extends HTMLElement {
  connectedCallback() {
    this.tabIndex = 0;
    this.role = "separator";
    this.ariaOrientation = this.#side === "height" ? "horizontal" : "vertical";
    this.ariaValueNow = "50";
    this.onpointerdown = (event) => this.#drag(event);
    this.onkeydown = (event) => this.#nudge(event);
    this.ondblclick = () => this.#holder?.style.removeProperty(this.#property);
  }

  get #side() {
    return this.getAttribute("sizes") === "width" ? "width" : "height";
  }

  get #property() {
    return this.#side === "width" ? "--first-width" : "--chosen-height";
  }

  /** Editors that stand side by side keep one height. */
  get #holder() {
    const isAlone = this.#side === "height" && this.closest(".pane-schema");
    return /** @type {HTMLElement | null} */ (this.closest(isAlone ? ".pane" : ".view"));
  }

  get #size() {
    return this.parentElement?.querySelector("code-editor")?.getBoundingClientRect()[this.#side] ?? 0;
  }

  #resize(/** @type {number} */ wanted) {
    const room = this.#side === "width" ? (this.#holder?.clientWidth ?? 0) : innerHeight;
    const size = Math.max(SMALLEST_PX[this.#side], Math.min(wanted, this.#side === "width" ? room * 0.75 : room * 3));
    this.#holder?.style.setProperty(this.#property, `${size}px`);
    this.ariaValueNow = String(Math.min(100, Math.round((100 * size) / room)));
  }

  #drag(/** @type {PointerEvent} */ start) {
    const [size, axis] = [
      this.#size,
      this.#side === "width" ? /** @type {const} */ ("pageX") : /** @type {const} */ ("pageY"),
    ];
    start.preventDefault();
    this.setPointerCapture(start.pointerId);
    this.onpointermove = (event) => this.#resize(size + event[axis] - start[axis]);
    this.onlostpointercapture = () => (this.onpointermove = null);
  }

  #nudge(/** @type {KeyboardEvent} */ event) {
    const keys = this.#side === "width" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
    if (!keys.includes(event.key)) return;
    event.preventDefault();
    this.#resize(this.#size + (event.key === keys[0] ? -KEY_STEP_PX : KEY_STEP_PX));
  }
}

export function definePanes() {
  customElements.define("pane-grip", PaneGrip);
  const expanded = () => document.querySelector(".pane[data-expanded]");
  document.addEventListener("click", ({ target }) => {
    const pane = target instanceof Element && target.closest("[data-expand]")?.closest(".pane");
    if (pane) toggleExpanded(pane);
  });
  document.addEventListener("keydown", ({ key, defaultPrevented }) => {
    const pane = key === "Escape" && !defaultPrevented && !document.querySelector("dialog[open]") && expanded();
    if (pane) toggleExpanded(pane);
  });
  // The focus must not end up behind the pane.
  document.addEventListener("focusin", ({ target }) => {
    const pane = expanded();
    if (pane && target instanceof Element && !pane.contains(target) && !target.closest("dialog, .notices"))
      toggleExpanded(pane);
  });
}
