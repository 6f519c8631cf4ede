// <kube-dry>: shows its own text until the reader comes near, then the playground in a frame.
import { EXAMPLE_ATTRIBUTES, fragmentOf } from "./example.js";
import { createThemeProbe, themeAround } from "./host-theme.js";
import { HEIGHT, isTheme, THEME } from "./messages.js";

const NEAR = "400px";

/** A module script has no `currentScript`. */
const script = document.currentScript ?? document.querySelector('script[src*="embed.js"]');
const playground = new URL("index.html", script instanceof HTMLScriptElement ? script.src : location.href);

class KubeDry extends HTMLElement {
  static observedAttributes = [...EXAMPLE_ATTRIBUTES, "theme"];

  #root = this.attachShadow({ mode: "open" });
  #text = document.createElement("slot");
  #probe = createThemeProbe(() => this.#sendTheme());
  #nearness = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#load(), {
    rootMargin: NEAR,
  });
  /** @type {HTMLIFrameElement | undefined} */
  #frame;

  constructor() {
    super();
    // Unlike a <style>, a constructed sheet is allowed under any Content-Security-Policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":host(:not([hidden])) { display: block } :host { margin-block: 1em }");
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#probe, this.#text);
  }

  connectedCallback() {
    window.addEventListener("message", this.#receive);
    // While the page is being parsed, this element's text may not be there yet.
    if (document.readyState !== "loading") this.#nearness.observe(this);
    else document.addEventListener("DOMContentLoaded", () => this.#nearness.observe(this), { once: true });
  }

  disconnectedCallback() {
    window.removeEventListener("message", this.#receive);
    this.#nearness.disconnect();
    this.#unload();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(name, before, after) {
    if (!this.#frame || before === after) return;
    if (name === "theme") this.#sendTheme();
    else this.#load();
  }

  #theme() {
    const chosen = this.getAttribute("theme");
    return isTheme(chosen) ? chosen : themeAround(this.#probe);
  }

  /** Always makes a new frame, since a new address in the old one would add to the reader's history. */
  #load() {
    this.#nearness.disconnect();
    this.#unload();
    const frame = document.createElement("iframe");
    frame.title = this.getAttribute("label") ?? "kubedry example";
    frame.allow = "clipboard-write";
    frame.referrerPolicy = "no-referrer";
    frame.style.cssText = "display: block; width: 100%; height: 0; border: 0; visibility: hidden";
    frame.src = `${playground}#${fragmentOf(this, this.#theme())}`;
    this.#frame = this.#root.appendChild(frame);
  }

  #unload() {
    this.#frame?.remove();
    this.#frame = undefined;
    this.#text.hidden = false;
  }

  #sendTheme() {
    // Until the frame has reported its height, it may not have left about:blank.
    if (!this.#text.hidden) return;
    this.#frame?.contentWindow?.postMessage({ type: THEME, theme: this.#theme() }, playground.origin);
  }

  /** @param {MessageEvent} event */
  #receive = ({ source, origin, data }) => {
    if (!this.#frame || source !== this.#frame.contentWindow || origin !== playground.origin) return;
    if (data?.type !== HEIGHT || !Number.isFinite(data.height)) return;
    Object.assign(this.#frame.style, { height: `${data.height}px`, visibility: "" });
    this.#text.hidden = true;
    // The theme may have changed while the frame was loading, or while the element was hidden.
    this.#sendTheme();
  };
}

if (!customElements.get("kube-dry")) customElements.define("kube-dry", KubeDry);
