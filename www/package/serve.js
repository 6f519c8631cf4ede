// Serves the playground, for `kubedry` without a command and for `npm start`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { serve } from "./server.js";

/** Drafts are stored by origin, so a steady port lets them outlive the server. */
const USUAL_PORT = 8134;
const site = fileURLToPath(new URL("../../dist", import.meta.url));

/** @param {unknown} error */
const isPortTaken = (error) => error instanceof Error && "code" in error && error.code === "EADDRINUSE";

/** @param {string[]} args */
function readPort(args) {
  const { port } = parseArgs({ args, options: { port: { type: "string", short: "p" } } }).values;
  if (port === undefined || (/^\d+$/.test(port) && Number(port) <= 65535)) return port && Number(port);
  throw new Error(`--port takes a number from 0 to 65535, not "${port}".`);
}

/** @param {string[]} args */
async function listen(args) {
  const port = readPort(args);
  if (!existsSync(join(site, "index.html"))) throw new Error("The site is not built: run `npm run build`.");
  try {
    return await serve(site, { port: typeof port === "number" ? port : USUAL_PORT });
  } catch (error) {
    if (!isPortTaken(error)) throw error;
    if (port === undefined) return serve(site);
    throw new Error(`Port ${port} is in use: choose another with --port.`, { cause: error });
  }
}

/**
 * @param {string[]} args
 * @returns {Promise<boolean>} whether the site is now being served
 */
export async function serveSite(args) {
  try {
    console.log(`kubedry is at ${(await listen(args)).url} (Ctrl+C stops it)`);
    return true;
  } catch (error) {
    console.error(`kubedry: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
    return false;
  }
}
