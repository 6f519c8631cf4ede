// The fenced blocks of the README and the docs.
import { readdirSync, readFileSync } from "node:fs";
import { inProject } from "../../scripts/lib/process.js";

const docs = readdirSync(inProject("docs")).filter((name) => name.endsWith(".md"));

export const pages = ["README.md", ...docs.map((name) => `docs/${name}`)].map((name) => ({
  name,
  text: readFileSync(inProject(name), "utf8"),
}));

export const blocks = pages.flatMap(({ name, text }) =>
  [...text.matchAll(/^(`{3,})(\w*)\n(.*?)^\1$/gms)].map(({ 2: language, 3: code, index }) => ({
    place: `${name}:${text.slice(0, index).split("\n").length}`,
    language,
    code,
  })),
);
