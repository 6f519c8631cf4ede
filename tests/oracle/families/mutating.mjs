// MutatingAdmissionPolicies with their bindings and parameters, and one request that they may match.
import { between, chance, pick, some, times } from "../random.mjs";
import { GIZMOS } from "../suites/applies.mjs";
import { CONDITIONS, mutationFor, textExpression } from "./mutating-expressions.mjs";

/** @typedef {Record<string, any>} Json */

const API_VERSION = "admissionregistration.k8s.io/v1beta1";
/** @type {(probability: number, value: any) => any} */
const maybe = (probability, value) => (chance(probability) ? value : undefined);

/** @type {(name: string) => Json} */
const container = (name) => ({
  name,
  image: pick(["nginx:1.27", "docker.io/library/redis:7", "busybox", "ghcr.io/shop/api:latest"]),
  args: maybe(0.4, ["--port=80"]),
  env: maybe(0.5, [{ name: pick(["MODE", "TZ"]), value: "a" }]),
  ports: maybe(0.4, [{ containerPort: 80 }]),
  resources: maybe(0.4, pick([{ limits: { cpu: "1" } }, { requests: { memory: "64Mi" } }])),
});

const podSpec = () => ({
  containers: some(["app", "proxy", "log"], 1, 3).map(container),
  initContainers: maybe(0.25, [container("setup")]),
  nodeSelector: maybe(0.3, { disk: "ssd" }),
  tolerations: maybe(0.3, [{ key: "spot", operator: "Exists" }]),
  volumes: maybe(0.3, [{ name: "cache", emptyDir: {} }]),
});

/** `change` is a merge patch for an update. */
const TARGETS = {
  Pod: { apiVersion: "v1", resource: "pods", fields: () => ({ spec: podSpec() }) },
  Deployment: {
    apiVersion: "apps/v1",
    resource: "deployments",
    fields: () => ({
      spec: {
        replicas: maybe(0.6, between(1, 5)),
        selector: { matchLabels: { app: "web" } },
        template: { metadata: { labels: { app: "web" } }, spec: podSpec() },
      },
    }),
    change: { spec: { replicas: 7 } },
  },
  ConfigMap: {
    apiVersion: "v1",
    resource: "configmaps",
    fields: () => ({ data: maybe(0.8, { mode: "fast", level: "3" }) }),
    change: { data: { mode: "slow" } },
  },
  Service: {
    apiVersion: "v1",
    resource: "services",
    fields: () => ({ spec: { clusterIP: "None", ports: [{ name: "http", port: 80 }], selector: { app: "web" } } }),
  },
  Gizmo: {
    apiVersion: "example.com/v1",
    resource: "gizmos",
    fields: () => ({
      spec: { steps: maybe(0.5, ["build"]), zones: maybe(0.5, ["a"]), routes: maybe(0.5, [{ port: 80, weight: 1 }]) },
    }),
    change: { spec: { replicas: 4 } },
  },
};

/** @type {(kind: keyof TARGETS) => Json} */
function rule(kind) {
  const { apiVersion, resource } = TARGETS[kind];
  return {
    apiGroups: [chance(0.15) ? "*" : apiVersion.replace(/\/?v1$/, "")],
    apiVersions: [pick(["v1", "*"])],
    operations: chance(0.8)
      ? pick([["CREATE", "UPDATE"], ["*"]])
      : pick([["CREATE"], ["UPDATE"], ["CREATE", "DELETE"]]),
    resources: [chance(0.95) ? resource : pick(["secrets", `${resource}/status`])],
    resourceNames: maybe(0.06, [pick(["web", "other"])]),
  };
}

/** A policy and its binding, which keeps it to the case's namespace. */
function boundPolicy(/** @type {string} */ name, /** @type {string} */ namespace, /** @type {keyof TARGETS} */ kind) {
  const hasParams = chance(0.25);
  const variables = times(pick([0, 0, 1, 2]), (i) => ({
    name: `v${i}`,
    expression: textExpression({ hasParams, variables: i }),
  }));
  const names = { hasParams, variables: variables.length };
  const spec = {
    matchConstraints: {
      resourceRules: [rule(kind)],
      excludeResourceRules: maybe(0.04, [{ ...rule(kind), operations: ["UPDATE"] }]),
      objectSelector: maybe(0.1, { matchLabels: { app: "web" } }),
      namespaceSelector: maybe(0.1, { matchLabels: { tier: "prod" } }),
    },
    matchConditions: some(CONDITIONS, 0, pick([0, 1, 2])).map((expression, i) => ({ name: `c${i}`, expression })),
    paramKind: hasParams ? { apiVersion: "v1", kind: "ConfigMap" } : undefined,
    variables,
    failurePolicy: pick([undefined, "Fail", "Ignore"]),
    reinvocationPolicy: maybe(0.98, pick(["Never", "IfNeeded"])),
    mutations: times(pick([1, 1, 2, 3]), () => mutationFor(kind, names)),
  };
  const paramRef = {
    ...pick([
      { name: "settings" },
      { name: "settings" },
      { name: "absent" },
      { selector: { matchLabels: { a: "b" } } },
    ]),
    parameterNotFoundAction: pick(["Allow", "Deny"]),
  };
  const binding = {
    policyName: name,
    paramRef: hasParams ? maybe(0.95, paramRef) : undefined,
    matchResources: { namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } } },
  };
  return [
    { apiVersion: API_VERSION, kind: "MutatingAdmissionPolicy", metadata: { name }, spec },
    { apiVersion: API_VERSION, kind: "MutatingAdmissionPolicyBinding", metadata: { name }, spec: binding },
  ];
}

export const mutating = () => (/** @type {number} */ index) => {
  const namespace = `case-${index}-${between(1000, 9999)}`;
  const kind = pick(
    /** @type {const} */ (["Pod", "Pod", "Pod", "Deployment", "Deployment", "ConfigMap", "Service", "Gizmo"]),
  );
  const { apiVersion, fields, change } = /** @type {Json} */ (TARGETS[kind]);
  const isUpdate = chance(0.25);
  const metadata = {
    ...(!isUpdate && chance(0.15) ? { generateName: "web-" } : { name: "web" }),
    namespace,
    labels: maybe(0.75, { app: "web", team: maybe(0.5, "shop") }),
    annotations: maybe(0.5, { "example.com/owner": "ann" }),
  };
  const object = { apiVersion, kind, metadata, ...fields() };
  /** @type {Json[]} */
  const objects = [
    {
      apiVersion: "v1",
      kind: "Namespace",
      metadata: { name: namespace, labels: { tier: pick(["prod", "prod", "dev"]) } },
    },
    {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "settings", namespace, labels: { a: "b" } },
      data: { team: "core" },
    },
  ];
  if (kind === "Pod" && chance(0.25)) {
    const limits = [{ type: "Container", defaultRequest: { cpu: "50m" } }];
    objects.push({ apiVersion: "v1", kind: "LimitRange", metadata: { name: "defaults", namespace }, spec: { limits } });
  }
  if (isUpdate) objects.push(object);
  const policies = times(pick([1, 1, 1, 2]), (i) => boundPolicy(`${namespace}-${i}`, namespace, kind)).flat();
  const patch = isUpdate ? (change ?? { metadata: { labels: { stage: "two" } } }) : undefined;
  return { schema: kind === "Gizmo" ? GIZMOS : undefined, objects, policies, object, patch };
};
