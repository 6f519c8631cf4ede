// JSON Patch and merge patch: free-form values under the spec of a custom resource.
import { between, chance, pick, some, times } from "../random.mjs";
import { widget } from "./words.mjs";

const KEYS = ["a", "b", "c", "0", "x/y", "m~n", "名"];
function anyValue(depth) {
  if (depth > 0 && chance(0.4)) return anyMap(depth - 1);
  if (depth > 0 && chance(0.5)) return times(between(0, 3), () => anyValue(depth - 1));
  return pick([null, true, false, 0, 7, 2.5, "", "oak", "7", "<&>"]);
}
const anyMap = (depth) => Object.fromEntries(some(KEYS, 1, 3).map((key) => [key, anyValue(depth)]));
const pointers = (value, at) => [
  [at, value],
  ...(value && typeof value === "object" ? Object.entries(value) : []).flatMap(([key, inner]) =>
    pointers(inner, `${at}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`),
  ),
];

export const json = () => () => {
  const spec = anyMap(2);
  const places = pointers(spec, "/spec");
  const existing = () => pick(places.slice(1));
  const beside = () => {
    const [at, value] = pick(places.filter(([, v]) => v && typeof v === "object"));
    return `${at}/${pick(Array.isArray(value) ? ["-", "-", "0", value.length, value.length + 1, "-1", "01", "a"] : ["new", "new", "new", "no/parent"])}`;
  };
  const operation = () => {
    const op = pick(["add", "add", "remove", "replace", "move", "copy", "test"]);
    const [at, found] = existing();
    const path = chance(["add", "move", "copy"].includes(op) ? 0.7 : 0.15) ? beside() : at;
    if (op === "move" || op === "copy") return { op, from: chance(0.1) ? beside() : existing()[0], path };
    return op === "remove" ? { op, path } : { op, path, value: op === "test" && chance(0.8) ? found : anyValue(1) };
  };
  return { type: "json", document: widget(spec), patch: times(between(1, 2), operation) };
};

export const merge = () => () => ({ type: "merge", document: widget(anyMap(2)), patch: { spec: anyMap(3) } });
