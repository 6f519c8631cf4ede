// Where work is kept: drafts in localStorage, edits to a link in its history entry, and what only this tab keeps in
// sessionStorage. Any of it may be denied.

export const DRAFT = "kubedry.draft.";
const LAST_VIEW = "kubedry.view";
const RELEASE = "kubedry.kubernetes";

/**
 * @template Result
 * @param {() => Result} use
 */
function unlessDenied(use) {
  try {
    return use() ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {() => void} write */
const succeeds = (write) => unlessDenied(() => (write(), true)) ?? false;

const areaOf = (/** @type {string} */ name) => (name.startsWith("tab.") ? sessionStorage : localStorage);

const address = () => location.hash || "#";

/**
 * After Back, the entry that was left is out of reach, so its last edits wait in sessionStorage under this key.
 * @param {string} left its address, which may be megabytes long
 */
function keyOfLeft(left) {
  let hash = 0;
  for (let at = 0; at < left.length; at++) hash = (Math.imul(hash, 31) + left.charCodeAt(at)) | 0;
  return `kubedry.left.${left.length}.${hash}`;
}

/** @param {string} text */
function writeEntry(text) {
  history.replaceState(text, "");
  unlessDenied(() => sessionStorage.removeItem(keyOfLeft(address())));
}

function readEntry() {
  const left = unlessDenied(() => sessionStorage.getItem(keyOfLeft(address())));
  if (left) unlessDenied(() => writeEntry(left));
  const entry = history.state?.rescued ? history.state.entry : history.state;
  return left ?? (typeof entry === "string" ? entry : undefined);
}

/** What `Browser` in src/page/tabs.rs asks for. */
export const storage = {
  address,
  pageUrl: () => location.href.split("#")[0],
  pushAddress: (/** @type {string} */ next) => succeeds(() => history.pushState(null, "", next)),
  nameView: (/** @type {string} */ view) =>
    location.hash || succeeds(() => history.replaceState(history.state, "", `#view=${view}`)),
  draftNames: () =>
    (unlessDenied(() => Object.keys(localStorage)) ?? [])
      .flatMap((key) => (key.startsWith(DRAFT) ? [key.slice(DRAFT.length)] : []))
      .join("\n"),
  readDraft: (/** @type {string} */ name) =>
    name.startsWith("#") ? readEntry() : unlessDenied(() => areaOf(name).getItem(DRAFT + name)),
  writeDraft: (/** @type {string} */ name, /** @type {string} */ text) =>
    succeeds(() => {
      if (!name.startsWith("#")) areaOf(name).setItem(DRAFT + name, text);
      else if (name === address()) writeEntry(text);
      else sessionStorage.setItem(keyOfLeft(name), text);
    }),
  lastView: () => unlessDenied(() => localStorage.getItem(LAST_VIEW)),
  setLastView: (/** @type {string} */ view) => succeeds(() => localStorage.setItem(LAST_VIEW, view)),
  release: () => unlessDenied(() => localStorage.getItem(RELEASE)),
  setRelease: (/** @type {string} */ version) => succeeds(() => localStorage.setItem(RELEASE, version)),
};
