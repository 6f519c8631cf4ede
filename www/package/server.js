// A static file server for one folder, on loopback only.
import { once } from "node:events";
import { readFile, realpath } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";

const LOOPBACK = "127.0.0.1";

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * The file that a request names, unless it is missing or lies outside the folder.
 * @param {string} folder
 * @param {string} base
 * @param {string} target
 */
async function find(folder, base, target) {
  try {
    const path = decodeURIComponent(target.split("?")[0]);
    if (!path.startsWith(base)) return undefined;
    const root = await realpath(folder);
    const file = await realpath(join(root, path.slice(base.length), path.endsWith("/") ? "index.html" : ""));
    if (!file.startsWith(root + sep)) return undefined;
    return { type: CONTENT_TYPES[extname(file)] ?? "application/octet-stream", body: await readFile(file) };
  } catch {
    return undefined;
  }
}

/**
 * @param {string} folder
 * @param {object} [options]
 * @param {number} [options.port] by default, any that is free
 * @param {string} [options.base] the URL path of the folder, with a slash at each end
 */
export async function serve(folder, { port = 0, base = "/" } = {}) {
  const server = createServer(async ({ method, url = "" }, response) => {
    if (method !== "GET" && method !== "HEAD") return response.writeHead(405, { allow: "GET, HEAD" }).end();
    const file = await find(folder, base, url);
    if (!file) return response.writeHead(404, { "content-type": "text/plain" }).end("Not found\n");
    response.writeHead(200, {
      "content-type": file.type,
      "content-length": file.body.length,
      "cache-control": "no-cache",
      "x-content-type-options": "nosniff",
    });
    return response.end(file.body);
  });
  await once(server.listen(port, LOOPBACK), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    server,
    url: `http://${LOOPBACK}:${address.port}${base}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
