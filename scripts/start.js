// npm start -- [--port N]
import { runCommand } from "../www/package/command.js";
import { buildSite } from "./lib/build.js";
import { main } from "./lib/process.js";
import { setUp } from "./lib/setup.js";

await main(async () => {
  await setUp();
  await buildSite("release");
  await runCommand(process.argv.slice(2));
});
