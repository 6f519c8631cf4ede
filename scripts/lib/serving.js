// Starts a command that serves the playground, as a user would.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Stop } from "./process.js";

/**
 * Waits until the command prints an address.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} options
 */
export async function startServing(program, args, options) {
  // npm and npx serve from a grandchild, so the command gets a process group of its own, which `stop` ends.
  const child = spawn(program, args, { ...options, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  const stop = () => child.pid && child.exitCode === null && process.kill(-child.pid);
  process.once("SIGINT", stop);
  for await (const line of createInterface(child.stdout)) {
    const url = line.match(/http:\/\/\S+/)?.[0];
    if (!url) continue;
    process.off("SIGINT", stop);
    return { url, stop };
  }
  throw new Stop(`\`${[program, ...args].join(" ")}\` printed no address.`);
}
