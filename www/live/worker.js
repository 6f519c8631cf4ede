// The engine of a live page. It plays the page's scripts in order on one cluster.
/* global WASM_FILE */
import { Cluster, createLink } from "../package/api.js";
import { start } from "../package/engine.js";
import { asCommands } from "./scripts.js";

/** @import { Script } from "./scripts.js" */
/**
 * @typedef {Pick<import("../package/index.js").Playback, "steps" | "printedAfter" | "error"> & { fragment?: string }} Result
 * `fragment` opens the playground on the cluster after this script.
 */

/** @type {Cluster | undefined} */
let cluster;
/** @type {{ key: string, result: Result }[]} */
let played = [];

/**
 * What has been played is kept for as long as the scripts agree with it.
 * @param {Script[]} scripts
 */
function play(scripts) {
  const keys = scripts.map((script) => JSON.stringify(script));
  if (!cluster || played.some(({ key }, index) => index < keys.length && key !== keys[index])) {
    cluster?.free();
    cluster = new Cluster("");
    played = [];
  }
  for (let index = played.length; index < scripts.length; index++) {
    const { text, files } = scripts[index];
    const { steps, printedAfter, error } = cluster.play(text, { files });
    const commands = asCommands(scripts.slice(0, index + 1));
    const created = createLink({ view: "delete", workloads: true, complete: true, commands });
    const fragment = created.ok ? created.link : undefined;
    played.push({ key: keys[index], result: { steps, printedAfter, error, fragment } });
  }
  return played.slice(0, scripts.length).map(({ result }) => result);
}

self.onmessage = async (/** @type {MessageEvent<Script[]>} */ { data, ports: [reply] }) => {
  try {
    await start((engine) => engine.default({ module_or_path: new URL(WASM_FILE, location.href) }));
    reply.postMessage(play(data));
  } catch (error) {
    console.warn("kubedry:", error);
    reply.postMessage(undefined);
  }
};
