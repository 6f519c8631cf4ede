// A valid manifest of each modelled kind, with one or two of the slips that people make.
import { fileURLToPath } from "node:url";
import { isMap, readLines } from "../lib.mjs";
import { chance, pick } from "../random.mjs";

const MANIFESTS = readLines(fileURLToPath(new URL("creations.jsonl", import.meta.url)));
const TEXTS = ["", "My_Name", "a b", "a.b", "a/b", "1st", "/", "../a", "*", "0", "50%", "200%", "1.2.3.4", "None"];
const NUMBERS = [0, -1, 1, 3, 101, 70000, 200000, 2000000000];
const TYPES = ["object", "array", "string", "integer"];

/** Every place below a value, as its holder and its key. */
function places(holder) {
  if (typeof holder !== "object" || holder === null) return [];
  return Object.keys(holder).flatMap((key) => [{ holder, key }, ...places(holder[key])]);
}

function textSlip(text) {
  if (TYPES.includes(text) && chance(0.6)) return pick(TYPES);
  const nearMisses = [text.toLowerCase(), text.toUpperCase(), `${text} `, `${text}-`, text.slice(1), text.slice(0, -1)];
  const long = "a".repeat(pick([53, 62, 64, 254]));
  return chance(0.5) ? pick(TEXTS) : pick([...nearMisses, long]);
}

function valueSlip(value) {
  if (typeof value === "string") return textSlip(value);
  if (typeof value === "number") return chance(0.9) ? pick(NUMBERS) : String(value);
  if (typeof value === "boolean") return !value;
  if (Array.isArray(value)) return chance(0.6) ? [...value, ...structuredClone(value.slice(0, 1))] : [];
  return {};
}

/** Takes a field from another manifest of the kind, as someone would who joins two examples. */
function borrow(manifest) {
  const other = structuredClone(pick(MANIFESTS.filter(({ kind }) => kind === manifest.kind)));
  if (!isMap(other.spec) || !isMap(manifest.spec)) return;
  const field = pick(Object.keys(other.spec));
  manifest.spec[field] = other.spec[field];
}

function slip(manifest) {
  const isIdentity = ({ holder, key }) => holder === manifest && ["apiVersion", "kind", "metadata"].includes(key);
  const place = pick(places(manifest).filter((place) => !isIdentity(place)));
  if (!place) return;
  const { holder, key } = place;
  if (Array.isArray(holder) || chance(0.7)) holder[key] = valueSlip(holder[key]);
  else {
    if (chance(0.2)) holder[textSlip(key)] = holder[key];
    delete holder[key];
  }
}

/** Larger manifests have more to get wrong, and are picked more often. */
export function creation() {
  const [smaller, larger] = [pick(MANIFESTS), pick(MANIFESTS)].sort((a, b) => places(a).length - places(b).length);
  const manifest = structuredClone(chance(0.7) ? larger : smaller);
  if (chance(0.15)) borrow(manifest);
  slip(manifest);
  if (chance(0.2)) slip(manifest);
  return manifest;
}
