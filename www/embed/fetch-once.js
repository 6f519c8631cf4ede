// Lets all the frames of a page share one download of the wasm, whatever cache headers the server sends.
// They share it through their own origin's storage: code handed over by the host page could not be trusted.

/**
 * Each file has a cache of its own, in which a newer version replaces the older.
 * @param {URL} url
 */
const cacheFor = (url) => `kubedry:${url.pathname.replace(/-\w+\.wasm$/, "")}`;

/**
 * @param {URL} url
 * @param {() => Promise<Response>} download
 */
async function throughCache(url, download) {
  const cache = await caches.open(cacheFor(url));
  const kept = await cache.match(url);
  if (kept) return kept;
  const response = await download();
  // A server's error page must not be kept in the wasm's place.
  if (WebAssembly.validate(await response.clone().arrayBuffer())) {
    for (const older of await cache.keys()) await cache.delete(older);
    await cache.put(url, response.clone());
  }
  return response;
}

/**
 * @param {URL} url a wasm whose name changes with its content
 * @returns {Promise<Response>}
 */
export async function fetchOnce(url) {
  /** @type {Promise<Response> | undefined} */
  let started;
  const download = () => (started ??= fetch(url));
  try {
    return await navigator.locks.request(cacheFor(url), () => throughCache(url, download));
  } catch {
    // Storage is denied or full, or the page is not served securely. The browser's own cache is what remains.
    return download();
  }
}
