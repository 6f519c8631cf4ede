// Rules of metadata, and of kinds other than Pod.
import { OTHERS, SERVICES, WORKLOADS } from "./objects.mjs";

const find = (kind) => [...WORKLOADS, ...SERVICES, ...OTHERS].find((object) => object.kind === kind);
const merge = (object, patch, more) => ({ type: "merge", object, patch, ...more });
const withSpec = (kind, spec) => ({ ...find(kind), spec: { ...find(kind).spec, ...spec } });
const specs = (kind, stored, ...patches) => patches.map((spec) => merge(withSpec(kind, stored), { spec }));
const statuses = (object, ...patches) => patches.map((status) => merge(object, { status }, { subresource: "status" }));
const secret = (type, stringData, patch) => merge({ ...find("Secret"), type, stringData }, patch);
const bare = (apiVersion, kind, body) => ({ apiVersion, kind, metadata: { name: "web" }, ...body });

const owner = { apiVersion: "v1", kind: "Secret", name: "s", uid: "s" };
const time = "2025-01-01T00:00:00Z";
const condition = (type) => ({ type, status: "True" });
const exitRule = (action, values) => ({ rules: [{ action, onExitCodes: { operator: "In", values } }] });
const alias = { type: "ExternalName", externalName: "db.example.com" };
const hook = {
  name: "a.example.com",
  admissionReviewVersions: ["v1"],
  sideEffects: "None",
  clientConfig: { url: "https://example.com" },
};

/** Kinds of which only metadata is modelled, each with a change to its content. */
const PLAIN = [
  [bare("v1", "Endpoints", {}), { subsets: [{ addresses: [{ ip: "192.0.2.1" }], ports: [{ port: 80 }] }] }],
  [bare("v1", "LimitRange", { spec: { limits: [] } }), { spec: { limits: [{ type: "Pod", max: { cpu: "0.5" } }] } }],
  [
    bare("v1", "LimitRange", { spec: { limits: [] } }),
    { spec: { limits: [{ type: "Container", max: { cpu: 2 }, min: { memory: "1Mi" } }] } },
  ],
  [bare("v1", "ResourceQuota", { spec: { hard: { pods: 1 } } }), { spec: { hard: { pods: 2, cpu: "0.5" } } }],
  [bare("apps/v1", "ControllerRevision", { data: { a: 1 }, revision: 1 }), { revision: 2 }],
  [
    bare("autoscaling/v1", "HorizontalPodAutoscaler", { spec: find("HorizontalPodAutoscaler").spec }),
    { spec: { maxReplicas: 9 } },
  ],
  [bare("coordination.k8s.io/v1", "Lease", {}), { spec: { renewTime: "2025-01-01T01:00:00.000001+01:00" } }],
  [bare("discovery.k8s.io/v1", "EndpointSlice", { addressType: "IPv4" }), { ports: [{ port: 80 }] }],
  [bare("networking.k8s.io/v1", "NetworkPolicy", { spec: {} }), { spec: { egress: [{ ports: [{ port: 53 }] }] } }],
  [
    bare("networking.k8s.io/v1", "IngressClass", { spec: { controller: "example.com/a" } }),
    { spec: { parameters: { kind: "A", name: "a" } } },
  ],
  [bare("node.k8s.io/v1", "RuntimeClass", { handler: "a" }), { overhead: { podFixed: { cpu: "0.1" } } }],
  [bare("scheduling.k8s.io/v1", "PriorityClass", { value: 1 }), { description: "a" }],
  [bare("scheduling.k8s.io/v1", "PriorityClass", { value: 1 }), { value: 2 }],
  [bare("storage.k8s.io/v1", "CSIDriver", { spec: {} }), { spec: { requiresRepublish: true } }],
  [
    bare("storage.k8s.io/v1", "CSINode", { spec: { drivers: [] } }),
    { spec: { drivers: [{ name: "a", nodeID: "a" }] } },
  ],
  [bare("storage.k8s.io/v1", "CSIStorageCapacity", { storageClassName: "a" }), { capacity: "1024Mi" }],
  [bare("storage.k8s.io/v1", "VolumeAttributesClass", { driverName: "a", parameters: { a: "b" } }), {}],
  [bare("resource.k8s.io/v1", "DeviceClass", { spec: {} }), { spec: { selectors: [{ cel: { expression: "true" } }] } }],
  [bare("resource.k8s.io/v1", "ResourceClaim", { spec: {} }), {}],
  [bare("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", {}), { webhooks: [hook] }],
  [bare("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", {}), { webhooks: [hook] }],
  [
    bare("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding", {
      spec: { policyName: "a", validationActions: ["Warn"] },
    }),
    { spec: { policyName: "b" } },
  ],
];
const oneOfEachKind = [
  ...new Map(
    [...WORKLOADS, SERVICES[0], ...OTHERS, ...PLAIN.map(([object]) => object)].map((o) => [o.kind, o]),
  ).values(),
];

