// Stories in which another object has a say in a write. Each has a namespace of its own, and names all else after it.
import { between, chance, pick, shuffled, some, times } from "../random.mjs";
import { PROVISIONER } from "../stand-ins.mjs";
import { CPU, MEMORY, pod, securedSpec, sizedSpec, workload } from "./pods.mjs";
import { manifest, quoted, withManifests } from "./stories.mjs";

const WORKLOADS = ["Deployment", "Deployment", "StatefulSet", "DaemonSet", "Job"];
const ADMISSION = "admissionregistration.k8s.io/v1";
const plainSpec = () => ({ containers: [{ name: "app0", image: "shop/app:1" }] });
const show = (...paths) => `-o jsonpath='${paths.map((path) => `{${path}}`).join(" ")}'`;
const tryOut = (ns, object, ...paths) =>
  withManifests(`create -n ${ns} --dry-run=server ${paths.length ? show(...paths) : "-o name"}`, object);
const apply = (ns, ...objects) => withManifests(`apply -n ${ns}`, ...objects);

const progress = (ns, kind) => [
  `kubectl get ${kind.toLowerCase()} web -n ${ns} ${show(".status.replicas", ".status.readyReplicas", ".status.numberReady", ".status.active", '.status.conditions[?(@.type=="ReplicaFailure")].reason')}`,
];

/** A refused controller waits ever longer, and a change to its object ends the wait. */
const wake = (ns, kind) =>
  `kubectl annotate ${kind === "Deployment" ? "replicaset" : kind.toLowerCase()} --all -n ${ns} woken=yes`;

function claim(name, storageClassName) {
  const resources = { requests: { storage: pick(["500Mi", "1Gi", "2G", "8Gi"]) } };
  return manifest("v1", "PersistentVolumeClaim", name, {
    spec: { accessModes: ["ReadWriteOnce"], storageClassName, resources },
  });
}

function service(name) {
  const ports = times(between(1, 2), (index) => ({ name: `port${index}`, port: 80 + index }));
  return manifest("v1", "Service", name, { spec: { type: pick(["ClusterIP", "NodePort", "LoadBalancer"]), ports } });
}

function computeQuota(ns) {
  const limits = [
    ["pods", String(between(1, 5))],
    [pick(["cpu", "requests.cpu", "limits.cpu"]), pick(["500m", "1", "2", "4"])],
    [pick(["memory", "requests.memory", "limits.memory"]), pick(["256Mi", "1Gi", "2G"])],
  ];
  const spec = { hard: Object.fromEntries(some(limits, 1, 3)) };
  if (chance(0.3)) spec.scopes = [pick(["NotBestEffort", "NotTerminating", "Terminating"])];
  const kind = pick(WORKLOADS);
  const used = `kubectl get quota compute -n ${ns} ${show(".status")}`;
  return [
    apply(ns, pod("first", sizedSpec())),
    apply(ns, manifest("v1", "ResourceQuota", "compute", { spec })),
    ...times(3, (index) => tryOut(ns, pod(`try${index}`, sizedSpec()))),
    apply(ns, workload(kind, "web", sizedSpec())),
    ...progress(ns, kind),
    used,
    `kubectl delete quota compute -n ${ns}`,
    wake(ns, kind),
    ...progress(ns, kind),
  ];
}

function objectQuota(ns) {
  const names = ["secrets", "configmaps", "services", "services.nodeports", "services.loadbalancers"];
  const counted = [
    ...names,
    "persistentvolumeclaims",
    "count/serviceaccounts",
    "count/roles.rbac.authorization.k8s.io",
  ];
  const hard = Object.fromEntries(some(counted, 3, 6).map((name) => [name, String(between(0, 2))]));
  hard[pick(["requests.storage", "slow.storageclass.storage.k8s.io/requests.storage"])] = pick(["1Gi", "5G"]);
  const writes = [
    (name) => `kubectl create secret generic ${name} -n ${ns} --from-literal=a=b`,
    (name) => `kubectl create configmap ${name} -n ${ns}`,
    (name) => `kubectl create serviceaccount ${name} -n ${ns}`,
    (name) => `kubectl create role ${name} -n ${ns} --verb=get --resource=pods`,
    (name) => apply(ns, service(name)),
    () => apply(ns, service("shared")),
    (name) => apply(ns, claim(name, pick(["slow", "other"]))),
  ];
  return [
    apply(ns, manifest("v1", "ResourceQuota", "objects", { spec: { hard } })),
    ...times(6, (index) => pick(writes)(`item${index}`)),
    `kubectl get quota objects -n ${ns} ${show(".status.used")}`,
    `kubectl describe quota objects -n ${ns}`,
  ];
}

