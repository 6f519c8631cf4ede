// One object of any kind, written in turn by several managers through every verb. For `record.mjs requests`.
import { connect, isMap } from "../lib.mjs";
import { between, chance, pick, some, times } from "../random.mjs";
import { edit, fields } from "./fields.mjs";
import { OTHERS, SERVICES, WORKLOADS } from "./objects.mjs";

/** @typedef {Record<string, any>} Json */

/** @type {(apiVersion: string, kind: string, body: Json) => Json} */
const named = (apiVersion, kind, body) => ({ apiVersion, kind, metadata: { name: "web" }, ...body });
const MORE_KINDS = [
  named("networking.k8s.io/v1", "NetworkPolicy", { spec: { podSelector: {}, ingress: [{ ports: [{ port: 80 }] }] } }),
  named("v1", "LimitRange", { spec: { limits: [{ type: "Container", max: { cpu: "2" } }] } }),
  named("v1", "ResourceQuota", { spec: { hard: { pods: "10" } } }),
  named("coordination.k8s.io/v1", "Lease", { spec: { holderIdentity: "a" } }),
];

/** @type {(keys: string[], values: unknown[]) => Json} */
const pairs = (keys, values) => Object.fromEntries(some(keys, 0, 2).map((key) => [key, pick(values)]));
const route = () => ({ ...pairs(["weight"], [1, 2]), ...pairs(["protocol"], ["TCP", "UDP"]), port: pick([80, 81]) });
const condition = (/** @type {string} */ type) => ({ type, status: pick(["True", "False"]) });
const GIZMO = named("example.com/v1", "Gizmo", { spec: {} });
/** @type {(() => Json)[]} */
const GIZMO_EDITS = [
  () => ({ spec: { replicas: between(0, 3) } }),
  () => ({ spec: { steps: some(["build", "test", "ship"], 0, 2) } }),
  () => ({ spec: { zones: some(["a", "b", "c", "d"], 0, 3) } }),
  () => ({ spec: { routes: times(between(1, 2), route) } }),
  () => ({ spec: { options: pairs(["retries", "mode"], ["1", "2"]) } }),
  () => ({ spec: { selector: pairs(["app", "tier"], ["web", "front"]) } }),
  () => ({ spec: { extra: { nested: pick([1, null, pairs(["x", "y"], [1, [1, 2], { z: 1 }])]) } } }),
  () => ({ status: { conditions: some(["Ready", "Synced", "Healthy"], 1, 2).map(condition) } }),
];
const metadataEdit = () => ({
  metadata: pick([
    { labels: pairs(["tier", "team"], ["front", "core"]) },
    { annotations: pairs(["example.com/owner", "note"], ["a", "<b>"]) },
    { finalizers: some(["example.com/a", "example.com/b", "example.com/c"], 1, 2) },
  ]),
});

/** @type {(value: any, patch: any) => any} Lays maps over each other, and keeps nulls. */
export function overlaid(value, patch) {
  if (!isMap(value) || !isMap(patch)) return patch;
  return { ...value, ...Object.fromEntries(Object.keys(patch).map((key) => [key, overlaid(value[key], patch[key])])) };
}

/** @type {(value: any) => any} The same places with other values, so that writers disagree. */
function varied(value) {
  if (Array.isArray(value)) return chance(0.3) ? value.toReversed() : value.map(varied);
  if (isMap(value)) return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, varied(inner)]));
  if (typeof value === "number") return value + between(0, 1);
  if (typeof value === "boolean") return chance(0.5);
  return { data: "db", db: "data", "nginx:1.27": "nginx:1.28" }[String(value)] && chance(0.4) ? "web" : value;
}

