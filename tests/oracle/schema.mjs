#!/usr/bin/env node
// Prints the schema table of the built-in kinds: schema.mjs CLUSTER_DIR > src/schema/builtin.txt
import { readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { connect } from "./lib.mjs";
import { goStructs } from "./schema-go-types.mjs";

/** @typedef {Record<string, any>} Schema A piece of the API server's OpenAPI document. */

const dir = process.argv[2];
if (!dir) throw new Error("usage: schema.mjs CLUSTER_DIR > src/schema/builtin.txt");
const { http } = connect(dir);
const get = async (/** @type {string} */ path) => (await http("GET", path)).body;

/** @type {Record<string, Schema>} */
const definitions = (await get("/openapi/v2")).definitions;
const server = readlinkSync(`/proc/${readFileSync(join(dir, "kube-apiserver.pid"), "utf8").trim()}/exe`);
const structs = new Map(
  [...goStructs(server)].map(([name, fields]) => [name.replace(/^k8s\.io/, "io.k8s").replaceAll("/", "."), fields]),
);

/** @type {Record<string, string>} */
const SCALARS = {
  Quantity: "quantity",
  IntOrString: "intorstring",
  Time: "time",
  MicroTime: "microtime",
  byte: "bytes",
  int32: "int32",
  int64: "int64",
};
const shortName = (/** @type {string} */ id) => id.split(".").slice(-3).join(".");
/** @type {Set<string>} */
const reached = new Set();

/** @type {(schema: Schema) => string} */
function typeOf(schema) {
  if (schema.items) return `[]${typeOf(schema.items)}`;
  if (schema.additionalProperties) return `{}${typeOf(schema.additionalProperties)}`;
  if (!schema.$ref) return SCALARS[schema.format] ?? schema.type;
  const id = schema.$ref.split("/").pop();
  if (!definitions[id]?.properties) return SCALARS[id.split(".").pop()] ?? "any";
  reached.add(id);
  return shortName(id);
}

/** Every served version, in the order in which kubectl resolves a name: core first, then by the server's preference. */
const apiVersions = [
  "v1",
  ...(await get("/apis")).groups.flatMap((/** @type {Schema} */ group) =>
    group.versions.map((/** @type {Schema} */ v) => v.groupVersion),
  ),
];
const rootOf = (/** @type {string} */ apiVersion) => (apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`);

/** @type {Record<string, Schema>} Only version 3 of the OpenAPI document has defaults. */
const withDefaults = {};
for (const apiVersion of apiVersions) {
  Object.assign(withDefaults, (await get(`/openapi/v3${rootOf(apiVersion)}`)).components?.schemas);
}
/** "STRUCT FIELD" for each field that is a key of some list. */
const listKeys = new Set(
  Object.values(definitions)
    .flatMap((schema) => Object.values(schema.properties ?? {}))
    .flatMap((/** @type {Schema} */ list) =>
      (list["x-kubernetes-list-map-keys"] ?? []).map(
        (/** @type {string} */ key) => `${list.items.$ref?.split("/").pop()} ${key}`,
      ),
    ),
);

/** @type {(id: string, name: string) => (string | false | undefined)[]} How an apply treats a field. */
function applyMarks(id, name) {
  const schema = definitions[id]?.properties[name];
  const fallback = withDefaults[id]?.properties[name].default;
  return [
    schema["x-kubernetes-map-type"],
    schema["x-kubernetes-list-type"] === "set" && "granular",
    schema["x-kubernetes-list-type"] === "map" && `identity=${schema["x-kubernetes-list-map-keys"]}`,
    listKeys.has(`${id} ${name}`) && fallback !== undefined && `default=${JSON.stringify(fallback)}`,
  ];
}

/** @type {(id: string) => string[]} */
function structLines(id) {
  /** @type {Record<string, Schema>} */
  const properties = definitions[id]?.properties;
  const fields = structs.get(id) ?? [];
  const unmatched = Object.keys(properties).filter((name) => !fields.some((field) => field.name === name));
  if (unmatched.length) throw new Error(`${id}: no Go field for ${unmatched}`);
  const lines = fields.flatMap(({ name, pointer, omitEmpty, omitZero }) => {
    const schema = properties[name];
    if (!schema) return [];
    const key = schema["x-kubernetes-patch-merge-key"];
    const marks = [
      pointer && "*",
      omitEmpty && "?",
      omitZero && "0",
      ...(schema["x-kubernetes-patch-strategy"]?.split(",") ?? []),
    ];
    return [`\t${name}`, typeOf(schema), ...marks, key && `key=${key}`, ...applyMarks(id, name)]
      .filter(Boolean)
      .join(" ");
  });
  return [
    `struct ${shortName(id)}${definitions[id]?.["x-kubernetes-map-type"] === "atomic" ? " atomic" : ""}`,
    ...lines,
  ];
}

const kinds = Object.entries(definitions).flatMap(([id, schema]) => {
  const [names, ...others] = schema["x-kubernetes-group-version-kind"] ?? [];
  if (!names || others.length || !structs.has(id) || !schema.properties?.metadata?.$ref?.endsWith(".ObjectMeta"))
    return [];
  return { id, kind: names.kind, apiVersion: [names.group, names.version].filter(Boolean).join("/") };
});

const kindLines = [];
for (const apiVersion of apiVersions.filter((version) => kinds.some((kind) => kind.apiVersion === version))) {
  /** @type {Schema[]} */
  const resources = (await get(rootOf(apiVersion))).resources;
  for (const { id, kind } of kinds.filter((kind) => kind.apiVersion === apiVersion)) {
    const resource = resources.find((r) => r.kind === kind && !r.name.includes("/"));
    const marks = [
      resource?.verbs.includes("patch") && "served",
      (resource?.namespaced ?? true) && "namespaced",
      resources.some((r) => r.name === `${resource?.name}/status`) && "status",
      resources.some((r) => r.name === `${resource?.name}/scale`) && "scale",
      resource?.shortNames && `short=${resource.shortNames}`,
      resource?.categories && `categories=${resource.categories}`,
    ];
    kindLines.push(
      ["kind", apiVersion, kind, resource?.name ?? `${kind.toLowerCase()}s`, typeOf({ $ref: id }), ...marks]
        .filter(Boolean)
        .join(" "),
    );
  }
}
const described = [];
for (const id of reached) described.push(structLines(id).join("\n"));

console.log(
  `# Generated by tests/oracle/schema.mjs from Kubernetes ${(await get("/version")).gitVersion}. Do not edit.`,
);
console.log("# Fields are in Go's order. * pointer, ? omitempty, 0 omitzero, [] list of, {} map of.");
console.log("# For an apply, a list is atomic unless it is granular (a set) or has an identity; a map is the reverse.");
console.log([...kindLines, ...described.sort()].join("\n"));
