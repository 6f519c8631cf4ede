// Rules of the Pod spec, and of Pods.
import { WORKLOADS } from "./objects.mjs";

const find = (kind) => WORKLOADS.find((object) => object.kind === kind);
const spec = (patch) => ({
  type: "strategic",
  object: find("Deployment"),
  patch: { spec: { template: { spec: patch } } },
});
const app = (patch, rest) => spec({ containers: [{ name: "app", ...patch }], ...rest });
const volume = (source) => spec({ volumes: [{ name: "extra", ...source }] });
const mount = (patch) => app({ volumeMounts: [{ name: "data", mountPath: "/data", ...patch }] });
const annotated = (annotations) => ({ ...spec({}), patch: { spec: { template: { metadata: { annotations } } } } });
const pod = (stored, patch, more) => ({
  type: "strategic",
  object: { ...find("Pod"), spec: { ...find("Pod").spec, ...stored } },
  patch: { spec: patch },
  ...more,
});
const side = (patch) => ({ name: "side", image: "envoy:1.33", ...patch });
const files = (...paths) => paths.map((path) => ({ key: "k", path }));
const tcp = { tcpSocket: { port: 80 } };
const nodeTerm = (...matchExpressions) => ({
  nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions }] } },
});
const podTerm = (term) => ({
  podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: "zone", ...term }] },
});
const spread = (more) => ({ maxSkew: 1, topologyKey: "zone", whenUnsatisfiable: "DoNotSchedule", ...more });
const labelSelector = { matchLabels: { app: "web" } };
const gated = { schedulingGates: [{ name: "wait" }] };
const zone = { key: "zone", operator: "In", values: ["a"] };
const AMOUNTS = [
  "1.500",
  "+1",
  "1000m",
  "0.0001",
  "1e3",
  "12E6",
  "1.5Gi",
  "0.1Ki",
  "1000Ki",
  "8Gi",
  0.25,
  1e21,
  " 1",
  ".5",
];

