// The playground's side of an embed.
import { HEIGHT, isTheme, THEME } from "./messages.js";

const BATCH_MS = 50;

let reportedHeight = 0;
let timer = 0;

function reportHeight() {
  // Until the first report the host shows the example as text, which beats a loading or failure message.
  if (document.querySelector("#loading, .loading-part")) return;
  const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
  if (height === reportedHeight) return;
  reportedHeight = height;
  // Any page may embed the playground, and a height is no secret.
  window.parent.postMessage({ type: HEIGHT, height }, "*");
}

function reportHeightSoon() {
  clearTimeout(timer);
  timer = window.setTimeout(reportHeight, BATCH_MS);
}

/**
 * Keeps the page around this frame told of the content's height, and follows its theme.
 * @param {(theme: import("./messages.js").Theme) => void} onTheme
 */
export function joinHost(onTheme) {
  if (window.parent === window) return;
  window.addEventListener("message", ({ source, data }) => {
    if (source === window.parent && data?.type === THEME && isTheme(data.theme)) onTheme(data.theme);
  });
  new ResizeObserver(reportHeight).observe(document.documentElement);
  // Browsers hold back resize events from a frame that is out of view, as one that has just loaded may be.
  new MutationObserver(reportHeightSoon).observe(document.body, { childList: true, subtree: true });
}
