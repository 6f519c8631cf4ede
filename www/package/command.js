// What `npx kubedry` and `npm start` do with their arguments.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { serve } from "./server.js";

/** Drafts are stored by origin, so a steady port lets them outlive the server. */
const USUAL_PORT = 8134;
const USAGE = `Usage: kubedry [--port N]

Serves the kubedry playground on this machine only, and prints its address.

  -p, --port N    the port to listen on; 0 takes any free one (default: ${USUAL_PORT} if it is free)
  -h, --help      print this text
  -v, --version   print the version`;

const root = fileURLToPath(new URL("../..", import.meta.url));

/** @param {unknown} error */
const isPortTaken = (error) => error instanceof Error && "code" in error && error.code === "EADDRINUSE";

/** @param {string} text */
function readPort(text) {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new Error(`--port takes a number from 0 to 65535, not "${text}".`);
}

/** @param {number | undefined} port */
async function serveSite(port) {
  const site = join(root, "dist");
  if (!existsSync(join(site, "index.html"))) throw new Error("The site is not built: run `npm run build`.");
  try {
    return await serve(site, { port: port ?? USUAL_PORT });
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
export async function runCommand(args) {
  try {
    const { values } = parseArgs({
      args,
      options: {
        port: { type: "string", short: "p" },
        help: { type: "boolean", short: "h" },
        version: { type: "boolean", short: "v" },
      },
    });
    if (values.help || values.version) {
      console.log(values.help ? USAGE : JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version);
      return false;
    }
    const { url } = await serveSite(values.port === undefined ? undefined : readPort(values.port));
    console.log(`kubedry is at ${url} (Ctrl+C stops it)`);
    return true;
  } catch (error) {
    console.error(`kubedry: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
    return false;
  }
}
