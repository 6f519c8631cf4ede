// A sequence of requests to one object, each with the whole object that it leaves, `managedFields` included.
import { setTimeout as sleep } from "node:timers/promises";
import { overlaid } from "../families/applies.mjs";
import { pool } from "../lib.mjs";
import { CONTENT_TYPES, createNamespace, freshSuffix } from "./fixtures.mjs";

/** @typedef {Record<string, any>} Json */
/** @typedef {ReturnType<typeof import("../lib.mjs").connect>} Cluster */

const [text, integer] = [{ type: "string" }, { type: "integer" }];
/** @type {(properties: Json, rest?: Json) => Json} */
const struct = (properties, rest) => ({ type: "object", properties, ...rest });
/** @type {(keys: string[], items: Json) => Json} */
const keyed = (keys, items) => ({
  type: "array",
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": keys,
  items,
});
const texts = { type: "object", additionalProperties: text };
const spec = struct({
  replicas: { ...integer, default: 1 },
  steps: { type: "array", items: text },
  zones: { type: "array", items: text, "x-kubernetes-list-type": "set" },
  routes: keyed(
    ["port", "protocol"],
    struct({ port: integer, protocol: { ...text, default: "TCP" }, weight: integer }, { required: ["port"] }),
  ),
  options: texts,
  selector: { ...texts, "x-kubernetes-map-type": "atomic" },
  extra: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
});
const conditions = keyed(["type"], struct({ type: text, status: text }, { required: ["type"] }));
/** A custom resource with every kind of list and map, and both subresources. */
export const GIZMOS = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "gizmos.example.com" },
  spec: {
    group: "example.com",
    scope: "Namespaced",
    names: { kind: "Gizmo", plural: "gizmos" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: struct({ spec, status: struct({ replicas: integer, conditions }) }) },
        subresources: {
          status: {},
          scale: { specReplicasPath: ".spec.replicas", statusReplicasPath: ".status.replicas" },
        },
      },
    ],
  },
};

/** @type {(cluster: Cluster) => Promise<void>} */
export async function defineGizmos({ http }) {
  const { code } = await http("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", GIZMOS);
  if (code === 201) await sleep(3_000);
}

/** @type {(cluster: Cluster, collection: string, name: string, step: Json) => Promise<any>} */
export function send({ http }, collection, name, { verb, manager, force, subresource, body }) {
  const url = [collection, verb !== "create" && name, subresource].filter(Boolean).join("/");
  const query = `?fieldManager=${manager}${force ? "&force=true" : ""}`;
  /** @type {Json} */
  const [methods, types] = [
    { create: "POST", update: "PUT" },
    { ...CONTENT_TYPES, apply: "application/apply-patch+yaml" },
  ];
  return http(methods[verb] ?? "PATCH", url + query, body, types[verb]);
}

/** @type {(cluster: Cluster, c: Json) => Promise<Json>} */
async function sequence(cluster, c) {
  const { path, namespaced } = await cluster.locate(c.steps[0].body);
  const suffix = freshSuffix();
  if (namespaced) await createNamespace(cluster, `demo${suffix}`);
  const [collection, name] = [path(`demo${suffix}`), namespaced ? c.steps[0].body.metadata.name : `web${suffix}`];
  const steps = [];
  let stored;
  for (const { onStored, ...step } of c.steps) {
    if (!stored && steps.length) break;
    step.body = onStored ? overlaid(stored, step.body) : step.body;
    if (step.body.metadata?.name === "web") step.body = overlaid(step.body, { metadata: { name } });
    if (namespaced && !stored) step.body = overlaid(step.body, { metadata: { namespace: `demo${suffix}` } });
    const { code, body, warnings } = await send(cluster, collection, name, step);
    const answer = { ...step, code, warnings: warnings.length ? warnings : undefined };
    if (code >= 300) {
      steps.push({ ...answer, error: body.message });
      continue;
    }
    // A controller adds its finalizer to a claim or a volume.
    if (body.kind.startsWith("PersistentVolume")) await sleep(500);
    stored = (await cluster.http("GET", `${collection}/${name}`)).body;
    const isLater = stored.metadata.resourceVersion !== body.metadata.resourceVersion;
    steps.push({ ...answer, ...(isLater ? { object: body, later: stored } : { object: stored }) });
  }
  const schema = c.steps[0].body.kind === "Gizmo" ? GIZMOS : undefined;
  return JSON.parse(JSON.stringify({ ...c, schema, steps }).replaceAll(suffix, ""));
}

/** @type {(cluster: Cluster, cases: Json[]) => Promise<Json[]>} */
export async function requests(cluster, cases) {
  await defineGizmos(cluster);
  return pool(cases, 2, (/** @type {Json} */ c) => sequence(cluster, c));
}
