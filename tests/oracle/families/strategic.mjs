// Strategic merge: each case aims at one list or map in the schema of a built-in kind.
import { connect } from "../lib.mjs";
import { between, chance, pick, shuffled, some } from "../random.mjs";
import { WORDS } from "./words.mjs";

/** The API server's OpenAPI definitions, loaded by `strategic`. */
let definitions;

const resolve = (schema) => (schema.$ref ? definitions[schema.$ref.split("/").pop()] : schema);
const keyOf = (field) => field["x-kubernetes-patch-merge-key"];
const strategyOf = (field) => field["x-kubernetes-patch-strategy"] ?? "";
const merges = (field) => field.type === "array" && strategyOf(field).includes("merge");
const idsFor = (schema) => (resolve(schema).type === "integer" ? [53, 80, 443, 8080, 8443, 9090, 9100, 9443] : WORDS);

function sample(field, depth) {
  const schema = resolve(field);
  if (schema.type === "array") return elements(field, some(idsOfList(field), 1, 2), depth - 1);
  if (schema.properties) {
    const fits = ([, p]) => depth > 0 || !["array", "object"].includes(resolve(p).type);
    return Object.fromEntries(
      some(Object.entries(schema.properties).filter(fits), 1, 2).map(([k, p]) => [k, sample(p, depth - 1)]),
    );
  }
  if (schema.additionalProperties)
    return Object.fromEntries(some(WORDS.slice(0, 4), 1, 2).map((k) => [k, sample(schema.additionalProperties, 0)]));
  if (schema.format === "date-time") return `2025-01-0${between(1, 9)}T00:00:00Z`;
  return (
    { integer: between(1, 9), number: between(1, 9), boolean: chance(0.5), object: {} }[schema.type] ?? pick(WORDS)
  );
}
const idsOfList = (field) => idsFor(keyOf(field) ? resolve(field.items).properties[keyOf(field)] : field.items);
const elements = (field, ids, depth) =>
  ids.map((id) =>
    resolve(field.items).type !== "object"
      ? id
      : { ...sample(field.items, depth), ...(keyOf(field) && { [keyOf(field)]: id }) },
  );

function listEdit(name, field) {
  const key = keyOf(field);
  const ids = shuffled(idsOfList(field));
  const had = ids.slice(0, between(1, 4));
  const touched = shuffled([...some(had, 0, 2), ...some(ids.slice(4), 0, 2)]);
  const removed = chance(0.3) ? [pick(ids.filter((id) => !touched.includes(id)))] : [];
  const before = { [name]: elements(field, chance(0.06) ? [...had, pick(had)] : had, 1) };
  const items = elements(field, chance(0.04) && touched.length ? [...touched, touched[0]] : touched, 1);
  const patch = { [name]: items };
  const ofMaps = resolve(field.items).type === "object";
  for (const item of ofMaps ? items : []) {
    const old = before[name].find((candidate) => candidate[key] === item[key]) ?? {};
    const other = pick(Object.keys(old).filter((k) => k !== key));
    if (other && chance(0.25)) item[other] = null;
    if (chance(strategyOf(field).includes("retainKeys") ? 0.5 : 0.03))
      item.$retainKeys = Object.keys(item).filter(() => chance(0.95));
    if (key && chance(0.03)) delete item[key];
  }
  for (const id of removed) {
    if (ofMaps) items.splice(between(0, items.length), 0, { [key ?? "name"]: id, $patch: "delete" });
    else patch[`$deleteFromPrimitiveList/${name}`] = [id];
  }
  if (ofMaps && chance(0.1)) items.push({ $patch: pick(["replace", "replace", "replace", "merge", "remove"]) });
  if (merges(field) && chance(0.3)) {
    const order = [...touched];
    for (const id of had)
      if (!order.includes(id) && !removed.includes(id) && chance(0.8)) order.splice(between(0, order.length), 0, id);
    patch[`$setElementOrder/${name}`] = (chance(0.1) ? shuffled(order) : order).map((id) => (key ? { [key]: id } : id));
  }
  if (chance(0.03)) patch[name] = pick([null, null, "oak", {}]);
  if (chance(0.07)) delete before[name];
  return [before, patch];
}

function mapEdit(name, field) {
  const old = { ...sample(field, 1), ...sample(field, 1) };
  const edit = sample(field, 1);
  if (chance(0.4)) edit[pick(Object.keys(old))] = null;
  if (chance(strategyOf(field).includes("retainKeys") ? 0.6 : 0.08))
    edit.$retainKeys = Object.keys(edit).filter(() => chance(0.95));
  if (chance(0.25)) edit.$patch = pick(["replace", "replace", "delete", "merge"]);
  if (chance(0.06))
    [old.typo, edit.typo] = pick([
      [{ a: 1 }, { b: 2 }],
      [[1], [2]],
      [1, 2],
      [undefined, { a: null, b: 1 }],
    ]);
  return [chance(0.1) ? {} : { [name]: old }, { [name]: chance(0.05) ? null : edit }];
}

/** For each list or map field, every place where it occurs. */
function findTargets() {
  // kubectl holds no types for the extension and aggregation APIs, nor for option and review payloads.
  const kinds = Object.entries(definitions).filter(
    ([id, d]) =>
      id.startsWith("io.k8s.api.") &&
      d["x-kubernetes-group-version-kind"]?.length === 1 &&
      d.properties.metadata?.$ref?.endsWith(".ObjectMeta"),
  );
  const targets = new Map();
  const visit = (root, schema, path) => {
    for (const [name, field] of Object.entries(schema.properties ?? {})) {
      if (name === "managedFields") continue;
      const inner = resolve(field.items ?? field);
      if (field.type === "array" || inner.properties || inner.additionalProperties) {
        if (!targets.has(field)) targets.set(field, []);
        targets.get(field).push({ root, path, name, field });
      }
      if (field.type !== "array" || merges(field)) visit(root, inner, [...path, [name, field]]);
    }
  };
  for (const [, root] of kinds) visit(root, root, []);
  return [...targets.values()];
}

/** Nests an edit of one field inside a whole document and patch. */
function caseAt({ root, path, name, field }) {
  let [document, patch] = (field.type === "array" ? listEdit : mapEdit)(name, field);
  for (const [step, parent] of path.toReversed()) {
    const key = keyOf(parent);
    const [id, sibling] = key ? shuffled(idsOfList(parent)) : [];
    document = { [step]: key ? shuffled([{ ...document, [key]: id }, { [key]: sibling }]) : document };
    patch = { [step]: key ? [{ ...patch, [key]: id }] : patch };
  }
  const { group, version, kind } = root["x-kubernetes-group-version-kind"][0];
  const apiVersion = group ? `${group}/${version}` : version;
  return {
    type: "strategic",
    document: { apiVersion, kind, ...document, metadata: { ...document.metadata, name: "demo" } },
    patch,
  };
}

export async function strategic(dir) {
  ({ definitions } = (await connect(dir).http("GET", "/openapi/v2")).body);
  const all = findTargets();
  const tagged = shuffled(all.filter(([{ field }]) => strategyOf(field)));
  const primitive = tagged.filter(([{ field }]) => merges(field) && !keyOf(field));

  // The first cases reach every tagged field once.
  return (i) => caseAt(pick(i < tagged.length ? tagged[i] : pick(pick([tagged, tagged, primitive, all, all]))));
}
