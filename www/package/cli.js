#!/usr/bin/env node
// The `kubedry` command is src/cli, in wasm. Node gives it files and streams, and serves the playground.
import { setFlagsFromString } from "node:v8";
import { problemIn, withEngine } from "./engine.js";
import { nodeHost } from "./host.js";
import { init } from "./node.js";

// Node does not exit until V8 has finished optimising what ran, so only a long command should set that off.
setFlagsFromString("--wasm-tiering-budget=100000000");
setFlagsFromString("--wasm-lazy-validation");
await init();

const words = process.argv.slice(2);
const host = await nodeHost();
try {
  const status = withEngine((engine) => engine.runCommand(words, host));
  if (status === undefined) await (await import("./serve.js")).serveSite(words);
  else process.exitCode = status;
} catch (error) {
  console.error(`kubedry: ${problemIn(error).message}`);
  process.exitCode = 2;
}
