// npm start -- [--port N]
import { serveSite } from "../www/package/serve.js";
import { buildSite } from "./lib/build.js";
import { main } from "./lib/process.js";
import { setUp } from "./lib/setup.js";

await main(async () => {
  await setUp();
  await buildSite("release");
  await serveSite(process.argv.slice(2));
});
