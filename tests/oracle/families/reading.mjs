// YAML and JSON text in every style, about half of it with a slip of the keyboard.
import { between, chance, pick, times } from "../random.mjs";

const words = (text) => text.trim().split(/\s+/);
const KEYS = words(String.raw`a b c name image on N 80 0x1F 1.50 1e7 a.b/c a:b -a ?a é "q" 'y' "<<" 2024-01-15 =`);
const PLAIN = [
  ...words(String.raw`
    web nginx:1.27 yes No OFF y True tRUE ~ null Null 0 -0 +7 0644 0o17 089 0x1F -0x1f 0b101 -0b11 0b-1 1_000 1__ _1
    1.10 .5 -.5 +.5 5. . .. 1e3 1E-3 1e+21 1e400 .1e1 ._5 .5_0 1_0.5 0_8 0x 1e 1.2.3 22:22 100m 1Gi 25% 2024-01-15
    2024-01-15T10:00:00Z 18446744073709551615 -18446744073709551616 http://x/y?a=1#b --port=80 -x a,b a[0] a{b} a#b
    it's a"b $(VAR) <host> = << é 😀 “q” +inf -.Inf1 \d+ a? ::1 a: *ref *ref`),
  "two words",
  "a - b",
  "a\tb",
  "a\u00a0b",
];
const QUOTED_PARTS = [
  ...words(String.raw`a yes 1.10 # : , ] '' \n \t \\ \" \' \/ \x41 \u00e9 \U0001F600 \ud83d \e \0 \N \_ \L é ---`),
  ...[" ", "  ", "\t", "\\ ", "\u2028", "\u0085"],
];
const TAGS = words(
  "!!str !!int !!float !!bool !!null !!binary !!map !!seq !!timestamp !Ref ! !<tag:yaml.org,2002:str>",
);
const SLIPS = [
  ...words(String.raw`: - ? # , [ ] { } " ' \ | > & * ! % @ ... --- &ref *ref <<: //`),
  ...[
    " ",
    " ",
    "  ",
    "\n",
    "\n",
    "\t",
    ": ",
    "- ",
    "? ",
    " #",
    "\n\n",
    "\n  ",
    "\n\t",
    "`",
    "\u00a0",
    "\u2028",
    "\ufeff",
  ],
];

const newLine = (indent) =>
  `${chance(0.06) ? pick([" # note", "\n", "\n# note", " ", "\t"]) : ""}\n${" ".repeat(indent)}`;
const properties = () => (chance(0.08) ? "&ref " : "") + (chance(0.05) ? `${pick(TAGS)} ` : "");

function quoted(indent) {
  const quote = pick(['"', "'"]);
  const part = () =>
    chance(0.12) ? pick(["", "", "\\", " ", "\n"]) + newLine(between(0, indent)) : pick(QUOTED_PARTS);
  return quote + times(between(0, 4), part).join("") + quote;
}

function blockScalar(indent) {
  const header = pick(["|", ">"]) + pick(["", "", "-", "+", "2", "1-", "+2"]) + pick(["", "", " # note"]);
  const line = () => pick(["", "", "", " ", "  ", "\t"]) + pick(["text", "a: b", "# kept", "", "", "- x ", "---"]);
  return header + times(between(0, 4), () => `\n${" ".repeat(indent + 1)}${line()}`).join("");
}

function scalar(indent) {
  if (chance(0.25)) return quoted(indent);
  return pick(PLAIN) + (chance(0.08) ? newLine(indent) + pick(PLAIN) : "");
}

function flow(depth, indent) {
  const gap = () => (chance(0.15) ? newLine(between(0, indent)) : pick(["", " ", " "]));
  const value = () => properties() + (depth > 0 && chance(0.3) ? flow(depth - 1, indent) : scalar(indent));
  const pair = () =>
    `${chance(0.04) ? "? " : ""}${pick(KEYS)}${chance(0.9) ? `${pick([": ", ": ", " : ", ":"])}${value()}` : ""}`;
  const [open, close, member] = chance(0.5) ? ["{", "}", pair] : ["[", "]", () => (chance(0.1) ? pair() : value())];
  const members = times(between(0, 3), () => gap() + member());
  return open + members.join(",") + (chance(0.1) ? "," : "") + gap() + close;
}

