// Fetches and compiles one of the page's wasm files.
import { fetchOnce } from "../embed/fetch-once.js";

/** @param {URL} url */
export async function compile(url) {
  const response = await (window.parent === window ? fetch : fetchOnce)(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Streaming needs the right content type, which not every static host sends.
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}
