// One random edit of a kind that people patch, in a field that it has or may have. For `record.mjs server`.
import { isMap } from "../lib.mjs";
import { chance, pick } from "../random.mjs";
import { edit, fields } from "./fields.mjs";

const object = (apiVersion, kind, body) => ({ apiVersion, kind, metadata: { name: "web" }, ...body });
const matchLabels = { app: "web" };
const peers = [{ ipBlock: { cidr: "192.0.2.0/24", except: ["192.0.2.128/25"] } }, { podSelector: { matchLabels } }];
const hook = {
  name: "check.example.com",
  admissionReviewVersions: ["v1"],
  sideEffects: "None",
  rules: [{ operations: ["CREATE"], apiGroups: [""], apiVersions: ["v1"], resources: ["bindings/none"] }],
  // The hook must never be called: the control plane may be serving other cases.
  objectSelector: { matchLabels: { never: "matched" } },
  clientConfig: { service: { name: "hook", namespace: "none", path: "/check" } },
};
const metric = { name: "load" };
const metrics = [
  { type: "Resource", resource: { name: "cpu", target: { type: "Utilization", averageUtilization: 50 } } },
  { type: "Pods", pods: { metric, target: { type: "AverageValue", averageValue: "1" } } },
  { type: "External", external: { metric, target: { type: "Value", value: "1" } } },
  {
    type: "Object",
    object: { metric, describedObject: { kind: "Service", name: "web" }, target: { type: "Value", value: "1" } },
  },
  {
    type: "ContainerResource",
    containerResource: { name: "cpu", container: "app", target: { type: "AverageValue", averageValue: "1" } },
  },
];
const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
const volume = { accessModes: ["ReadWriteOnce"], capacity: { storage: "1Gi" } };
const zone = { key: "failure-domain.beta.kubernetes.io/zone", operator: "In", values: ["a"] };
const resources = { requests: { cpu: "100m", memory: "64Mi" }, limits: { cpu: "1" } };

const OBJECTS = [
  object("networking.k8s.io/v1", "NetworkPolicy", {
    spec: { ingress: [{ from: peers, ports: [{ port: 80, endPort: 90 }] }], egress: [{ to: peers.toReversed() }] },
  }),
  object("networking.k8s.io/v1", "IngressClass", {
    spec: { controller: "example.com/a", parameters: { kind: "Config", name: "a" } },
  }),
  object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", { webhooks: [hook] }),
  object("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", { webhooks: [hook] }),
  ...metrics.map((one) =>
    object("autoscaling/v2", "HorizontalPodAutoscaler", { spec: { scaleTargetRef, maxReplicas: 5, metrics: [one] } }),
  ),
  object("v1", "ResourceQuota", { spec: { hard: { pods: "5", "requests.cpu": "2" } } }),
  object("v1", "ResourceQuota", {
    spec: {
      hard: { pods: "5" },
      scopeSelector: { matchExpressions: [{ scopeName: "BestEffort", operator: "Exists" }] },
    },
  }),
  object("v1", "LimitRange", { spec: { limits: [{ type: "Container", max: { cpu: "2" }, min: { cpu: "100m" } }] } }),
  object("v1", "LimitRange", { spec: { limits: [{ type: "Pod", max: { memory: "1Gi" } }] } }),
  object("v1", "Endpoints", { subsets: [{ addresses: [{ ip: "192.0.2.1" }], ports: [{ port: 80 }] }] }),
  object("v1", "PersistentVolume", {
    spec: {
      ...volume,
      csi: { driver: "disk.example.com", volumeHandle: "a" },
      nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [zone] }] } },
    },
  }),
  object("v1", "PersistentVolumeClaim", {
    spec: { accessModes: volume.accessModes, resources: { requests: volume.capacity } },
  }),
  object("coordination.k8s.io/v1", "Lease", { spec: { holderIdentity: "a" } }),
];
const POD = object("v1", "Pod", {
  spec: {
    initContainers: [{ name: "db", image: "db:1", resources }],
    containers: [{ name: "app", image: "app:1", resources }],
    volumes: [{ name: "data", emptyDir: {} }],
  },
});
const SLIPS = {
  string: [
    "",
    "*",
    "*/*",
    "pods/*",
    "Not Valid",
    "a/b/c",
    "a.b",
    "/a//b",
    "v1beta1",
    "192.0.2.0/16",
    "127.0.0.1",
    "0",
    "4",
  ],
  number: [0, -1, 1, 85, 70000],
};

function* pointers(value, path) {
  yield [path, value];
  if (!Array.isArray(value) && !isMap(value)) return;
  for (const [key, child] of Object.entries(value)) yield* pointers(child, `${path}/${key.replaceAll("/", "~1")}`);
}

/** Removes, repeats or spoils something that is there. */
function slip(target) {
  const [path, value] = pick([...pointers(target, "")].filter(([path]) => /^\/(spec|webhooks|subsets)\//.test(path)));
  const slips = SLIPS[typeof value];
  const repeat = /\/\d+$/.test(path) &&
    chance(0.4) && { op: "add", path, value: slips ? pick([value, ...slips]) : value };
  const operation =
    repeat || (slips && chance(0.8) ? { op: "replace", path, value: pick(slips) } : { op: "remove", path });
  return { type: "json", object: target, patch: [operation] };
}

function podEndpoint() {
  const { type, patch } = edit(POD);
  const container = patch.spec?.containers?.[0];
  if (!container || chance(0.2)) return { ...slip(POD), subresource: "resize" };
  if (chance(0.5)) {
    const ephemeralContainers = [
      { ...container, resources: undefined, name: pick(["debug", "debug", "debug", "app"]) },
    ];
    if (chance(0.3)) ephemeralContainers[0].targetContainerName = pick(["app", "db", "none"]);
    return { type, subresource: "ephemeralcontainers", object: POD, patch: { spec: { ephemeralContainers } } };
  }
  const amounts = { [pick(["cpu", "memory", "ephemeral-storage"])]: pick(["100m", "1", "2", "1Gi", null]) };
  const sent = [{ name: pick(["app", "app", "app", "new"]), resources: { [pick(["requests", "limits"])]: amounts } }];
  const spec = chance(0.8) ? { containers: sent } : { initContainers: [{ ...sent[0], name: "db" }] };
  return { type: "strategic", subresource: "resize", object: POD, patch: { metadata: patch.metadata, spec } };
}

export async function kinds(dir) {
  await fields(dir);
  return () => (chance(0.2) ? podEndpoint() : pick([edit, slip])(pick(OBJECTS)));
}