function collection(depth, indent, isList) {
  const item = () => {
    if (chance(0.3)) return `- ${collection(depth - 1, indent + 2, chance(0.2))}`;
    return `-${block(depth - 1, indent + 1)}`;
  };
  const entry = () => {
    if (chance(0.05)) return `<<: ${pick(["*base", "[*base, {c: 3}]", "{a: 2}"])}`;
    if (chance(0.03)) return `? ${scalar(indent + 1)}${newLine(indent)}:${block(depth - 1, indent + 1)}`;
    return `${properties()}${pick(KEYS)}${pick([":", ":", ":", " :"])}${block(depth - 1, indent + 1)}`;
  };
  return times(between(1, depth > 0 ? 3 : 1), isList ? item : entry).join(newLine(indent));
}

/** What follows `key:` or `-`. Its further lines start at column `indent` or later. */
function block(depth, indent) {
  const start = ` ${properties()}`;
  if (depth > 0 && chance(0.6)) {
    const isList = chance(0.4);
    const column = indent + between(isList ? -1 : 0, 2);
    return start.trimEnd() + newLine(column) + collection(depth, column, isList);
  }
  if (chance(0.05)) return start.trimEnd();
  if (chance(0.15)) return start + blockScalar(indent);
  return start + (chance(0.08) ? newLine(indent) : "") + (chance(0.25) ? flow(1, indent) : scalar(indent));
}

function json(depth) {
  const gap = () => pick(["", "", " ", "\n  ", "\n\t"]);
  const members = (member) => times(between(0, 3), () => gap() + member()).join(",") + gap();
  if (depth > 0 && chance(0.4)) return `[${members(() => json(depth - 1))}]`;
  if (depth > 0 && chance(0.6))
    return `{${members(() => `"${pick(["a", "b", "on", "<<"])}":${gap()}${json(depth - 1)}`)}}`;
  if (chance(0.4)) return `"${times(between(0, 3), () => pick(QUOTED_PARTS)).join("")}"`;
  return pick(
    words(String.raw`true false null 0 -0 1.0 1.10 1e3 -2E-7 1e999 012 "a" "\ud83d\ude00" 18446744073709551615`),
  );
}

function withSlips(text) {
  const letters = [...text];
  for (let slips = pick([0, 0, 0, 1, 1, 2]); slips > 0; slips--) {
    letters.splice(between(0, letters.length), between(0, 1), ...(chance(0.7) ? [pick(SLIPS)] : []));
  }
  return letters.join("");
}

const YAML_HEAD = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: demo}\nbase: &base {a: 1, b: &ref 2}\n";
const JSON_HEAD = '{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "demo"}, "spec": ';
const SEPARATORS = ["\n---\n", "\n---\n", "\n--- # next\n", "\n", "\n...\n", "\n...\n---\n", "\n---\n---\n", "\n--- "];

function manifest() {
  if (chance(0.2)) return JSON_HEAD + withSlips(`${chance(0.7) ? json(2) : flow(2, 0)}}`);
  return `${YAML_HEAD}spec:${withSlips(block(2, 1))}`;
}

function manifests() {
  const more = chance(0.12) ? times(between(1, 2), () => pick(SEPARATORS) + manifest()) : [];
  const text = pick(["", "", "", "", "---\n", "# note\n", "\n"]) + manifest() + more.join("") + pick(["\n", "\n", ""]);
  return { text: chance(0.04) ? text.replaceAll("\n", "\r\n") : text };
}

function patch() {
  const value = chance(0.7) ? json(2) : flow(1, 0);
  return pick([
    { type: "merge", patchText: `${pick(["", " ", "\n"])}{"spec":${withSlips(`${value}}`)}` },
    { type: "json", patchText: `[{"op":"add","path":"/spec","value":${withSlips(`${value}}]`)}` },
    {
      type: "merge",
      patchText: `${pick(["", "---\n"])}spec:${withSlips(block(1, 1))}${pick(["", "\n", "\n---\nx: 1"])}`,
    },
  ]);
}

export const reading = () => manifests;
export const patchReading = () => patch;
