// The `kubedry` command: arguments in, an exit status out.
import { readFileSync } from "node:fs";
import { readArguments } from "./terminal/arguments.js";
import { helpFor } from "./terminal/help.js";
import { complain, print } from "./terminal/output.js";

/**
 * Each job is imported when it is needed, since the start is most of a short command's time.
 * @param {string[]} args
 */
export async function runCommand(args) {
  try {
    const call = readArguments(args);
    if (call.job === "help") return print(helpFor(call.words[0]));
    if (call.job === "version") {
      return print(JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")).version);
    }
    if (call.job === "serve") return await (await import("./terminal/serve.js")).serveSite(call.words);
    const { answer } = await import("./terminal/answer.js");
    process.exitCode = await answer(call);
  } catch (error) {
    complain(error, args.includes("--json"));
    process.exitCode = 2;
  }
}
