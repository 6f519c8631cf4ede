// What an embedded playground and the page around it say to each other. No message holds anything that was typed.

/** @typedef {"light" | "dark"} Theme */

/** From the frame: `{ type, height }`, in CSS pixels. */
export const HEIGHT = "kubedry:height";

/** From the host: `{ type, theme }`. */
export const THEME = "kubedry:theme";

/**
 * @param {unknown} value
 * @returns {value is Theme}
 */
export const isTheme = (value) => value === "light" || value === "dark";
