// Everything that the command prints goes through here, so that users' text stays text.

/** @typedef {NodeJS.WriteStream} Stream */
/** @typedef {keyof typeof STYLES} Style */
/** @typedef {string | [Style, string]} Span */

const STYLES = { bold: 1, faint: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
/** What a terminal would act on: control characters but for tabs and line breaks, and marks that reorder text. */
const ACTIVE = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export const inGitHubActions = process.env.GITHUB_ACTIONS === "true";

for (const stream of [process.stdout, process.stderr]) {
  // A reader that has seen enough, such as `head`, is no failure.
  stream.on("error", (error) => {
    if (error.code !== "EPIPE") throw error;
  });
}

/** @param {string} letter */
const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** @param {string} text */
function inert(text) {
  const shown = text.replace(ACTIVE, escaped);
  // A workflow's runner takes these for commands.
  return inGitHubActions ? shown.replace(/(?<=^\s*):(?=:)|#(?=#\[)/gm, escaped) : shown;
}

/**
 * Prints lines, each a text or a row of spans.
 * @param {Stream} stream
 * @param {(string | Span[])[]} lines
 */
export function printLines(stream, lines) {
  const hasColour = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const coloured = (/** @type {Span} */ span) =>
    typeof span === "string" ? inert(span) : `\x1b[${STYLES[span[0]]}m${inert(span[1])}\x1b[0m`;
  const textOf = (/** @type {Span} */ span) => (typeof span === "string" ? span : span[1]);
  const show = (/** @type {Span[]} */ row) =>
    hasColour ? row.map(coloured).join("") : inert(row.map(textOf).join(""));
  if (lines.length > 0)
    stream.write(lines.map((line) => `${show(typeof line === "string" ? [line] : line)}\n`).join(""));
}

/** @param {string} text */
export const print = (text) => printLines(process.stdout, [text]);

/**
 * The escapes that keep a text inert are JSON's own, so the value stays what it was.
 * @param {unknown} value
 */
export const printJson = (value) => print(JSON.stringify(value, undefined, 2));

/**
 * A file and a line, as editors and terminals link them.
 * @param {{ input?: string, line?: number }} at
 */
export const placeOf = ({ input, line }) => [input, line].filter(Boolean).join(":");

/**
 * Says why there is no answer.
 * @param {unknown} error
 * @param {boolean} [asJson]
 */
export function complain(error, asJson) {
  const problem = error instanceof Error ? { ...error, message: error.message } : { message: String(error) };
  const place = placeOf(/** @type {import("../index.js").Problem} */ (problem));
  printLines(process.stderr, [`kubedry: ${place && `${place}: `}${problem.message}`]);
  if (asJson) printJson({ ok: false, error: problem, steps: [], objects: [] });
}

/**
 * One annotation of GitHub Actions.
 * @param {Stream} stream
 * @param {"error" | "warning" | "notice"} level
 * @param {Record<string, string | number | undefined>} properties
 * @param {string} message
 */
export function annotate(stream, level, properties, message) {
  const encode = (/** @type {string} */ text, /** @type {RegExp} */ special) =>
    inert(text.replace(special, encodeURIComponent));
  const given = Object.entries(properties).filter(([, value]) => value !== undefined);
  const listed = given.map(([name, value]) => `${name}=${encode(String(value), /[%\r\n:,]/g)}`);
  stream.write(`::${level} ${listed.join(",")}::${encode(message, /[%\r\n]/g)}\n`);
}
