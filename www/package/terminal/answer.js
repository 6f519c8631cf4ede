// Reads what a call names, asks the engine, and has the answer printed.
import { setFlagsFromString } from "node:v8";
import { Refusal } from "../arguments.js";
import { problemIn, utf8, withEngine } from "../engine.js";
import { init } from "../node.js";
import { commandLine, objectNamedBy, SEVERITIES } from "./arguments.js";
import { joined, readText, readTexts, shownName, STDIN } from "./files.js";
import { USUAL_PORT } from "./help.js";
import { printJson, printLines } from "./output.js";
import { printAdvice, printDiagnosis, printPlayback } from "./report.js";

/** @import { Advice, Diagnosis, PlayedCommand, PlayedScript } from "../index.js" */
/** @import { Call } from "./arguments.js" */
/** @import { Inner } from "../cluster.js" */

/**
 * @template Result
 * @param {() => Result} work
 */
async function working(work) {
  const call = () => withEngine(work);
  return process.stderr.isTTY ? (await import("./progress.js")).withProgress(call) : call();
}

/**
 * @param {string[]} names
 * @param {Call} call
 */
async function loadCluster(names, { brokenImages }) {
  const files = [];
  for (const name of names) files.push(...(await readTexts(name, true)));
  // A kubectl that fails leaves its pipe empty.
  for (const [name, text] of files) if (!text.trim()) tellOfFile({ input: shownName(name), message: "It is empty." });
  const { text, locate } = joined(files);
  /** @type {<Placed extends { input?: string, line?: number }>(at: Placed) => Placed} */
  const inFile = (at) => (at.input === "objects" && at.line ? { ...at, ...locate(at.line) } : at);
  try {
    const cluster = await working(() => withEngine((engine) => new engine.Cluster(utf8(text), { brokenImages })));
    return { cluster, text, notes: /** @type {Advice[]} */ (cluster.advice()).map(inFile) };
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(inFile(problemIn(error))) : error;
  }
}

/**
 * The files that the commands name. One that a runbook lacks is left for its own command to report.
 * @param {string} script
 * @param {Call} call
 */
async function inputOf(script, { job }) {
  /** @type {{ name: string, recursive: boolean }[]} */
  const named = withEngine((engine) => engine.filesNamed(script));
  const texts = new Map();
  for (const { name, recursive } of named) {
    if (texts.has(name)) continue;
    const read = readTexts(name, recursive);
    for (const [file, text] of await (job === "run" ? read.catch(tellOfFile) : read)) texts.set(file, text);
  }
  return { stdin: texts.get(STDIN), files: Object.fromEntries([...texts].filter(([name]) => name !== STDIN)) };
}

/** @param {import("../index.js").Problem} problem */
function tellOfFile({ input, message }) {
  printLines(process.stderr, [`kubedry: ${input}: ${message}`]);
  return [];
}

/**
 * @param {Call} call
 * @param {string} objects
 * @param {string[]} commands
 */
async function linkTo({ site = `http://127.0.0.1:${USUAL_PORT}/`, brokenImages }, objects, commands) {
  const { createLink } = await import("../link.js");
  const made = createLink({ site, view: "delete", objects, commands, workloads: true, broken: brokenImages });
  if (!made.ok) throw new Refusal({ message: `There is no link: ${made.error.message}` });
  return made.link;
}

/** @param {string} link */
const printLink = (link) =>
  printLines(process.stdout, ["", [["faint", "This link holds your objects and commands, Secrets too:"]], link]);

/** @param {Call} call */
async function scriptOf({ job, words }) {
  if (job !== "run") return commandLine(["kubectl", ...words]);
  if (words.length !== 1) throw new Error("`run` takes one file of commands, as in `kubedry run runbook.sh`.");
  return readText(words[0]);
}

/**
 * @param {Call} call
 * @param {PlayedCommand} step
 */
