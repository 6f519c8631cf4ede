// Keeps the keyboard's place. A browser drops the focus to the top of the page when the focused element is removed.

const FOCUSABLE = "a[href], button:enabled, input:enabled, select, textarea, summary, .cm-content, [tabindex='0']";

/**
 * The element that had the focus, then each one around it. A dialog's chain goes on with that of its opener.
 * @type {Element[]}
 */
let chain = [];
/** @type {Element[]} */
let beforeDialog = [];
/** What there was when the focused element was last used, to tell what that brought. */
let known = new Set();

const landmarks = () => [...document.querySelectorAll("code-editor[name] .cm-content, [data-undo]")];

/** @type {(element: Element | null) => Element[]} */
const withAncestors = (element) => (element ? [element, ...withAncestors(element.parentElement)] : []);

const canTakeFocus = (/** @type {Element} */ element) => element.checkVisibility() && !element.closest("[inert]");

function note(/** @type {Event} */ { target }) {
  if (!(target instanceof Element)) return;
  const dialog = target.closest("dialog");
  if (!dialog) beforeDialog = withAncestors(target);
  chain = dialog ? [...withAncestors(target).filter((it) => dialog.contains(it)), ...beforeDialog] : beforeDialog;
  known = new Set(landmarks());
}

/** Undo or an editor, if the lost element brought one; or else the nearest place that is left. */
function nextPlace() {
  const brought = landmarks().filter((element) => !known.has(element));
  if (brought.length === 1) return brought[0];
  const place = chain.find((element) => element.isConnected && canTakeFocus(element));
  if (!place?.matches("dialog, dialog *") || place.matches(FOCUSABLE)) return place;
  return [...place.querySelectorAll(FOCUSABLE)].find(canTakeFocus);
}

function rescue() {
  if (chain.length === 0 || chain[0].isConnected) return;
  const place = document.activeElement === document.body && document.hasFocus() ? nextPlace() : undefined;
  chain = [];
  if (!(place instanceof HTMLElement || place instanceof SVGElement)) return;
  if (!place.matches(FOCUSABLE)) {
    place.tabIndex = -1;
    place.addEventListener("blur", () => place.removeAttribute("tabindex"), { once: true });
  }
  place.focus({ preventScroll: !place.matches(".cm-content") });
}

/** Ctrl+Z outside a text box presses the Undo on offer, and with Shift the Redo. */
function undoByKey(/** @type {KeyboardEvent} */ event) {
  if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
  if (
    event.target instanceof Element &&
    event.target.closest("code-editor, textarea, input:not([type=radio], [type=checkbox]), dialog")
  )
    return;
  const button = document.querySelector(`[data-undo=${event.shiftKey ? "Redo" : "Undo"}]`);
  if (!(button instanceof HTMLElement)) return;
  event.preventDefault();
  button.click();
}

export function keepFocus() {
  document.addEventListener("focusin", note);
  document.addEventListener("click", () => (known = new Set(landmarks())), true);
  document.addEventListener("keydown", undoByKey);
  // After the frame, since one change of state may be drawn in several goes.
  new MutationObserver(() => chain[0]?.isConnected === false && requestAnimationFrame(rescue)).observe(document.body, {
    childList: true,
    subtree: true,
  });
}
