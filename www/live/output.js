// Draws what a block's commands gave. All of it is text.

/** @import { Advice, PlayedCommand } from "../package/index.js" */

const SEVERITIES = ["error", "warning", "note"];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Backticks mark code.
 * @param {string} text
 */
const prose = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** @param {(Node | string)[]} lines */
const terminal = (...lines) => element("pre", { tabIndex: 0, translate: false }, ...lines);

/**
 * @param {string} text
 * @param {string} [className]
 */
const printed = (text, className = "") => (text ? [element("span", { className }, text.replace(/\n?$/, "\n"))] : []);

/**
 * @param {string} className
 * @param {(Node | string)[]} summary
 * @param {Node[]} content
 */
const folded = (className, summary, ...content) =>
  element("details", { className }, element("summary", {}, ...summary), ...content);

/** @param {Omit<Advice, "rule">} advice */
function adviceLine({ severity, message, fix }) {
  const label = element("b", {}, `${severity[0].toUpperCase()}${severity.slice(1)}: `);
  const cure = fix?.command ? [element("p", {}, ...prose(fix.label)), terminal(fix.command)] : [];
  return folded(`advice ${severity}`, [label, ...prose(message)], ...cure);
}

/**
 * @param {PlayedCommand} step
 * @returns {Omit<Advice, "rule">[]}
 */
function adviceOf({ advice, dataLoss, doubts, dependsOn }) {
  const caveats = doubts.map((doubt) => `A cluster also checks this, and kubedry does not: ${doubt}`);
  if (dependsOn) caveats.push("This result may depend on an earlier command that is not modelled.");
  // A tutorial leaves out `-n` on purpose.
  const telling = advice.filter(({ rule }) => rule !== "default-namespace");
  const losses = dataLoss.map((message) => ({ severity: /** @type {const} */ ("warning"), message }));
  const notes = caveats.map((message) => ({ severity: /** @type {const} */ ("note"), message }));
  return [...losses, ...telling, ...notes];
}

/**
 * @param {PlayedCommand} step
 * @param {boolean} echoes whether the command is shown above its output
 */
function linesOf({ command, verdict, printedBefore, output, error }, echoes) {
  const echo = echoes ? printed(`$ ${command.replace(/\n[^]*/, " …")}`, "aside") : [];
  const lines = [...printed(printedBefore), ...echo, ...printed(output)];
  if (verdict === "skipped") return [...lines, ...printed("Not run.", "aside")];
  if (verdict === "unanswered") return [...lines, ...printed(`kubedry has no answer: ${error?.message}`, "unknown")];
  return [...lines, ...printed(error?.message ?? "", "refusal")];
}

/** @param {PlayedCommand["diffs"][number]} written */
function diffOf({ object, change, diff }) {
  /** @type {Record<string, string>} */
  const classes = { "+": "added", "-": "removed", "@": "aside" };
  const lines = diff.split("\n").flatMap((line) => printed(line, classes[line[0]]));
  return [element("p", {}, `${object}, ${change}`), ...(diff ? [terminal(...lines)] : [])];
}

/** @param {import("./worker.js").Result} result */
export function outputOf({ steps, printedAfter, error }) {
  const lines = [
    ...steps.flatMap((step) => linesOf(step, steps.length > 1)),
    ...printed(printedAfter),
    ...printed(error?.message ?? "", "unknown"),
  ];
  /** @type {Node[]} */
  const parts = [terminal(...(lines.length ? lines : printed("No output.", "aside")))];
  const advice = new Map(steps.flatMap(adviceOf).map((piece) => [piece.message, piece]));
  const worstFirst = SEVERITIES.flatMap((level) => [...advice.values()].filter(({ severity }) => severity === level));
  parts.push(...worstFirst.map(adviceLine));
  const diffs = steps.flatMap((step) => step.diffs);
  if (diffs.length) parts.push(folded("", ["What changed"], ...diffs.flatMap(diffOf)));
  const actions = steps.flatMap((step) => step.controllers).map((action) => element("li", {}, ...prose(action)));
  if (actions.length) parts.push(folded("", ["What the controllers did"], element("ol", {}, ...actions)));
  return parts;
}
