// Running other programs from the project's root.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string[]} parts */
export const inProject = (...parts) => join(root, ...parts);

/** A failure whose message says it all, so it is printed without a stack. */
export class Stop extends Error {}

/** @param {string} message */
export const say = (message) => console.error(`kubedry: ${message}`);

/**
 * Runs a program with its output shown, and stops if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<string>} its standard output, if `options` pipe that
 */
export async function run(program, args, options) {
  const child = spawn(program, args, { cwd: root, stdio: "inherit", ...options });
  const [[status], output = []] = await Promise.all([once(child, "close"), child.stdout?.toArray()]);
  if (status !== 0) throw new Stop(`\`${[program, ...args].join(" ")}\` failed.`);
  return Buffer.concat(output).toString();
}

/** @type {import("node:child_process").SpawnOptions} */
export const captured = { stdio: ["ignore", "pipe", "inherit"] };

/** For steps that run inside `npm pack`, whose callers read the tarball's name from standard output. */
export const toStderr = { stdio: /** @type {["ignore", 2, 2]} */ (["ignore", 2, 2]) };

/**
 * @param {string} script a path under node_modules
 * @param {string[]} args
 */
export const runPackage = (script, ...args) => run(process.execPath, [inProject("node_modules", script), ...args]);

/**
 * npm is a batch file on Windows, so it is started through the script that npm names.
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 */
export function npm(args, options) {
  const script = process.env.npm_execpath;
  return script?.endsWith("npm-cli.js") ? run(process.execPath, [script, ...args], options) : run("npm", args, options);
}

/**
 * What a program prints, or `undefined` if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function outputOf(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * The steps that the command line names, in their own order; all of them if it names none.
 * @template Step
 * @param {Record<string, Step>} steps
 * @param {string[]} names
 */
export function chosen(steps, names) {
  const unknown = names.find((name) => !Object.hasOwn(steps, name));
  if (unknown) throw new Stop(`\`${unknown}\` is not one of ${Object.keys(steps).join(", ")}.`);
  return Object.entries(steps).filter(([name]) => names.length === 0 || names.includes(name));
}

/**
 * @param {unknown} error
 * @returns {error is Error}
 */
const isUsageError = (error) => error instanceof Error && "code" in error && /^ERR_PARSE_ARGS/.test(`${error.code}`);

/**
 * Runs a script's body, and reports a `Stop` in one line.
 * @param {() => unknown} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof Stop || isUsageError(error))) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}
