// Joins the bound wasm, the scripts and the styles into the site.
import { build, transform } from "esbuild";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { licenses } from "./licenses.js";
import { inProject, Stop } from "./process.js";
import { partsIn } from "./split.js";
import { digest } from "./stamp.js";

/** @typedef {import("./build.js").Profile} Profile */

/**
 * @param {string} entry
 * @param {Profile} profile
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<{ name: string, inputs: string[] }>} the file written, and those that went into it
 */
async function bundle(entry, profile, options) {
  const { metafile } = await build({
    absWorkingDir: inProject(),
    entryPoints: [entry],
    entryNames: "[name]-[hash]",
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: profile === "release",
    // wasm-bindgen names the loader of the split parts once for each part.
    logOverride: { "duplicate-object-key": "silent" },
    ...options,
    metafile: true,
  }).catch(() => {
    throw new Stop(`${entry} could not be bundled.`);
  });
  const name = Object.keys(metafile.outputs).find((file) => metafile.outputs[file].entryPoint === entry) ?? "";
  return { name: basename(name), inputs: Object.keys(metafile.inputs) };
}

/**
 * @param {string} source a file of build/
 * @param {string} outdir
 * @param {string} stem
 * @returns {string} the name of the file written
 */
function copyWasm(source, outdir, stem) {
  const wasm = readFileSync(inProject("build", source));
  const name = `${stem}-${digest(wasm).toString("hex").slice(0, 8)}.wasm`;
  writeFileSync(join(outdir, name), wasm);
  return name;
}

/**
 * @param {string} site
 * @param {{ main: string, styles: string }} urls
 */
function writePage(site, { main, styles }) {
  const template = readFileSync(inProject("index.html"), "utf8").replaceAll("\r\n", "\n");
  const inlineScript = template.match(/<script>(.*?)<\/script>/s)?.[1] ?? "";
  const page = template
    .replace(/\s*<!--.*?-->/gs, "")
    .replace("{{inlineScriptHash}}", `'sha256-${digest(inlineScript).toString("base64")}'`)
    .replace("{{main}}", main)
    .replace("{{styles}}", styles);
  writeFileSync(join(site, "index.html"), page);
}

/**
 * live.js, and the frame and worker in which it runs the package's wasm.
 * @param {string} site
 * @param {Profile} profile
 */
export async function bundleLive(site, profile) {
  const outdir = join(site, "assets");
  const inAssets = { outdir, entryNames: "live-[name]-[hash]" };
  const WASM_FILE = JSON.stringify(copyWasm("package/kubedry_bg.wasm", outdir, "live"));
  const worker = await bundle("www/live/worker.js", profile, { ...inAssets, define: { WASM_FILE } });
  const WORKER_FILE = JSON.stringify(worker.name);
  const frame = await bundle("www/live/frame.js", profile, { ...inAssets, define: { WORKER_FILE } });
  const page = readFileSync(inProject("www/live/frame.html"), "utf8");
  writeFileSync(join(site, "live.html"), page.replace("{{script}}", `assets/${frame.name}`));
  const styles = await transform(readFileSync(inProject("www/live/live.css")), { loader: "css", minify: true });
  const define = { LIVE_STYLES: JSON.stringify(styles.code) };
  await bundle("www/live/live.js", profile, { outdir: site, entryNames: "live", format: "iife", define });
}

/**
 * @param {string} site the folder to write into
 * @param {Profile} profile
 */
export async function bundleSite(site, profile) {
  const outdir = join(site, "assets");
  mkdirSync(outdir, { recursive: true });
  const parts = partsIn(inProject("build/page")).map((file) => {
    const name = basename(file, ".wasm").replace(/^split_/, "");
    return [name, copyWasm(`page/${file}`, outdir, name)];
  });
  const WASM_PARTS = JSON.stringify(Object.fromEntries(parts));
  const worker = await bundle("www/page/worker.js", profile, { outdir, define: { WASM_PARTS } });
  const define = {
    WASM_FILE: JSON.stringify(copyWasm("page/playground_bg.wasm", outdir, "kubedry")),
    WASM_PARTS,
    WORKER_FILE: JSON.stringify(worker.name),
  };
  const main = await bundle("www/page/main.js", profile, { outdir, define, splitting: true });
  const styles = await bundle("www/styles/index.css", profile, { outdir });
  await bundle("www/embed/element.js", profile, { outdir: site, entryNames: "embed", format: "iife" });
  await bundleLive(site, profile);
  copyFileSync(inProject("www/icon.svg"), join(site, "icon.svg"));
  writePage(site, { main: `assets/${main.name}`, styles: `assets/${styles.name}` });
  if (profile === "release") writeFileSync(join(site, "licenses.txt"), await licenses(main.inputs));
}