export const KIND_CASES = [
  ...PLAIN.map(([object, patch]) => merge(object, patch)),
  ...oneOfEachKind.flatMap((object) => [
    merge(object, {}),
    merge(object, { metadata: { finalizers: ["bare"] } }),
    merge(object, { metadata: { resourceVersion: null, annotations: { a: "b" }, labels: { a: "b" } } }),
    merge(
      object,
      { metadata: { annotations: { a: "b" }, labels: { a: "b" }, finalizers: ["a.b/c"] } },
      { subresource: "status" },
    ),
  ]),
  ...[
    { ownerReferences: [owner, owner] },
    { ownerReferences: [{ ...owner, kind: "Event" }] },
    { ownerReferences: [{ ...owner, apiVersion: "a/b/c", name: "" }] },
    { annotations: { "A.example.com/B": "c", "": "d" } },
    { labels: { a: "x".repeat(64), b: null } },
    { generateName: "A_" },
    { resourceVersion: "0" },
    { resourceVersion: "new" },
    { uid: null, namespace: null, selfLink: "a" },
    { name: null },
    { deletionGracePeriodSeconds: 1 },
  ].map((metadata) => merge(find("ConfigMap"), { metadata })),
  ...[
    { kind: "Nope" },
    { kind: null },
    { data: { "a/b": "c", ".": "" } },
    { binaryData: { a: "YQ==" } },
    { data: { a: null } },
    { data: { a: true } },
    { immutable: true },
  ].flatMap((patch) => [merge(find("ConfigMap"), patch), merge(find("ConfigMap"), patch, { type: "strategic" })]),
  merge(OTHERS[1], { immutable: false }),
  ...["YQ", "YQ=", "YR==", "YQ==\n", "YQ==YQ==", "Y", "YW-_"].map((a) =>
    merge(find("Secret"), { data: { a } }, { type: "strategic" }),
  ),
  merge(find("Secret"), { type: "example.com/a" }),
  merge(find("Secret"), { stringData: { a: "1" } }),
  merge(find("Secret"), { stringData: { a: "2" }, data: { a: "Mw==" } }),
  secret("kubernetes.io/tls", { "tls.crt": "a", "tls.key": "b" }, { data: { "tls.key": null } }),
  secret("kubernetes.io/tls", { "tls.crt": "a", "tls.key": "b" }, { stringData: { "tls.key": "c" } }),
  secret("kubernetes.io/basic-auth", { username: "a" }, { data: null }),
  secret("kubernetes.io/ssh-auth", { "ssh-privatekey": "a" }, { stringData: { "ssh-privatekey": "" } }),
  ...["a", "{", "[]"].map((text) =>
    secret(
      "kubernetes.io/dockerconfigjson",
      { ".dockerconfigjson": "{}" },
      { stringData: { ".dockerconfigjson": text } },
    ),
  ),
  ...specs(
    "Deployment",
    {},
    { selector: null },
    { selector: { matchLabels: null } },
    { template: null },
    { replicas: null },
    { replicas: 0 },
    { strategy: { type: "Blue" } },
    { strategy: { rollingUpdate: { maxSurge: "0%", maxUnavailable: "0%" } } },
    { strategy: { rollingUpdate: { maxSurge: "1" } } },
    { selector: { matchExpressions: [{ key: "a", operator: "In" }] } },
    { template: { spec: { activeDeadlineSeconds: 1 } } },
    { template: { metadata: { labels: null, creationTimestamp: null } } },
  ),
  ...statuses(
    find("Deployment"),
    { replicas: 1, readyReplicas: 2 },
    { replicas: 2, availableReplicas: 1 },
    { replicas: -1 },
    { conditions: [condition("Available")] },
  ),
  ...specs(
    "StatefulSet",
    {},
    { volumeClaimTemplates: null },
    { revisionHistoryLimit: -1 },
    { updateStrategy: { type: "OnDelete", rollingUpdate: null } },
    { updateStrategy: { rollingUpdate: { maxUnavailable: 2 } } },
    { ordinals: { start: 1 } },
    { selector: { matchLabels: { app: "db" } } },
    {
      template: {
        spec: { containers: [{ name: "app", image: "a", volumeMounts: [{ name: "db", mountPath: "/db" }] }] },
      },
    },
  ),
  ...specs(
    "DaemonSet",
    {},
    { updateStrategy: { rollingUpdate: { maxSurge: 1 } } },
    { selector: null },
    { template: { spec: { hostPID: true } } },
  ),
  merge(find("DaemonSet"), { metadata: { annotations: null } }),
  ...specs(
    "Job",
    {},
    { completions: 2 },
    { backoffLimit: 0 },
    { template: { metadata: { labels: null } } },
    { template: { metadata: { labels: { "job-name": "other" } } } },
    { selector: null },
    { podFailurePolicy: exitRule("FailJob", [1]) },
    { podReplacementPolicy: "Failed" },
    { template: { spec: { nodeSelector: { a: "b" } } } },
  ),
  ...specs(
    "Job",
    { suspend: true },
    { template: { spec: { nodeSelector: { a: "b" } } } },
    { template: { spec: { hostname: "a" } } },
    { suspend: false },
  ),
  ...specs(
    "Job",
    { completionMode: "Indexed", completions: 2, parallelism: 2 },
    { completions: 3 },
    { completions: 3, parallelism: 3 },
    { completions: null },
  ),
  ...statuses(
    find("Job"),
    { conditions: [condition("Complete")] },
    { conditions: [condition("Failed")], active: 1 },
    { ready: 1 },
    {
      conditions: ["SuccessCriteriaMet", "Complete"].map(condition),
      startTime: time,
      completionTime: time,
      succeeded: 1,
    },
  ),
  ...specs(
    "CronJob",
    {},
    ...[
      "0 0 * * 7",
      "@every 1h30m",
      "@every 5",
      "@often",
      "*/0 * * * *",
      "0 0 1 JAN-mar ?",
      "a * * * *",
      "0 0 0 * * *",
      "",
      "CRON_TZ=UTC 0 0 * * *",
    ].map((schedule) => ({ schedule })),
    ...["", "America/New_York", "utc", "UTC+1", "Etc/GMT+1"].map((timeZone) => ({ timeZone })),
    ...[
      { manualSelector: true },
      { selector: { matchLabels: { a: "b" } } },
      { completionMode: "Indexed" },
      { podFailurePolicy: exitRule("FailIndex", [2, 0, 2]) },
      { podFailurePolicy: { rules: [{}] } },
      {
        completionMode: "Indexed",
        completions: 3,
        successPolicy: { rules: [{ succeededIndexes: "0-1", succeededCount: 3 }] },
      },
      { template: { spec: { restartPolicy: null } } },
    ].map((spec) => ({ jobTemplate: { spec } })),
  ),
  ...SERVICES.flatMap((object) =>
    [
      { type: "ClusterIP" },
      { type: "NodePort" },
      { type: "LoadBalancer" },
      alias,
      { clusterIP: null },
      { clusterIP: null, clusterIPs: null },
      { ports: null },
      { externalIPs: ["192.0.2.1"] },
      { externalTrafficPolicy: "Local" },
      { externalTrafficPolicy: "Cluster" },
      { sessionAffinity: "ClientIP" },
      { ipFamilyPolicy: "PreferDualStack" },
      { ipFamilyPolicy: "SingleStack" },
      { ports: [{ name: "http", port: 81 }] },
      { ports: [{ name: "http", port: 80, nodePort: 80 }] },
      { allocateLoadBalancerNodePorts: false },
      { loadBalancerSourceRanges: ["192.0.2.1/24"] },
    ].map((spec) => merge(object, { spec })),
  ),
  merge(SERVICES[0], { metadata: { annotations: { "service.kubernetes.io/topology-aware-hints": "auto" } } }),
  ...[SERVICES[0], SERVICES[4]].flatMap((object) =>
    statuses(
      object,
      ...[{ ip: "192.0.2.1" }, { hostname: "192.0.2.1" }].map((entry) => ({ loadBalancer: { ingress: [entry] } })),
    ),
  ),
  ...specs(
    "PersistentVolumeClaim",
    {},
    ...["2Gi", "1Mi", "1024Mi"].map((storage) => ({ resources: { requests: { storage } } })),
    { storageClassName: "a" },
    { volumeName: "a" },
    { volumeMode: "Block" },
  ),
  ...specs(
    "PersistentVolume",
    {},
    { persistentVolumeReclaimPolicy: "Delete" },
    { persistentVolumeReclaimPolicy: "Recycle" },
    { hostPath: { path: "/a" } },
    { claimRef: { name: "a", namespace: "a" } },
  ),
  ...specs("Node", {}, { unschedulable: true }, { taints: [{ key: "a" }] }, { taints: null }),
  merge(find("Namespace"), { metadata: { labels: null } }),
  merge(find("Namespace"), { metadata: { labels: { "kubernetes.io/metadata.name": "a" } } }),
  merge(find("Namespace"), { spec: { finalizers: ["example.com/a"] } }),
  ...statuses(find("Namespace"), { phase: "Terminating" }),
  ...specs("PodDisruptionBudget", {}, { maxUnavailable: 1 }),
  merge(find("RoleBinding"), { roleRef: { name: "edit" } }),
  merge(find("StorageClass"), { parameters: { a: "b" }, allowVolumeExpansion: true }),
];
