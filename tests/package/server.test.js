import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { inProject } from "../../scripts/lib/process.js";
import { serve } from "../../www/package/server.js";

const folder = mkdtempSync(join(tmpdir(), "kubedry-served-"));
for (const name of ["site", "site-private"]) mkdirSync(join(folder, name));
for (const name of ["site/index.html", "site/a b.wasm", "outside.txt", "site-private/key"])
  writeFileSync(join(folder, name), name);
symlinkSync(join(folder, "outside.txt"), join(folder, "site/link.txt"));

const { server, url, close } = await serve(join(folder, "site"));
after(() => close().then(() => rmSync(folder, { recursive: true })));

/** `fetch` would tidy the path before sending it. */
async function statusOf(path, method = "GET") {
  const [response] = await once(request(url, { path, method }).end(), "response");
  return response.resume().statusCode;
}

const kubedry = (...args) =>
  spawnSync(process.execPath, [inProject("www/package/cli.js"), ...args], { encoding: "utf8" });

test("it listens on loopback only", () => {
  assert.equal(server.address().address, "127.0.0.1");
});

test("it serves the folder's files with their types", async () => {
  assert.equal(await (await fetch(`${url}?from=chat`)).text(), "site/index.html");
  assert.equal((await fetch(`${url}a%20b.wasm`)).headers.get("content-type"), "application/wasm");
});

test("it serves nothing outside the folder", async () => {
  const paths = ["/../outside.txt", "/%2e%2e/outside.txt", "/..%2foutside.txt", "/../site-private/key", "/link.txt"];
  for (const path of [...paths, `/${folder}/outside.txt`]) assert.equal(await statusOf(path), 404, path);
});

test("it outlives bad requests", async () => {
  for (const path of ["/%", "/%00", "/missing", "/index.html/"]) assert.equal(await statusOf(path), 404, path);
  assert.equal(await statusOf("/", "PUT"), 405);
  assert.equal(await statusOf("/"), 200);
});

test("the command explains a bad or taken port in one line", () => {
  const taken = `${server.address().port}`;
  const cases = { eighty: /from 0 to 65535, not "eighty"/, 70000: /from 0 to 65535/, [taken]: /is in use/ };
  for (const [port, message] of Object.entries(cases)) {
    const { status, stderr } = kubedry("--port", port);
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.equal(stderr.trim().split("\n").length, 1);
  }
});

test("the command has help and a version", () => {
  assert.match(kubedry("--help").stdout, /--port N/);
  assert.match(kubedry("--version").stdout, /^\d+\.\d+\.\d+\n$/);
});

test("it compresses for a client that can take it, and only then", async () => {
  const text = "kubedry ".repeat(1000);
  writeFileSync(join(folder, "site/long.js"), text);
  const cases = { "gzip, br": "br", "gzip, br;q=0": "gzip", identity: null };
  for (const [accepted, encoding] of Object.entries(cases)) {
    const response = await fetch(`${url}long.js`, { headers: { "accept-encoding": accepted } });
    assert.equal(response.headers.get("content-encoding"), encoding);
    assert.equal(response.headers.get("content-length") < 200, encoding !== null);
    assert.equal(await response.text(), text);
  }
});