function limitRange(ns) {
  const bounds = (lists) => {
    const chosen = some(lists, 1, 3);
    const amounts = (list) => {
      const at = { min: between(0, 1), defaultRequest: 2, default: between(2, 3), max: between(3, 5) }[list];
      return Object.fromEntries(some(Object.entries({ cpu: CPU[at], memory: MEMORY[at] }), 1, 2));
    };
    return Object.fromEntries(chosen.map((list) => [list, amounts(list)]));
  };
  const limits = [{ type: "Container", ...bounds(["min", "max", "default", "defaultRequest"]) }];
  if (chance(0.3)) limits[0].maxLimitRequestRatio = { cpu: pick(["2", "1.5"]) };
  if (chance(0.4)) limits.push({ type: "Pod", ...bounds(["min", "max"]) });
  limits.push({ type: "PersistentVolumeClaim", [pick(["min", "max"])]: { storage: "1500Mi" } });
  const kind = pick(WORKLOADS);
  const defaulted = [".spec.containers[*].resources", ".spec.initContainers[*].resources", ".metadata.annotations"];
  return [
    apply(ns, manifest("v1", "LimitRange", "bounds", { spec: { limits } })),
    `kubectl get limitrange bounds -n ${ns} ${show(".spec")}`,
    ...times(5, (index) => tryOut(ns, pod(`try${index}`, sizedSpec()), ...defaulted, ".status.qosClass")),
    tryOut(ns, claim("data", "slow")),
    apply(ns, workload(kind, "web", sizedSpec())),
    ...progress(ns, kind),
  ];
}

function podSecurity(ns) {
  const label = (mode) => {
    const key = `pod-security.kubernetes.io/${mode}`;
    const version = chance(0.4) ? ` ${key}-version=${pick(["v1.18", "v1.22", "v1.25", "v1.30", "latest"])}` : "";
    return `kubectl label namespace ${ns} --overwrite ${key}=${pick(["baseline", "restricted"])}${version}`;
  };
  const kind = pick(WORKLOADS);
  return [
    apply(ns, pod("first", securedSpec()), pod("second", securedSpec())),
    label("enforce"),
    ...(chance(0.5) ? [label("warn")] : []),
    ...times(3, (index) => tryOut(ns, pod(`try${index}`, securedSpec()))),
    tryOut(ns, workload(pick(WORKLOADS), "other", securedSpec())),
    pick([`kubectl set image pod/first -n ${ns} app0=shop/app:2`, `kubectl label pod first -n ${ns} tier=web`]),
    apply(ns, workload(kind, "web", securedSpec())),
    ...progress(ns, kind),
    `kubectl label namespace ${ns} pod-security.kubernetes.io/enforce-`,
    wake(ns, kind),
    ...progress(ns, kind),
  ];
}

