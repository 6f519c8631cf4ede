// The notices of the libraries that are compiled or bundled into what we ship. Their licences ask for this.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { captured, inProject, run } from "./process.js";
import { WASM_TARGET } from "./setup.js";

/** @typedef {{ name: string, license: string, folder: string }} Library */

/** @returns {Promise<Library[]>} */
async function crates() {
  const tree = ["tree", "--all-features", "--target", WASM_TARGET, "--edges=normal,no-proc-macro", "--prefix=none"];
  const linked = new Set((await run("cargo", tree, captured)).match(/^\S+ v\S+/gm));
  const metadata = await run("cargo", ["metadata", "--all-features", "--format-version=1"], captured);
  /** @type {Record<string, string>[]} */
  const packages = JSON.parse(metadata).packages;
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, license, manifest_path }) => ({ name, license, folder: dirname(manifest_path) }));
}

/**
 * @param {string[]} bundled the paths of the files in the bundles
 * @returns {Library[]}
 */
function npmPackages(bundled) {
  const folders = new Set(bundled.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...folders].map((folder) => {
    const { name, license } = JSON.parse(readFileSync(inProject(folder, "package.json"), "utf8"));
    return { name, license, folder: inProject(folder) };
  });
}

/** @param {Library} library */
function notice({ name, license, folder }) {
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  // Where there is a choice of licence, MIT is taken.
  const chosen = files.find((file) => /mit/i.test(file)) ?? files[0];
  return `${name} (${license})\n\n${chosen ? readFileSync(join(folder, chosen), "utf8").trim() : ""}`.trim();
}

/** @param {string[]} bundled the paths of the files in the bundles */
export async function licenses(bundled) {
  const own = { name: "kubedry", license: "Apache-2.0", folder: inProject() };
  return [own, ...npmPackages(bundled), ...(await crates())].map(notice).join(`\n\n${"-".repeat(80)}\n\n`) + "\n";
}
