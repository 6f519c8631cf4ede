// If the wasm traps, the page is dead but the editors still hold the user's text. This gets it through a reload.
import { editors } from "./editors.js";

/** The texts from before a trap, in the format of a draft. They are given out once. */
export function takeRescued() {
  const { rescued, entry = null } = history.state ?? {};
  if (rescued) history.replaceState(entry, "");
  return rescued;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showRescue() {
  const fields = editors().map((editor) => ({
    label: editor.getAttribute("label") ?? "",
    area: element("textarea", { name: editor.getAttribute("name") ?? "", value: editor.text, rows: 12 }),
  }));
  function restart() {
    const params = fields.map(({ area }) => [area.name, area.value]);
    history.replaceState({ rescued: JSON.stringify({ version: 1, params }), entry: history.state }, "");
    location.reload();
  }
  const advice = "Your text is safe below. If the error comes back, shorten or change the text before you restart.";
  document.body.replaceChildren(
    element(
      "main",
      { className: "rescue" },
      element("h1", {}, "kubedry hit an internal error"),
      element("p", { role: "alert" }, advice),
      element("button", { className: "primary", onclick: restart }, "Restart with this text"),
      ...fields.map(({ label, area }) => element("label", {}, label, area)),
    ),
  );
}

/** @returns {AbortSignal} aborted at a trap, after which nothing may call the wasm */
export function rescueFromTraps() {
  const alive = new AbortController();
  const onError = (/** @type {unknown} */ error) => {
    const isTrap = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    if (!isTrap || alive.signal.aborted) return;
    alive.abort();
    showRescue();
  };
  addEventListener("error", ({ error }) => onError(error));
  addEventListener("unhandledrejection", ({ reason }) => onError(reason));
  return alive.signal;
}
