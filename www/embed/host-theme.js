// Tells a host's theme from the colour of its text. Every site generator switches themes in its own way, and this
// works for all of them.

/**
 * An invisible element that inherits the colour of the text around it.
 * @param {() => void} onChange
 */
export function createThemeProbe(onChange) {
  const probe = document.createElement("span");
  // A transition is the only event that an inherited style gives. The mix turns any notation into sRGB.
  probe.style.cssText =
    "position: absolute; transition: color 1ms; outline-color: color-mix(in srgb, currentcolor, currentcolor)";
  probe.addEventListener("transitionend", onChange);
  return probe;
}

/**
 * @param {Element} probe
 * @returns {import("./messages.js").Theme}
 */
export function themeAround(probe) {
  const colour = getComputedStyle(probe).outlineColor;
  const [red = 0, green = 0, blue = 0] = (colour.match(/-?[\d.]+(e-\d+)?/g) ?? []).map(Number);
  const brightness = (0.3 * red + 0.59 * green + 0.11 * blue) / (colour.startsWith("rgb") ? 255 : 1);
  return brightness > 0.5 ? "dark" : "light";
}
