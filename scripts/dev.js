// npm run dev -- [--port N]: serves a debug build of the site, and builds it again on every save.
import { watch } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { serveSite } from "../www/package/serve.js";
import { buildSite } from "./lib/build.js";
import { inProject, main, say } from "./lib/process.js";
import { setUp } from "./lib/setup.js";

/** An editor's save is often several writes. */
const SETTLE_MS = 100;

let builds = Promise.resolve();
let isQueued = false;

function queueBuild() {
  if (isQueued) return;
  isQueued = true;
  builds = builds.then(async () => {
    await sleep(SETTLE_MS);
    isQueued = false;
    await main(() => buildSite("debug").then(() => say("built; reload the page")));
  });
}

await main(async () => {
  await setUp();
  await buildSite("debug");
  if (!(await serveSite(process.argv.slice(2)))) return;
  for (const folder of ["src", "www"]) watch(inProject(folder), { recursive: true }, queueBuild);
  watch(inProject(), (_, name) => {
    if (name === "index.html" || name?.endsWith(".toml")) queueBuild();
  });
});