/** @type {(dir: string) => Promise<() => Promise<{ object: Json, edits: Json[] }>>} An object, and edits that it takes. */
async function subjects(dir) {
  await fields(dir);
  const { http, locate } = connect(dir);
  return async () => {
    if (chance(0.15)) return { object: GIZMO, edits: [...times(4, () => pick(GIZMO_EDITS)()), metadataEdit()] };
    const object = pick(pick([WORKLOADS, WORKLOADS, SERVICES, OTHERS, OTHERS, [...MORE_KINDS, ...OTHERS.slice(2, 5)]]));
    const url = `${(await locate(object)).path("default")}?dryRun=All`;
    const edits = [metadataEdit()];
    for (const { patch } of times(8, () => edit(object))) {
      if (edits.length < 4 && (await http("POST", url, overlaid(object, patch))).code === 201) edits.push(patch);
    }
    return { object, edits };
  };
}

/** @type {(object: Json, edits: Json[]) => Record<string, () => Json>} The requests that can be made of one object. */
function requestsFor(object, edits) {
  const head = { apiVersion: object.apiVersion, kind: object.kind, metadata: object.metadata };
  const edited = (/** @type {Json} */ base, low = 0) =>
    some(edits, low, 3).reduce((all, one) => overlaid(all, chance(0.3) ? varied(one) : one), base);
  const endpoint = (/** @type {Json} */ body) => ({
    body,
    subresource: body.status && chance(0.7) ? "status" : undefined,
  });
  /** @type {(manager: string, body: Json) => Json} */
  const apply = (manager, body) => ({ verb: "apply", manager, force: chance(0.35) || undefined, ...endpoint(body) });
  const scale = { apiVersion: "autoscaling/v1", kind: "Scale", metadata: object.metadata };
  const scales = ["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController", "Gizmo"].includes(object.kind);
  const patch = () => ({
    verb: object === GIZMO ? "merge" : pick(["merge", "strategic"]),
    manager: pick(["script", "ci"]),
    ...endpoint(edited({}, 1)),
  });
  return {
    create: () => ({ verb: "create", manager: "installer", body: edited(object) }),
    whole: () => apply(pick(["ci", "ci", "helm"]), edited(object)),
    partial: () => apply("operator", edited(head)),
    patch,
    replace: () => ({ verb: "update", manager: "script", ...endpoint(edited(object)) }),
    rewrite: () => ({ verb: "update", manager: "controller", onStored: true, ...endpoint(edited({}, 1)) }),
    slip: () => ({
      verb: "update",
      manager: "controller",
      onStored: true,
      body: pick([
        { metadata: pick([{ resourceVersion: "1" }, { resourceVersion: null }, { uid: null }, { name: "other" }]) },
        { metadata: pick([{ managedFields: pick([null, [], [{}], [{ manager: "x" }]]) }, { generation: 9 }]) },
        { metadata: pick([{ creationTimestamp: null }, { labels: { a: 1 } }, { namespace: "other" }, { lables: {} }]) },
      ]),
    }),
    scale: () =>
      scales
        ? {
            verb: pick(["merge", "apply", "update"]),
            manager: "hpa",
            subresource: "scale",
            body: { ...scale, spec: { replicas: between(0, 4) } },
          }
        : patch(),
  };
}

/** @type {(length: number, mix: string[]) => (dir: string) => Promise<() => Promise<Json>>} */
const family = (length, mix) => async (dir) => {
  const nextSubject = await subjects(dir);
  return async () => {
    const { object, edits } = await nextSubject();
    const requests = requestsFor(object, edits);
    const turns = [pick(["whole", "whole", "create"]), ...times(length, () => pick(mix))];
    const [first, ...rest] = turns.map((turn) => requests[turn]?.());
    // The server drops the status of a new object.
    return { steps: [{ ...first, subresource: undefined, body: { ...first?.body, status: undefined } }, ...rest] };
  };
};

export const applies = family(5, [
  "whole",
  "whole",
  "whole",
  "partial",
  "partial",
  "patch",
  "rewrite",
  "replace",
  "scale",
]);
export const updates = family(2, ["replace", "rewrite", "slip"]);