function namedObjects(ns) {
  const account = manifest("v1", "ServiceAccount", ns, {
    ...(chance(0.4) && { automountServiceAccountToken: false }),
    ...(chance(0.5) && { imagePullSecrets: [{ name: "registry" }] }),
  });
  const priority = manifest("scheduling.k8s.io/v1", "PriorityClass", ns, {
    value: between(-5, 1000),
    ...(chance(0.4) && { preemptionPolicy: "Never" }),
  });
  const runtime = manifest("node.k8s.io/v1", "RuntimeClass", ns, {
    handler: pick(["runsc", "kata", "kata", "Kata_2"]),
    ...(chance(0.6) && { overhead: { podFixed: { cpu: pick(CPU) } } }),
    ...(chance(0.6) && {
      scheduling: { nodeSelector: { "kubernetes.io/os": "linux" }, tolerations: [{ key: "a", operator: "Exists" }] },
    }),
  });
  const fields = [
    { serviceAccountName: ns },
    { priorityClassName: ns },
    { runtimeClassName: ns },
    { priorityClassName: "system-node-critical" },
    { priority: 7 },
    { automountServiceAccountToken: chance(0.5) },
    { nodeSelector: { "kubernetes.io/os": pick(["linux", "windows"]) } },
    { tolerations: [{ key: pick(["node.kubernetes.io/not-ready", undefined]), operator: "Exists" }] },
  ];
  const spec = () => Object.assign(plainSpec(), ...some(fields, 1, 3));
  const added = ["serviceAccountName", "imagePullSecrets", "priority", "preemptionPolicy", "overhead", "nodeSelector"];
  const paths = [...added, "tolerations", "containers[*].volumeMounts[*].mountPath"].map((field) => `.spec.${field}`);
  const kind = pick(WORKLOADS);
  return [
    ...times(2, (index) => tryOut(ns, pod(`early${index}`, spec()), ...paths)),
    apply(ns, workload(kind, "web", { ...plainSpec(), ...pick(fields.slice(0, 3)) })),
    ...progress(ns, kind),
    apply(ns, account, priority),
    apply(ns, runtime),
    wake(ns, kind),
    ...progress(ns, kind),
    ...times(4, (index) => tryOut(ns, pod(`try${index}`, spec()), ...paths)),
  ];
}

function defaultClasses(ns) {
  const annotated = (key) => ({
    annotations: { [`${key}.kubernetes.io/is-default-class`]: pick(["true", "true", "false"]) },
  });
  const storage = manifest("storage.k8s.io/v1", "StorageClass", ns, {
    metadata: annotated("storageclass"),
    provisioner: PROVISIONER,
    allowVolumeExpansion: chance(0.5),
  });
  const ingressClass = manifest("networking.k8s.io/v1", "IngressClass", ns, {
    metadata: annotated("ingressclass"),
    spec: { controller: "example.com/ingress" },
  });
  const ingress = manifest("networking.k8s.io/v1", "Ingress", "web", {
    metadata: { annotations: chance(0.3) ? { "kubernetes.io/ingress.class": "old" } : {} },
    spec: { defaultBackend: { service: { name: "web", port: { number: 80 } } } },
  });
  const resize = () => quoted({ spec: { resources: { requests: { storage: pick(["100Mi", "4Gi", "20Gi"]) } } } });
  return [
    apply(ns, storage, ingressClass),
    tryOut(ns, ingress, ".spec.ingressClassName"),
    tryOut(ns, claim("other", pick([undefined, ""])), ".spec.storageClassName"),
    apply(ns, claim("data", ns)),
    `kubectl wait -n ${ns} pvc/data --for=jsonpath='{.status.phase}'=Bound`,
    ...times(2, () => `kubectl patch pvc data -n ${ns} --dry-run=server -p ${resize()}`),
    `kubectl delete ingressclass,storageclass ${ns}`,
  ];
}

const VALIDATIONS = [
  { expression: "object.spec.replicas <= 2", message: "at most two replicas" },
  { expression: "object.spec.replicas <= int(params.data.most)", messageExpression: "'at most ' + params.data.most" },
  { expression: "has(object.metadata.labels) && 'team' in object.metadata.labels", reason: "Forbidden" },
  { expression: "object.metadata.labels.team != 'blue'" },
  { expression: "variables.images.all(image, !image.endsWith(':2'))", message: "no second version" },
  { expression: "oldObject == null || object.spec.replicas >= oldObject.spec.replicas", message: "never fewer" },
  { expression: "request.operation != 'DELETE'", message: "kept", reason: "Unauthorized" },
  {
    expression: "namespaceObject.metadata.name.startsWith('prod')",
    messageExpression: "namespaceObject.metadata.name",
  },
];

