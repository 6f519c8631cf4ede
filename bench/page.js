// How soon the page answers, in Chromium.
import { launchBrowser, started } from "../scripts/lib/browser.js";
import { inProject } from "../scripts/lib/process.js";
import { setText, textbox } from "../tests/browser/editors.js";
import { serve } from "../www/package/server.js";
import { GROWTH_LIMIT } from "./growth.js";
import { deleteRoot, ownerGraph, sample, shopListYaml, times, writeYaml } from "./inputs.js";
import { atMost, median, milliseconds, ratio } from "./measure.js";

const FRAME_MS = 1000 / 60;

/**
 * Runs in the page. Times from the next `event` until the frame is painted in which `element` shows `text`, or, with
 * no `text`, in which it has changed at all. The timing is wrapped so that it can be awaited after the event is sent.
 */
function startTiming(element, { event, text }) {
  const timing = new Promise((resolve) => {
    let start;
    window.addEventListener(event, ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (start === undefined || (text && !element.textContent.includes(text))) return;
      observer.disconnect();
      // A message posted from a frame's callback is handled right after that frame is painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - start);
      requestAnimationFrame(() => port2.postMessage(null));
    });
    observer.observe(element, { subtree: true, childList: true, characterData: true, attributes: true });
  });
  return { timing };
}

async function untilPainted(region, expected, act) {
  const handle = await region.evaluateHandle(startTiming, expected);
  // A pause of any length, so that input falls anywhere within a frame.
  await region.page().waitForTimeout(100 + Math.random() * FRAME_MS);
  await act();
  return handle.evaluate(({ timing }) => timing);
}

async function medianOf(rounds, measure) {
  const results = [];
  for (let round = 0; round < rounds; round++) results.push(await measure(round));
  return median(results);
}

const region = (page, name) => page.getByRole("region", { name, exact: true });

async function keystroke(open) {
  const patch = "spec:\n  template:\n    spec:\n      containers:\n      - name: app\n        image: nginx:v";
  const page = await open({ view: "patch", document: sample("web-deployment.yaml"), patch });
  await textbox(page, "Patch").press("ControlOrMeta+End");
  const time = await medianOf(41, (round) => {
    const expected = { event: "keydown", text: `nginx:v${"1".repeat(round + 1)}` };
    return untilPainted(region(page, "Result"), expected, () => page.keyboard.press("1"));
  });
  return [
    "A keystroke until the result is painted, on `web-deployment.yaml`",
    milliseconds(time),
    atMost(time, FRAME_MS, milliseconds),
  ];
}

/** Runs in the page. Gives the longest time for which a timer had to wait, until it is asked. */
function watchForStalls() {
  let [last, longest] = [performance.now(), 0];
  setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  });
  return { longest: () => longest };
}

/** Each pause lets the page read the text, show its answer and store it. */
async function typingAfterPaste(page, name, text, where) {
  await setText(page, name, text);
  const box = textbox(page, name);
  await box.press("ControlOrMeta+End");
  const stalls = await page.evaluateHandle(watchForStalls);
  const time = await medianOf(25, async (round) => {
    const time = await untilPainted(box, { event: "keydown" }, () => page.keyboard.press("#"));
    if (round % 5 === 4) {
      await page.waitForTimeout(1500);
      await page.getByRole("progressbar").waitFor({ state: "detached" });
    }
    return time;
  });
  const longest = await stalls.evaluate(({ longest }) => longest());
  return [
    `A keystroke until it is painted, in 5 MB ${where}`,
    `${milliseconds(time)} (longest stall: ${milliseconds(longest)})`,
    atMost(time, 100, milliseconds),
  ];
}

const typingInDocument = async (open) =>
  typingAfterPaste(await open({ view: "patch" }), "Document", shopListYaml(165), "of document");

const typingInLink = async (open) =>
  typingAfterPaste(await open({ document: "{}" }), "Document", shopListYaml(165), "pasted over a link");

async function typingInObjects(open) {
  const objects = writeYaml(JSON.parse(ownerGraph("tree", 18_000)));
  return typingAfterPaste(await open({ view: "delete" }), "Objects", objects, "of objects");
}

async function lineDiff(open) {
  const measure = async (lines) => {
    const page = await open({ view: "patch", type: "merge", document: "{}", patch: "{}" });
    const list = (word) => `list:\n${times(lines, (index) => `- ${index % 2 ? "same" : word}-${index}\n`).join("")}`;
    await setText(page, "Document", list("old"));
    return medianOf(5, (round) => {
      const paste = () => setText(page, "Patch", list(`new${round}`));
      return untilPainted(region(page, "Result"), { event: "paste", text: `new${round}-0` }, paste);
    });
  };
  const [small, big] = [await measure(10_000), await measure(100_000)];
  const time = `${milliseconds(small)} → ${milliseconds(big)}, ${ratio(big / small)}`;
  return [
    "A line diff of 10,000 → 100,000 lines, every other one changed",
    time,
    atMost(big / small, GROWTH_LIMIT, ratio),
  ];
}

async function deletionStep(open) {
  const page = await open({ view: "delete" });
  await setText(page, "Objects", ownerGraph("tree", 5000));
  await page.getByText("5,000 live").waitFor();
  await setText(page, "Command", deleteRoot("foreground"));
  await page.keyboard.press("Enter");
  await page.getByText(/of 6,?250/).waitFor();
  await page.getByRole("slider").fill("0");
  const next = page.getByRole("button", { name: "Next step" });
  const time = await medianOf(21, () => untilPainted(page.locator(".caption"), { event: "click" }, () => next.click()));
  return [
    "A deletion step until it is painted, among 5,000 objects",
    milliseconds(time),
    atMost(time, 100, milliseconds),
  ];
}

async function manyReplicas(open) {
  const page = await open({ view: "delete", workloads: 1, objects: sample("running-list.yaml") });
  await setText(page, "Command", "kubectl scale deployment web --replicas=30000");
  const stalls = await page.evaluateHandle(watchForStalls);
  const start = performance.now();
  await page.keyboard.press("Enter");
  await page.getByText("writes so far").waitFor();
  await page.getByText("30,000 of 30,000 Pods ready").waitFor({ timeout: 300_000 });
  const time = performance.now() - start;
  const longest = await stalls.evaluate(({ longest }) => longest());
  return [
    "The longest stall while `--replicas=30000` is worked out, in one run",
    `${milliseconds(longest)} (the answer after ${milliseconds(time)})`,
    atMost(longest, 300, milliseconds),
  ];
}

export async function* page() {
  const [browser, site] = await Promise.all([launchBrowser(), serve(inProject("dist"))]);
  async function open(params) {
    for (const context of browser.contexts()) await context.close();
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    await page.goto(`${site.url}#${new URLSearchParams(params)}`);
    await started(page);
    return page;
  }
  try {
    yield [`In Chromium ${browser.version().split(".")[0]}`, "Median", "Target"];
    const typing = [keystroke, typingInDocument, typingInObjects, typingInLink];
    for (const measure of [...typing, lineDiff, deletionStep, manyReplicas]) yield await measure(open);
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
