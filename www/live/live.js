// Makes the code blocks of a docs page live, and follows the page when its content changes.
import { readBlocks } from "./blocks.js";
import { runsKubectl } from "./commands.js";
import { play } from "./engine.js";
import { Panel } from "./panel.js";
import { scriptsOf } from "./scripts.js";

const BATCH_MS = 50;

/** @type {import("./blocks.js").Block[]} */
let blocks = [];
/** @type {Map<Node, Panel>} */
const panels = new Map();
/** It changes with every run, so that a late answer is dropped. */
let turn = 0;
let isPrepared = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let dueScan;
const observer = new MutationObserver(scanSoon);

/**
 * Output that comes or goes above a block must not move it from under the pointer.
 * @param {Panel} panel
 * @param {() => void} change
 */
function keepingInPlace({ host }, change) {
  const before = host.getBoundingClientRect().top;
  change();
  scrollBy({ top: host.getBoundingClientRect().top - before, behavior: "instant" });
}

/** Leaves the page as it was. */
function withdraw() {
  console.warn("kubedry's engine could not be loaded, so the page is not live.");
  observer.disconnect();
  clearTimeout(dueScan);
  for (const { host } of panels.values()) host.remove();
}

async function prepare() {
  if (isPrepared) return;
  isPrepared = true;
  if (!(await play([]))) withdraw();
}

/**
 * Plays the page down to this block, and on to the last that shows output, which an edit may have outdated.
 * @param {Panel} panel
 */
async function run(panel) {
  const thisTurn = ++turn;
  const played = blocks.filter(({ kind }) => kind !== "file").map(({ node }) => panels.get(node));
  const count = played.findLastIndex((other) => other === panel || other?.hasOutput) + 1;
  const edited = blocks.map((block) => ({ ...block, text: panels.get(block.node)?.text ?? block.text }));
  panel.busy = true;
  const results = await play(scriptsOf(edited).slice(0, count));
  panel.busy = false;
  if (!results) return withdraw();
  if (thisTurn !== turn) return;
  keepingInPlace(panel, () => {
    for (const [index, result] of results.entries()) {
      const failure = result.steps.find((step) => step.error && !step.isHandled)?.error;
      if (!played[index] && failure) console.warn(`kubedry: the page's set-up failed: ${failure.message}`);
      played[index]?.show(result, played[index] === panel);
    }
  });
}

/** @param {Panel} pressed */
function startOver(pressed) {
  turn++;
  keepingInPlace(pressed, () => {
    for (const panel of panels.values()) panel.reset();
  });
}

function scan() {
  dueScan = undefined;
  blocks = readBlocks();
  const isLive = blocks.some(({ kind, text }) => kind === "commands" && runsKubectl(text));
  const shown = new Map(blocks.filter(({ kind }) => isLive && kind !== "setup").map((block) => [block.node, block]));
  for (const [node, panel] of panels) {
    if (panel.host.isConnected && shown.get(node)?.text === panel.block.text) continue;
    panel.host.remove();
    panels.delete(node);
  }
  // A site that restores a copy of an earlier page brings back empty hosts with it.
  for (const host of document.querySelectorAll("kubedry-live")) if (!host.shadowRoot) host.remove();
  for (const [node, block] of shown) {
    if (!panels.has(node)) panels.set(node, new Panel(block, { run, startOver, prepare }));
  }
  observer.takeRecords();
}

function scanSoon() {
  dueScan ??= setTimeout(scan, BATCH_MS);
}

function begin() {
  observer.observe(document.documentElement, { childList: true, characterData: true, subtree: true });
  scan();
}

// A site that changes pages without a reload may run its scripts again.
if (!customElements.get("kubedry-live")) {
  customElements.define("kubedry-live", class extends HTMLElement {});
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", begin);
  else begin();
}
