// A static file server for one folder, on loopback only.
import { once } from "node:events";
import { readFile, realpath, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";

const LOOPBACK = "127.0.0.1";

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/**
 * In order of preference. Brotli's highest levels would keep the first visitor waiting for seconds.
 * @type {Record<string, (bytes: Buffer) => Promise<Buffer>>}
 */
const ENCODINGS = {
  br: (bytes) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }),
  gzip: promisify(gzip),
};

/** @param {string} header `Accept-Encoding` */
function chooseEncoding(header) {
  const accepted = header.split(",").filter((entry) => !/;\s*q=0(\.0*)?\s*$/.test(entry));
  return Object.keys(ENCODINGS).find((name) => accepted.some((entry) => entry.split(";")[0].trim() === name));
}

/** @type {Map<string, { modified: number, body: Buffer }>} */
const compressed = new Map();

/**
 * @param {string} file
 * @param {string} encoding
 */
async function readCompressed(file, encoding) {
  const [key, modified] = [`${encoding} ${file}`, (await stat(file)).mtimeMs];
  let known = compressed.get(key);
  if (known?.modified !== modified) known = { modified, body: await ENCODINGS[encoding](await readFile(file)) };
  compressed.set(key, known);
  return known.body;
}

/**
 * The file that a request names, unless it is missing or lies outside the folder.
 * @param {string} folder
 * @param {string} base
 * @param {string} target
 * @param {string} [encoding]
 */
async function find(folder, base, target, encoding) {
  try {
    const path = decodeURIComponent(target.split("?")[0]);
    if (!path.startsWith(base)) return undefined;
    const root = await realpath(folder);
    const file = await realpath(join(root, path.slice(base.length), path.endsWith("/") ? "index.html" : ""));
    if (!file.startsWith(root + sep)) return undefined;
    const body = await (encoding ? readCompressed(file, encoding) : readFile(file));
    return { type: CONTENT_TYPES[extname(file)] ?? "application/octet-stream", body };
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
  const server = createServer(async ({ method, url = "", headers }, response) => {
    if (method !== "GET" && method !== "HEAD") return response.writeHead(405, { allow: "GET, HEAD" }).end();
    const encoding = chooseEncoding(String(headers["accept-encoding"] ?? ""));
    const file = await find(folder, base, url, encoding);
    if (!file) return response.writeHead(404, { "content-type": "text/plain" }).end("Not found\n");
    response.writeHead(200, {
      "content-type": file.type,
      "content-length": file.body.length,
      ...(encoding && { "content-encoding": encoding }),
      vary: "accept-encoding",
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
