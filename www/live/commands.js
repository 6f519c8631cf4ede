// Finds the commands in the text of a code block.

const PROMPT = /^\s*\$ /;
const KUBECTL = /^\s*(\w+=\S* +)*(sudo +)?(kubectl|k) |(\$\(|\| *|&& *|; *do +)kubectl /m;
const HERE_DOCUMENT = /(?<!<)<<-?\s*['"\\]?(\w+)/;
const QUOTED_OR_COMMENT = /\\.|'[^']*'|"(\\.|[^"\\])*"|(?<=^|\s)#[^\n]*/gs;

/**
 * Whether a shell would ask for another line.
 * @param {string[]} lines
 */
function goesOn(lines) {
  const opening = lines.findIndex((line) => HERE_DOCUMENT.test(line));
  if (opening >= 0) {
    const delimiter = lines[opening].match(HERE_DOCUMENT)?.[1];
    return !lines.slice(opening + 1).some((line) => line.trim() === delimiter);
  }
  const bare = lines.join("\n").replace(QUOTED_OR_COMMENT, "");
  const opened = bare.match(/(^|[;\n])\s*(for|while|until|if)\s/g) ?? [];
  const closed = bare.match(/[;\n]\s*(done|fi)\b/g) ?? [];
  return /['"]|(\\|\||&&)\s*$/.test(bare) || opened.length > closed.length;
}

/**
 * In a block with prompts, the other lines are output.
 * @param {string} text
 */
export function scriptIn(text) {
  const lines = text.split("\n");
  if (!lines.some((line) => PROMPT.test(line))) return text.trimEnd();
  /** @type {string[][]} */
  const commands = [];
  for (const line of lines) {
    const last = commands.at(-1);
    if (last && goesOn(last)) last.push(line.replace(/^>( |$)/, ""));
    else if (PROMPT.test(line)) commands.push([line.replace(PROMPT, "")]);
  }
  return commands.flat().join("\n").trimEnd();
}

/** @param {string} script */
export const runsKubectl = (script) => KUBECTL.test(script);

/**
 * With a here-document, and after no prompt.
 * @param {string} text
 */
export const writesFile = (text) => /^\s*(cat .*(<<.*(>|\| *tee )|>.*<<)|tee .*<<)/m.test(text);
