// Says when the page stores its work and looks at other tabs': see src/ui/autosave.rs.
import { follow_address as followAddress, follow_other_tab as followOtherTab, save_work as saveWork } from "#page-wasm";
import { editors } from "./editors.js";
import { DRAFT, storage } from "./storage.js";

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

export function saveAfter(/** @type {number} */ milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(saveWork, milliseconds);
}

/** In a large text, the page hears of typing only at a pause. Nothing that takes the text away may come before that. */
const handOverTyping = () => editors().forEach((editor) => editor.tellNow());

function saveNow() {
  handOverTyping();
  return saveWork();
}

/** @param {AbortSignal} signal ends it all, once the wasm has trapped */
export function keepWork(signal) {
  const options = { signal, capture: true };
  signal.addEventListener("abort", () => clearTimeout(timer));
  addEventListener("beforeunload", (event) => saveNow() || event.preventDefault(), options);
  addEventListener("pagehide", saveNow, options);
  addEventListener("blur", saveNow, { signal });
  document.addEventListener("visibilitychange", saveNow, options);
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && saveNow(), options);
  addEventListener(
    "popstate",
    () => {
      handOverTyping();
      followAddress();
    },
    options,
  );
  addEventListener(
    "storage",
    ({ key }) => {
      if (!key?.startsWith(DRAFT) || key.startsWith(`${DRAFT}tab.`)) return;
      handOverTyping();
      followOtherTab(key.slice(DRAFT.length));
    },
    options,
  );
  // A page that comes back from the browser's cache has missed what other tabs wrote meanwhile.
  addEventListener(
    "pageshow",
    ({ persisted }) => persisted && storage.draftNames().split("\n").forEach(followOtherTab),
    options,
  );
}