export const POD_CASES = [
  ...[...AMOUNTS, "5.", "1e-2", "100Ei", "1k", "1K", "", "1 Gi", true, "m"].map((memory) =>
    app({ resources: { limits: { memory } } }),
  ),
  ...["a@sha256:abc", `a@sha256:${"0".repeat(64)}`, "Registry/a", "a/B", "a:5000/b", "a:"].map((image) =>
    spec({ containers: [side({ image })] }),
  ),
  app({ resources: { requests: { "example.com/gpu": 1 } } }),
  app({ resources: { requests: { "example.com/gpu": 1 }, limits: { "example.com/gpu": 2 } } }),
  app({ resources: { limits: { gpu: 1 } } }),
  app({ resources: { limits: { cpu: 1, "hugepages-2Mi": "3Mi" } } }),
  app({ resources: { requests: { cpu: 2 } } }, { resources: { requests: { cpu: 1 } } }),
  app({ resources: { limits: { cpu: 2 } } }, { resources: { limits: { cpu: 1 } } }),
  app({ ports: [{ containerPort: 81, hostPort: 82 }] }, { hostNetwork: true }),
  app({ ports: [{ containerPort: 81, name: "http" }] }),
  app({
    ports: [
      { containerPort: 81, hostPort: 9 },
      { containerPort: 82, hostPort: 9 },
    ],
  }),
  spec({ containers: [side({ ports: [{ name: "http", containerPort: 80 }] })] }),
  spec({ containers: [side({ ports: [{ containerPort: 80, hostPort: 80 }] })] }),
  spec({
    containers: [
      { name: "app", ports: [{ containerPort: 80, hostPort: 80 }] },
      side({ ports: [{ containerPort: 80, hostPort: 80, hostIP: "192.0.2.1" }] }),
    ],
  }),
  spec({ initContainers: [side({ name: "app" })] }),
  spec({ initContainers: [side({ readinessProbe: tcp })] }),
  spec({ initContainers: [side({ readinessProbe: tcp, restartPolicy: "Always" })] }),
  spec({ initContainers: [side({ restartPolicy: "Never" })] }),
  spec({ initContainers: [side({ resizePolicy: [{ resourceName: "cpu", restartPolicy: "RestartContainer" }] })] }),
  spec({ ephemeralContainers: [side({})] }),
  app({ restartPolicy: "Always" }),
  app({ livenessProbe: { ...tcp, successThreshold: 2 } }),
  app({ livenessProbe: { tcpSocket: { port: "8080" } } }),
  app({ livenessProbe: { grpc: { port: 0 } } }),
  app({ livenessProbe: { periodSeconds: 5 } }),
  app({ readinessProbe: { ...tcp, terminationGracePeriodSeconds: 0 } }),
  app({ startupProbe: { httpGet: { port: 80, scheme: "https", httpHeaders: [{ name: "a b", value: "c" }] } } }),
  ...[0, 30, 31, -1].map((seconds) => app({ lifecycle: { preStop: { sleep: { seconds } } } })),
  ...["1ST", "a b", "a=b", "é"].map((name) => app({ env: [{ name, value: "1" }] })),
  { ...app({ image: "a", env: ["1", "2", "$(A):3"].map((value) => ({ name: "A", value })) }), type: "merge" },
  app({ env: [{ name: "A", valueFrom: {} }] }),
  app({ env: [{ name: "A", valueFrom: { resourceFieldRef: { resource: "limits.cpu", divisor: "1Mi" } } }] }),
  app({ env: [{ name: "A", valueFrom: { resourceFieldRef: { resource: "limits.memory" } } }] }),
  app({ env: [{ name: "A", valueFrom: { fieldRef: { fieldPath: "metadata.labels['a b']" } } }] }),
  app({ env: [{ name: "A", valueFrom: { secretKeyRef: { key: "a/b" } } }] }),
  app({ envFrom: [{ configMapRef: { name: "a" }, secretRef: { name: "b" } }, {}] }),
  mount({ subPath: "/a" }),
  mount({ subPath: "a", subPathExpr: "b" }),
  mount({ mountPropagation: "Bidirectional" }),
  mount({ recursiveReadOnly: "Enabled" }),
  app({ volumeDevices: [{ name: "data", devicePath: "/dev/a" }] }),
  app(
    { volumeMounts: [{ name: "extra", mountPath: "/a" }] },
    { volumes: [{ name: "extra", image: { reference: "a" } }] },
  ),
  volume({}),
  volume({ configMap: { name: "a", defaultMode: 644 } }),
  volume({ configMap: { name: "a", items: files("a", "a/b", "a") } }),
  volume({ secret: { secretName: "a", items: files("a/b", "a/") } }),
  volume({ projected: { sources: [{}] } }),
  volume({ projected: {} }),
  volume({
    projected: {
      sources: [{ secret: { name: "a", items: files("a") } }, { configMap: { name: "b", items: files("a") } }],
    },
  }),
  volume({
    projected: { sources: [{ secret: { name: "a", items: files("a/b") } }, { serviceAccountToken: { path: "a" } }] },
  }),
  volume({ projected: { sources: [{ serviceAccountToken: { path: "a", expirationSeconds: 60 } }] } }),
  volume({ downwardAPI: { items: ["a", "a"].map((path) => ({ path, fieldRef: { fieldPath: "metadata.name" } })) } }),
  volume({ emptyDir: {}, downwardAPI: {} }),
  volume({ gitRepo: { repository: "a" } }),
  volume({ rbd: { monitors: ["a"], image: "b" } }),
  volume({ azureDisk: { diskName: "a", diskURI: "https://a.example.com/b" } }),
  app({ securityContext: { privileged: true, allowPrivilegeEscalation: false } }),
  app({ securityContext: { procMount: "Unmasked" } }),
  app({ securityContext: { runAsUser: 1 } }, { os: { name: "windows" } }),
  spec({ hostUsers: false, hostNetwork: true, hostPID: true, hostIPC: true }),
  spec({ hostPID: true, shareProcessNamespace: true }),
  spec({ hostNetwork: true, securityContext: { sysctls: [{ name: "net.core.somaxconn", value: "1" }] } }),
  spec({ securityContext: { seccompProfile: { type: "RuntimeDefault", localhostProfile: "a" } } }),
  spec({ securityContext: { seLinuxChangePolicy: "MountOption" } }),
  spec({ dnsPolicy: "None", dnsConfig: {} }),
  spec({ dnsConfig: { nameservers: [1, 2, 3, 4].map((n) => `192.0.2.${n}`), searches: ["_a.b.", ".", "A"] } }),
  spec({ hostAliases: [{ ip: "2001:DB8::1", hostnames: ["a"] }] }),
  spec({ serviceAccount: "old" }),
  spec({ terminationGracePeriodSeconds: -1 }),
  spec({ nodeSelector: { "beta.kubernetes.io/os": "linux", "node-role.kubernetes.io/master": "" } }),
  spec({ affinity: nodeTerm({ ...zone, key: "failure-domain.beta.kubernetes.io/zone" }) }),
  spec({ affinity: nodeTerm({ ...zone, values: ["a b"] }) }),
  spec({ affinity: podTerm({ labelSelector, matchLabelKeys: ["app"] }) }),
  spec({ affinity: podTerm({ labelSelector, matchLabelKeys: ["a"], mismatchLabelKeys: ["a"] }) }),
  { ...spec({ topologySpreadConstraints: [spread({}), spread({})] }), type: "merge" },
  spec({ topologySpreadConstraints: [spread({ labelSelector, matchLabelKeys: ["app"] })] }),
  spec({
    tolerations: [{ key: "a", operator: "Exists", value: "b" }, { value: "b" }, { key: "a", tolerationSeconds: 1 }],
  }),
  annotated({ "container.apparmor.security.beta.kubernetes.io/app": "runtime/default" }),
  annotated({ "seccomp.security.alpha.kubernetes.io/pod": "runtime/default" }),
  annotated({ "scheduler.alpha.kubernetes.io/critical-pod": "" }),
  annotated({ "controller.kubernetes.io/pod-deletion-cost": "+1" }),
  annotated({ "kubectl.kubernetes.io/restartedAt": "2025-01-01T00:00:00Z" }),
  ...[5, 20, null, 0].map((seconds) => pod({ activeDeadlineSeconds: 10 }, { activeDeadlineSeconds: seconds })),
  pod({ tolerations: [{ key: "a" }] }, { tolerations: [{ key: "a" }, { key: "b" }] }),
  pod({ tolerations: [{ key: "a" }] }, { tolerations: [{ key: "b" }] }),
  pod({}, { containers: [side({})] }),
  pod({}, { containers: [{ name: "app", resources: { limits: { cpu: 1 } } }] }),
  pod({}, { ephemeralContainers: [side({})] }),
  pod({}, { nodeName: "node" }),
  pod({}, { priority: null }),
  pod({}, gated),
  pod(gated, { schedulingGates: null, nodeSelector: { a: "b" } }),
  pod({ ...gated, nodeSelector: { a: "b" } }, { nodeSelector: { a: "c" } }),
  pod({ ...gated, affinity: nodeTerm(zone) }, { affinity: nodeTerm(zone, { ...zone, key: "rack" }) }),
  pod({ ...gated, affinity: nodeTerm(zone) }, { affinity: nodeTerm({ ...zone, key: "rack" }) }),
  pod(
    {
      hostNetwork: true,
      containers: [side({ resources: { limits: { cpu: 1, memory: "1Gi" } }, ports: [{ containerPort: 80 }] })],
    },
    {},
  ),
  pod(
    { resources: { limits: { cpu: 2, memory: "1Gi" } }, containers: [side({ resources: { requests: { cpu: 1 } } })] },
    {},
  ),
  ...[
    { phase: "Running" },
    { podIP: "192.0.2.1" },
    { qosClass: "Guaranteed" },
    { qosClass: null },
    { conditions: [{ type: "example.com/ready", status: "True" }] },
  ].map((status) => pod({}, {}, { subresource: "status", patch: { status } })),
];
