// Find and completion, which an editor loads on demand.
import { search, searchKeymap } from "@codemirror/search";
import { keymap } from "@codemirror/view";

export { openSearchPanel } from "@codemirror/search";

export const extensions = [search({ top: true }), keymap.of(searchKeymap)];
