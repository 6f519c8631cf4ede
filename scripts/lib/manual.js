// Makes the site's manual from the README and docs/.
import { Marked, Renderer } from "marked";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { inProject } from "./process.js";

/**
 * As GitHub names a heading, so that one link serves in both places.
 * @param {string} heading
 */
export const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/**
 * The manual is one flat folder.
 * @param {string} href
 */
function inManual(href) {
  if (/^(\w+:|#)/.test(href)) return href;
  const name = href.replace(/^(\.\.\/)*(docs\/)?/, "");
  return name
    .replace(/^README\.md/, "about.md")
    .replace(/\.md(?=#|$)/, ".html")
    .replace(/^LICENSE$/, "LICENSE.txt");
}

/** These pages are live, and the manual opens with them. The commands of the others are examples with no cluster. */
export const LIVE_PAGES = ["docs/tutorial-patching.md", "docs/tutorial-deleting.md", "docs/walk-throughs.md"];

const markdown = new Marked({
  walkTokens(token) {
    if (token.type === "link" || token.type === "image") token.href = inManual(token.href);
  },
  renderer: {
    code(token) {
      const file = token.lang?.match(/title="([\w./-]+)"/)?.[1];
      if (!file) return false;
      return `<figure><figcaption>${file}</figcaption>${new Renderer().code(token)}</figure>\n`;
    },
    heading({ tokens, depth, text }) {
      return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
  },
});

/** @param {string} file */
const read = (file) => readFileSync(inProject(file), "utf8").replaceAll("\r\n", "\n");

/** @param {string} file */
function pageOf(file) {
  const text = read(file);
  const html = markdown
    .parse(text, { async: false })
    .replace(/<(code|pre)\b/g, '$& translate="no"')
    .replace(/<(pre|table)\b/g, '$& tabindex="0"');
  const title = html.match(/<h1.*?>(.*?)<\/h1>/)?.[1].replace(/<.*?>/g, "") ?? basename(file);
  const script = LIVE_PAGES.includes(file) ? '<script src="../live.js" defer></script>' : "";
  return { name: inManual(file), title, html, script };
}

/** @param {string} folder */
export function writeManual(folder) {
  mkdirSync(folder, { recursive: true });
  const docs = readdirSync(inProject("docs")).map((name) => `docs/${name}`);
  // The README's table of pages gives their order.
  const listed =
    read("README.md")
      .split("## Manual")[1]
      .match(/docs\/[\w-]+\.md/g) ?? [];
  const files = new Set([...LIVE_PAGES, "README.md", ...listed, ...docs.filter((file) => file.endsWith(".md"))]);
  const pages = [{ ...pageOf("www/manual/index.md"), name: "index.html" }, ...[...files].map(pageOf)];
  for (const page of pages) {
    const link = (/** @type {typeof page} */ { name, title }) =>
      `<li><a href="${name}"${name === page.name ? ' aria-current="page"' : ""}>${title}</a></li>`;
    /** @type {Record<string, string>} */
    const parts = { title: page.title, pages: pages.map(link).join(""), content: page.html, script: page.script };
    const html = read("www/manual/page.html").replace(/{{(\w+)}}/g, (_, part) => parts[part]);
    writeFileSync(join(folder, page.name), html);
  }
  writeFileSync(join(folder, "manual.css"), read("www/styles/base.css") + read("www/manual/manual.css"));
  for (const file of docs.filter((name) => name.endsWith(".png")))
    cpSync(inProject(file), join(folder, basename(file)));
  cpSync(inProject("LICENSE"), join(folder, "LICENSE.txt"));
}
