// This machine's files and streams, as src/cli/host.rs asks for them.
import * as fs from "node:fs";
import { join, relative, sep } from "node:path";
import { isatty } from "node:tty";

const CHUNK_BYTES = 1 << 16;

/**
 * A pipe that another program has made non-blocking is not always ready.
 * @param {() => number} transfer
 */
function whenReady(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/**
 * In chunks, since a pipe or a device has no size to ask for.
 * @param {string | undefined} path
 * @param {number} limit
 */
function read(path, limit) {
  const descriptor = path === undefined ? 0 : fs.openSync(path, "r");
  const chunks = [];
  try {
    for (let size = 0; size <= limit;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = whenReady(() => fs.readSync(descriptor, chunk));
      if (length === 0) break;
      chunks.push(chunk.subarray(0, length));
      size += length;
    }
  } finally {
    if (path !== undefined) fs.closeSync(descriptor);
  }
  return Buffer.concat(chunks);
}

/** @param {string} path */
function statOf(path) {
  try {
    return fs.statSync(path);
  } catch {
    return undefined;
  }
}

/**
 * `readdirSync` would follow links.
 * @param {string} folder
 * @param {boolean} recursive
 */
function walk(folder, recursive) {
  const entries = [];
  const walker = fs.opendirSync(folder, { recursive });
  try {
    for (let entry; (entry = walker.readSync());) {
      const path = relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/");
      entries.push({ path, isFolder: entry.isDirectory() });
    }
  } finally {
    walker.closeSync();
  }
  return entries;
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function save(path, bytes) {
  const existing = statOf(path);
  // A device or a pipe must not be replaced.
  if (existing && !existing.isFile()) return fs.writeFileSync(path, bytes);
  const target = existing ? fs.realpathSync(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  try {
    fs.writeFileSync(draft, bytes, { mode: 0o600, flag: "wx", flush: true });
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/**
 * @param {number} descriptor
 * @param {Uint8Array} bytes
 */
function write(descriptor, bytes) {
  // Only these streams speak UTF-8 to a Windows console.
  if (isatty(descriptor)) return void (descriptor === 1 ? process.stdout : process.stderr).write(Buffer.from(bytes));
  for (let done = 0; done < bytes.length;) done += whenReady(() => fs.writeSync(descriptor, bytes, done));
}

export async function nodeHost() {
  const progress = isatty(2) ? await import("./progress.js") : undefined;
  /** @type {(() => void) | undefined} */
  let endProgress;
  return {
    read,
    walk,
    save,
    write,
    isFolder: (/** @type {string} */ path) => statOf(path)?.isDirectory() ?? false,
    isTerminal: isatty,
    variable: (/** @type {string} */ name) => process.env[name],
    /** @param {boolean} isWorking */
    showProgress(isWorking) {
      endProgress?.();
      endProgress = isWorking ? progress?.startProgress() : undefined;
    },
  };
}
