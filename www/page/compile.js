// Fetches and compiles one of the page's wasm files.
import { fetchOnce } from "../embed/fetch-once.js";

/** @param {URL} url */
export async function compile(url) {
  // A worker has no parent.
  const isFramed = (self.parent ?? self) !== self;
  const response = await (isFramed ? fetchOnce : fetch)(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Streaming needs the right content type, which not every static host sends.
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}
