// Installs what the build needs and the machine lacks. It runs before `npm ci`, so it imports no package.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { inProject, npm, outputOf, run, say, Stop, toStderr } from "./process.js";

export const WASM_TARGET = "wasm32-unknown-unknown";

const toolCache = process.env.KUBEDRY_TOOLS || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "kubedry");

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} version
 * @property {string[]} cargoArgs
 * @property {number} minutes how long Cargo takes to build it
 * @property {boolean} [hidesVersion] it has no `--version`, so only the cache's copy will do
 */

/**
 * @param {string} file
 * @param {string} key
 */
function versionIn(file, key) {
  const version = readFileSync(inProject(file), "utf8").match(
    new RegExp(`^${key} = (?:{ version = )?"=?([\\d.]+)"`, "m"),
  )?.[1];
  if (!version) throw new Stop(`${file} gives no version for \`${key}\`.`);
  return version;
}

/** @returns {Tool[]} */
const tools = () => [
  {
    name: "wasm-bindgen",
    version: versionIn("Cargo.toml", "wasm-bindgen"),
    cargoArgs: ["wasm-bindgen-cli", "--bin", "wasm-bindgen"],
    minutes: 2,
  },
  {
    name: "wasm-split-cli",
    version: "0.2.4",
    cargoArgs: ["wasm_split_cli_support", "--features", "build-binary"],
    minutes: 1,
    hidesVersion: true,
  },
];

/**
 * @param {string} version
 * @param {string} least
 */
const isOlder = (version, least) => version.localeCompare(least, "en", { numeric: true }) < 0;

function requireLanguages() {
  if (isOlder(process.versions.node, "20"))
    throw new Stop("Node 20 or later is needed: get it from https://nodejs.org.");
  const rust = outputOf("rustc", "--version")?.split(" ")[1];
  if (!rust || !outputOf("cargo", "--version")) throw new Stop("Rust is needed: get it from https://rustup.rs.");
  const least = versionIn("Cargo.toml", "rust-version");
  if (isOlder(rust, least))
    throw new Stop(`Rust ${least} or later is needed, and this is ${rust}: run \`rustup update\`.`);
}

/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

async function ensurePackages() {
  const missing = Object.entries(readJson(inProject("package.json")).devDependencies).some(([name, version]) => {
    const manifest = inProject("node_modules", name, "package.json");
    return !existsSync(manifest) || readJson(manifest).version !== version;
  });
  if (!missing) return;
  say("installing the npm packages");
  await npm(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], toStderr);
}

/**
 * @param {"target" | "component"} sort
 * @param {string} name
 */
async function addWithRustup(sort, name) {
  if (!outputOf("rustup", "--version")) {
    throw new Stop(`Rust's ${name} ${sort} is needed: install it as you installed Rust, or use https://rustup.rs.`);
  }
  say(`adding Rust's ${name} ${sort}`);
  await run("rustup", [sort, "add", name], toStderr);
}

async function ensureWasmTarget() {
  const folder = outputOf("rustc", "--print", "target-libdir", "--target", WASM_TARGET);
  if (!folder || !existsSync(folder)) await addWithRustup("target", WASM_TARGET);
}

/** @param {string} folder */
function putOnPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/** @param {Tool} tool */
const homeOf = ({ name, version }) => join(toolCache, `${name}-${version}`);

/** @param {Tool} tool */
function isOnPath(tool) {
  if (tool.hidesVersion) return outputOf(join(homeOf(tool), "bin", tool.name), "--help") !== undefined;
  return outputOf(tool.name, "--version")?.split(" ")[1] === tool.version;
}

/** @param {Tool} tool */
async function ensureTool(tool) {
  const { name, version } = tool;
  const home = homeOf(tool);
  putOnPath(join(home, "bin"));
  if (isOnPath(tool)) return;
  say(`building ${name} ${version} into ${home}; this happens once and takes about ${tool.minutes} min`);
  const quickly = ["--debug", "--no-default-features", "--config", "profile.dev.debug=false"];
  await run(
    "cargo",
    ["install", ...tool.cargoArgs, "--version", version, "--root", home, "--force", ...quickly],
    toStderr,
  );
}

/** Afterwards every tool of the build is on this process's PATH. */
export async function setUp() {
  requireLanguages();
  await ensurePackages();
  await ensureWasmTarget();
  for (const tool of tools()) await ensureTool(tool);
}

export async function setUpLinters() {
  if (!outputOf("cargo", "fmt", "--version")) await addWithRustup("component", "rustfmt");
  if (!outputOf("cargo", "clippy", "--version")) await addWithRustup("component", "clippy");
}
