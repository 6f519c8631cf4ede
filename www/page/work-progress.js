// <work-progress>: how far the worker is, and a button that stops it. The page draws one while it waits for an answer.
import { job } from "./work-queue.js";

/** An answer that comes sooner than this shows neither. */
const REFRESH_MS = 400;

class WorkProgress extends HTMLElement {
  #timer = 0;

  connectedCallback() {
    // A status is read out at each change, and a count that keeps rising would drown everything else.
    const count = Object.assign(document.createElement("span"), { ariaLive: "off" });
    const stop = Object.assign(document.createElement("button"), { textContent: "Stop", onclick: () => job.stop() });
    this.#timer = window.setInterval(() => {
      count.textContent = job.writes > 0 ? `${job.writes.toLocaleString("en")} writes so far` : "";
      if (!this.hasChildNodes()) this.append(count, stop);
    }, REFRESH_MS);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
    this.replaceChildren();
  }
}

export function defineWorkProgress() {
  customElements.define("work-progress", WorkProgress);
}
