// Finds the commands in the text of a code block.

const PROMPT = /^\s*\$ /;
// These four are those of src/cli/check/page.rs.
const KUBECTL = /(^|[|;&(]|\b(do|then|if|until|while) )\s*(\w+=('[^']*'|"[^"]*"|[^\s'"])* +)*(sudo +)?(kubectl|k) /m;
const WRITES_FILE = /^\s*(cat|tee) .*<</m;
const PREPARES = /^((echo|printf) .*(>|\| *tee )|(sed -i|export|alias|mkdir|cd|vi|vim|nano) )/;
const ASSIGNS = /^\w+=("[^"]*"|'[^']*'|\S*)\s*(#.*)?$/;
const ENDS_IN_EDITOR = /(?<=^|\n)[ \t]*(?:vi|vim|nano) +(\S+) *(#.*)?$/;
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
 * Whether it only writes files or sets something, for the blocks below. Output can look like an assignment too.
 * @param {string} script
 * @param {boolean} isMarkedAsShell
 */
export function prepares(script, isMarkedAsShell) {
  const lines = script.split(/\n|&&/).map((line) => line.trim());
  const commands = lines.filter((line) => line && !line.startsWith("#"));
  const fits = (/** @type {string} */ command) => PREPARES.test(command) || (isMarkedAsShell && ASSIGNS.test(command));
  return WRITES_FILE.test(script) || (commands.length > 0 && commands.every(fits));
}

/**
 * The file that the last command opens in an editor.
 * @param {string} script
 */
export const editedFile = (script) => script.match(ENDS_IN_EDITOR)?.[1];

/**
 * With the editor's command replaced by one that writes this text.
 * @param {string} script
 * @param {string} text
 */
export const savingInEditor = (script, text) => script.replace(ENDS_IN_EDITOR, (_, name) => writing(name, text));

/**
 * A command that writes a file.
 * @param {string} name
 * @param {string} text
 */
export function writing(name, text) {
  let delimiter = "EOF";
  while (text.includes(delimiter)) delimiter += "_";
  return `cat > '${name.replaceAll("'", "'\\''")}' <<'${delimiter}'\n${text.trimEnd()}\n${delimiter}`;
}
