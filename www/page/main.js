// Loads the wasm and starts the page.
import init, { start_page as startPage, work } from "#page-wasm";
import { joinHost } from "../embed/frame.js";
import { wasmUrl } from "../urls.js";
import { keepWork } from "./autosave.js";
import { compile } from "./compile.js";
import { defineEditor } from "./editor.js";
import { keepFocus } from "./focus.js";
import { definePanes } from "./panes.js";
import { rescueFromTraps } from "./rescue.js";
import { offerServices } from "./services.js";
import { surviveTranslation } from "./translation.js";
import { defineWorkProgress } from "./work-progress.js";

const linkParams = () => new URLSearchParams(location.hash.slice(1).replaceAll("&amp;", "&"));

/** @param {string | null} theme Anything but "light" or "dark" follows the system. */
function setTheme(theme) {
  document.documentElement.style.colorScheme = theme === "light" || theme === "dark" ? theme : "";
}

const embedded = linkParams().get("embed") === "1";
document.documentElement.classList.toggle("in-frame", embedded);
setTheme(linkParams().get("theme"));
if (embedded) joinHost(setTheme);

const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
try {
  const module = await compile(wasmUrl);
  await init({ module_or_path: module });
  defineEditor();
  offerServices(module, work);
  definePanes();
  defineWorkProgress();
  keepFocus();
  surviveTranslation();
  keepWork(rescueFromTraps());
  startPage();
  loading.remove();
} catch (error) {
  const cause = error instanceof Error ? error.message : String(error);
  loading.setAttribute("role", "alert");
  loading.textContent = `kubedry could not be loaded (${cause}). Check your connection and reload the page.`;
}
