// npm runs this before it packs the package, and to build an install from git. It also runs it after `npm install`
// in a checkout, where nobody has asked for a build.
import { resolve } from "node:path";
import { inProject, main, run } from "./lib/process.js";

const { npm_command: command, npm_config_local_prefix: prefix = "" } = process.env;
const isInstallingHere = command !== "pack" && command !== "publish" && resolve(prefix) === resolve(inProject());
// npm 10 runs this script even when told to run none.
const isUnwanted = process.env.npm_config_ignore_scripts === "true";

if (!isInstallingHere && !isUnwanted) await main(() => run(process.execPath, ["scripts/build.js"]));