const deploymentRule = () => ({
  apiGroups: ["apps"],
  apiVersions: [pick(["v1", "*"])],
  operations: pick([["CREATE"], ["CREATE", "UPDATE"], ["UPDATE", "DELETE"], ["*"]]),
  resources: pick([["deployments"], ["deployments"], ["deployments", "deployments/scale"]]),
});
const inNamespace = (ns) => ({ namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": ns } } });
const teamLabel = () => pick([{}, { team: "red" }, { team: "blue" }]);

/** Dry runs, since a guard of Deployments would refuse their controller too. */
const deploymentWrites = (ns) =>
  shuffled([
    ...times(2, (index) => tryOut(ns, workload("Deployment", `try${index}`, plainSpec(), teamLabel()))),
    `kubectl scale deployment web -n ${ns} --replicas=${between(0, 5)} --dry-run=server`,
    `kubectl patch deployment web -n ${ns} --dry-run=server -p ${quoted({ spec: { replicas: between(0, 5) } })}`,
    `kubectl set image deployment/web -n ${ns} app0=shop/app:2 --dry-run=server`,
    `kubectl label deployment web -n ${ns} --overwrite team=${pick(["red", "blue"])} --dry-run=server`,
    `kubectl delete deployment web -n ${ns} --dry-run=server`,
  ]);

function policy(ns) {
  const spec = {
    failurePolicy: pick(["Fail", "Fail", "Ignore"]),
    paramKind: { apiVersion: "v1", kind: "ConfigMap" },
    matchConstraints: { resourceRules: [deploymentRule()] },
    variables: [{ name: "images", expression: "object.spec.template.spec.containers.map(c, c.image)" }],
    validations: some(VALIDATIONS, 1, 3),
  };
  if (chance(0.3)) spec.matchConditions = [{ name: "not-first", expression: "request.name != 'try0'" }];
  const binding = {
    policyName: ns,
    validationActions: pick([["Deny"], ["Deny"], ["Warn"], ["Warn", "Audit"]]),
    paramRef: { name: pick(["most", "most", "most", "absent"]), parameterNotFoundAction: pick(["Allow", "Deny"]) },
    matchResources: { ...inNamespace(ns), ...(chance(0.2) && { objectSelector: { matchLabels: { team: "red" } } }) },
  };
  return [
    apply(
      ns,
      workload("Deployment", "web", plainSpec(), teamLabel()),
      manifest("v1", "ConfigMap", "most", { data: { most: String(between(1, 3)) } }),
    ),
    apply(
      ns,
      manifest(ADMISSION, "ValidatingAdmissionPolicy", ns, { spec }),
      manifest(ADMISSION, "ValidatingAdmissionPolicyBinding", ns, { spec: binding }),
    ),
    "sleep 2",
    ...deploymentWrites(ns),
  ];
}

function deadWebhook(ns) {
  const kind = pick(["ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"]);
  const webhook = {
    name: "guard.example.com",
    admissionReviewVersions: ["v1"],
    sideEffects: "None",
    failurePolicy: pick(["Fail", "Fail", "Ignore"]),
    timeoutSeconds: pick([2, 10]),
    clientConfig: { service: { namespace: ns, name: "gone", path: pick(["/check", undefined]) } },
    rules: [deploymentRule()],
    ...inNamespace(ns),
    ...(chance(0.3) && { objectSelector: { matchExpressions: [{ key: "team", operator: "Exists" }] } }),
    ...(chance(0.3) && { matchConditions: [{ name: "not-first", expression: "request.name != 'try0'" }] }),
  };
  return [
    apply(ns, workload("Deployment", "web", plainSpec(), teamLabel())),
    apply(ns, manifest(ADMISSION, kind, ns, { webhooks: [webhook] })),
    ...deploymentWrites(ns),
    `kubectl delete ${kind.toLowerCase()} ${ns}`,
  ];
}

const inOwnNamespace = (story) => (ns) => [`kubectl create namespace ${ns}`, ...story(ns)];

export const ADMISSION_STORIES = [
  computeQuota,
  objectQuota,
  limitRange,
  podSecurity,
  namedObjects,
  defaultClasses,
  policy,
  deadWebhook,
].map(inOwnNamespace);
