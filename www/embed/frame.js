// The playground's side of an embed.
import { HEIGHT, isTheme, THEME } from "./messages.js";

/**
 * Keeps the page around this frame told of the content's height, and follows its theme.
 * @param {(theme: import("./messages.js").Theme) => void} onTheme
 */
export function joinHost(onTheme) {
  if (window.parent === window) return;
  window.addEventListener("message", ({ source, data }) => {
    if (source === window.parent && data?.type === THEME && isTheme(data.theme)) onTheme(data.theme);
  });
  const root = document.documentElement;
  new ResizeObserver(() => {
    // Any page may embed the playground, and a height is no secret.
    window.parent.postMessage({ type: HEIGHT, height: Math.ceil(root.getBoundingClientRect().height) }, "*");
  }).observe(root);
}