function fails({ failOn }, { advice, doubts, dataLoss }) {
  const severities = [...advice.map(({ severity }) => severity), ...dataLoss.map(() => "warning")];
  const isBadEnough = (/** @type {string} */ severity) =>
    SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(failOn ?? "");
  return failOn !== undefined && (doubts.length > 0 || severities.some(isBadEnough));
}

/** @param {Call} call */
async function play(call) {
  const script = await scriptOf(call);
  const { cluster, text, notes } = await loadCluster(call.objects, call);
  const input = await inputOf(script, call);
  /** @type {[PlayedScript, string[]]} */
  const [playback, standalone] = JSON.parse(await working(() => cluster.play(utf8(script), input)));
  const runbook = call.job === "run" ? shownName(call.words[0]) : undefined;
  const files = ["STDIN", ...Object.keys(input.files)];
  /**
   * What is in no file is in the command itself.
   * @type {<Placed extends { input?: string, line?: number }>(at: Placed, line: number) => Placed}
   */
  const placed = (at, line) =>
    !at.input || files.includes(at.input) ? at : { ...at, input: runbook, line: runbook && line, column: undefined };
  const heeded = (/** @type {Advice[]} */ advice) => advice.filter(({ rule }) => !call.ignore.includes(rule));
  const steps = playback.steps.map((step) => ({
    ...step,
    error: step.error && placed(step.error, step.line),
    advice: heeded(step.advice).map((advice) => placed(advice, step.line)),
  }));
  const link = call.link ? await linkTo(call, text, standalone.filter(Boolean)) : undefined;
  if (call.json) {
    const { ok, summary } = playback;
    printJson({ ok, steps, objects: JSON.parse(cluster.objects()), summary, advice: heeded(notes), link });
  } else printAdvice(process.stderr, heeded(notes));
  // With `-o`, standard output is for the next program in a pipe.
  const isPiped = call.job !== "run" && call.words.some((word) => /^(-o|--output)/.test(word));
  printPlayback({ ...playback, steps }, { runbook, json: call.json, isPiped });
  if (link && !call.json) printLink(link);
  if (steps.some(({ verdict }) => verdict === "unanswered")) return 2;
  return !playback.ok || steps.some((step) => fails(call, step)) ? 1 : 0;
}

/**
 * @param {Inner} cluster
 * @param {Call} call
 * @returns {Diagnosis[]}
 */
function diagnose(cluster, { words, json }) {
  cluster.settle();
  if (words.length > 0) return [cluster.why(...objectNamedBy(words))];
  /** @type {string[]} */
  const ids = cluster.stuckObjects();
  if (ids.length === 0) throw new Error("None of the objects is stuck in Terminating.");
  if (json && ids.length > 1) throw new Error(`Name the object to explain, one of: ${ids.join(", ")}.`);
  return ids.map((id) => cluster.whyStuck(id));
}

/** @param {Call} call */
async function why(call) {
  const names = call.objects.length === 0 && !process.stdin.isTTY ? [STDIN] : call.objects;
  if (names.length === 0) throw new Error("`why` needs the objects: pipe them in, or name them with --objects.");
  const { cluster, text, notes } = await loadCluster(names, call);
  const diagnoses = await working(() => diagnose(cluster, call));
  const link = call.link ? await linkTo(call, text, []) : undefined;
  if (call.json) {
    printJson({ ...diagnoses[0], link });
    return 0;
  }
  printAdvice(
    process.stderr,
    notes.filter(({ rule }) => !call.ignore.includes(rule)),
  );
  diagnoses.forEach(printDiagnosis);
  if (link) printLink(link);
  return 0;
}

/**
 * @param {Call} call
 * @returns {Promise<number>} the exit status
 */
export async function answer(call) {
  // Node does not exit until V8 has finished optimising what ran, so only a long command should set that off.
  setFlagsFromString("--wasm-tiering-budget=100000000");
  setFlagsFromString("--wasm-lazy-validation");
  await init();
  return call.job === "why" ? why(call) : play(call);
}
