// Answers as a person reads them, and as GitHub Actions shows them.
import { annotate, inGitHubActions, placeOf, printLines } from "./output.js";

/** @import { Advice, Diagnosis, PlayedCommand, PlayedScript } from "../index.js" */
/** @import { Span, Stream, Style } from "./output.js" */
/** @typedef {string | Span[]} Line */

/** @type {Record<Advice["severity"], Style>} */
const COLOURS = { error: "red", warning: "yellow", note: "cyan" };
/** @type {Record<string, Style>} */
const DIFF_COLOURS = { "+": "green", "-": "red", "@": "faint" };

/** @param {string} text */
const linesOf = (text) => (text ? text.replace(/\n$/, "").split("\n") : []);

/** @type {(text: string, depth?: number) => string[]} */
const indented = (text, depth = 2) => linesOf(text).map((line) => " ".repeat(depth) + line);

/** @type {(heading: string, lines: Line[], style?: Style) => Line[]} */
const section = (heading, lines, style = "bold") => (lines.length > 0 ? ["", [[style, heading]], ...lines] : []);

/**
 * @param {Advice} advice
 * @returns {Line[]}
 */
function adviceLines({ severity, rule, message, fix, ...at }) {
  const place = placeOf(at);
  return [
    [place && `${place}: `, [COLOURS[severity], `${severity}:`], ` ${message} `, ["faint", `[${rule}]`]],
    ...(fix ? [`  ${fix.label}:`, ...indented(fix.command ?? fix.patch, 4)] : []),
  ];
}

/** @type {(stream: Stream, advice: Advice[]) => void} */
export const printAdvice = (stream, advice) => printLines(stream, advice.flatMap(adviceLines));

/** @type {(diff: PlayedCommand["diffs"][number]) => Line[]} */
function diffLines({ object, change, diff }) {
  const coloured = (/** @type {string} */ line) =>
    /** @type {Line} */ (DIFF_COLOURS[line[0]] ? [[DIFF_COLOURS[line[0]], line]] : line);
  return ["", [["bold", `${object} is ${change}`]], ...linesOf(diff).map(coloured)];
}

/** @type {(step: PlayedCommand) => Line[]} */
function remarks({ controllers, dataLoss, advice, doubts, dependsOn }) {
  const listed = (/** @type {string[]} */ texts) => texts.flatMap((text) => indented(text));
  return [
    ...section("Then the controllers:", listed(controllers)),
    ...section("Data is lost:", listed(dataLoss), "red"),
    ...section("Accepted as far as kubedry checks. It did not run:", listed(doubts), "yellow"),
    ...(dependsOn ? ["", `This may depend on line ${dependsOn}, which kubedry does not model.`] : []),
    ...(advice.length > 0 ? ["", ...advice.flatMap(adviceLines)] : []),
  ];
}

/**
 * @param {PlayedCommand} step
 * @param {Stream} commentary where kubedry's own words go
 */
function printStep(step, commentary) {
  const { error, verdict, warnings, stdout } = step;
  printLines(
    process.stderr,
    warnings.map((warning) => [["yellow", "Warning:"], ` ${warning}`]),
  );
  printLines(process.stdout, linesOf(stdout));
  if (verdict === "skipped") printLines(commentary, [[["faint", "The script does not get here."]]]);
  else if (error) {
    const place = placeOf(error);
    const source = verdict === "unanswered" ? `kubedry: ${place && `${place}: `}` : "";
    printLines(process.stderr, [[["red", source + error.message]]]);
  }
  for (const diff of step.diffs) printLines(commentary, diffLines(diff));
  printLines(commentary, remarks(step));
}

/** @param {PlayedScript["summary"]} summary */
function summaryLines({ created, changed, removed, replaced, stuck, dataLoss }) {
  const parts = {
    Created: created,
    Changed: changed,
    Removed: removed,
    "Pods replaced": replaced,
    Stuck: stuck,
    "Data lost": dataLoss,
  };
  const filled = Object.entries(parts).filter(([, items]) => items.length > 0);
  const lines = filled.flatMap(([name, items]) => [`  ${name}:`, ...items.flatMap((item) => indented(item, 4))]);
  return section("Summary", lines.length > 0 ? lines : ["  Nothing changes."]);
}

/**
 * @param {Stream} stream
 * @param {PlayedCommand} step
 * @param {string} [runbook]
 */
function annotateStep(stream, { error, advice, doubts, dataLoss, line }, runbook) {
  const inRunbook = runbook ? { file: runbook, line } : {};
  /** @param {{ input?: string, line?: number }} at */
  const place = ({ input, line }) => (input && input !== "STDIN" ? { file: input, line } : inRunbook);
  if (error) annotate(stream, "error", { ...place(error), title: "kubedry" }, error.message);
  for (const { severity, rule, message, ...at } of advice) {
    annotate(stream, severity === "note" ? "notice" : severity, { ...place(at), title: rule }, message);
  }
  for (const doubt of doubts) annotate(stream, "warning", { ...inRunbook, title: "Not checked" }, doubt);
  for (const loss of dataLoss) annotate(stream, "warning", { ...inRunbook, title: "Data is lost" }, loss);
}

/**
 * @param {PlayedScript} playback
 * @param {{ runbook?: string, json: boolean, isPiped: boolean }} options
 */
export function printPlayback({ steps, summary }, { runbook, json, isPiped }) {
  const commentary = json || isPiped ? process.stderr : process.stdout;
  for (const [index, step] of steps.entries()) {
    const heading = /** @type {Line} */ ([
      ["bold", `$ ${linesOf(step.command)[0]}`],
      ["faint", `  # line ${step.line}`],
    ]);
    if (runbook && !json) printLines(commentary, index > 0 ? ["", heading] : [heading]);
    if (!json) printStep(step, commentary);
    if (inGitHubActions) annotateStep(commentary, step, runbook);
  }
  if (json) return;
  printLines(
    commentary,
    runbook
      ? summaryLines(summary)
      : section(
          "Stuck:",
          summary.stuck.flatMap((it) => indented(it)),
          "yellow",
        ),
  );
}

/** @type {(diagnosis: Diagnosis, index: number) => void} */
export function printDiagnosis({ chain, collect, ways }, index) {
  /** @type {(link: Diagnosis["chain"][number]) => Line} */
  const link = ({ object, reason, rootCause, others = [] }) => [
    "  ",
    ["bold", others.length > 0 ? `${object} and ${others.length} more` : object],
    rootCause ? ["red", " (root cause)"] : "",
    `: ${reason}`,
  ];
  /** @type {(way: Diagnosis["ways"][number], rank: number) => Line[]} */
  const way = ({ label, risk, note = "", commands, skipped }, rank) => [
    [`  ${rank + 1}. ${label} `, ["yellow", `(${risk})`]],
    ...indented(note, 5),
    ...commands.flatMap((command) => indented(command, 7)),
    ...skipped.map((text) => `     It skips: ${text}`),
  ];
  const lines = [
    ...section(`Why ${chain[0].object} is still there`, chain.map(link)),
    ...section(
      "To learn more, run these read-only commands and give kubedry their output too",
      collect.flatMap((it) => indented(it)),
    ),
    ...section("Ways out, safest first", ways.flatMap(way)),
  ];
  printLines(process.stdout, lines.slice(index === 0 ? 1 : 0));
}
