// One small valid object of each kind that the server's rules cover. For the `fields` family.
const labels = { app: "web" };
const container = { name: "app", image: "nginx:1.27", ports: [{ name: "http", containerPort: 80 }] };
const pod = { containers: [container], volumes: [{ name: "data", emptyDir: {} }] };
const selected = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } };
const finite = { template: { spec: { ...pod, restartPolicy: "Never" } } };
const claim = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
const ports = [{ name: "http", port: 80 }];
const backend = { service: { name: "web", port: { number: 80 } } };
const rules = [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }];
const binding = { roleRef: { kind: "ClusterRole", name: "view" }, subjects: [{ kind: "User", name: "reader" }] };
const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };

const object = (apiVersion, kind, body) => ({ apiVersion, kind, metadata: { name: "web" }, ...body });

export const WORKLOADS = [
  object("apps/v1", "Deployment", { spec: selected }),
  object("apps/v1", "ReplicaSet", { spec: selected }),
  object("apps/v1", "DaemonSet", { spec: selected }),
  object("apps/v1", "StatefulSet", {
    spec: { ...selected, volumeClaimTemplates: [{ metadata: { name: "db" }, spec: claim }] },
  }),
  object("batch/v1", "Job", { spec: finite }),
  object("batch/v1", "Job", { spec: { ...finite, suspend: true, completionMode: "Indexed", completions: 5 } }),
  object("batch/v1", "CronJob", { spec: { schedule: "0 3 * * *", jobTemplate: { spec: finite } } }),
  object("v1", "Pod", { spec: pod }),
  object("v1", "Pod", { spec: { ...pod, schedulingGates: [{ name: "wait" }], tolerations: [{ operator: "Exists" }] } }),
  object("v1", "ReplicationController", { spec: { template: selected.template } }),
  object("v1", "PodTemplate", { template: selected.template }),
];

export const SERVICES = [
  { selector: labels, ports },
  { selector: labels, ports, clusterIP: "None" },
  { clusterIP: "None" },
  { selector: labels, ports, type: "NodePort" },
  { selector: labels, ports, type: "LoadBalancer" },
  { selector: labels, ports, type: "LoadBalancer", externalTrafficPolicy: "Local" },
  { type: "ExternalName", externalName: "db.example.com" },
].map((spec) => object("v1", "Service", { spec }));

export const OTHERS = [
  object("v1", "ConfigMap", { data: { a: "1" } }),
  object("v1", "ConfigMap", { data: { a: "1" }, immutable: true }),
  object("v1", "Secret", { stringData: { a: "1" } }),
  object("v1", "Secret", { stringData: { username: "reader" }, type: "kubernetes.io/basic-auth", immutable: true }),
  object("v1", "ServiceAccount", {}),
  object("v1", "Namespace", {}),
  object("v1", "Node", { spec: {} }),
  object("v1", "PersistentVolumeClaim", { spec: claim }),
  object("v1", "PersistentVolume", {
    spec: { accessModes: claim.accessModes, capacity: { storage: "1Gi" }, hostPath: { path: "/srv" } },
  }),
  object("storage.k8s.io/v1", "StorageClass", { provisioner: "example.com/disk" }),
  object("networking.k8s.io/v1", "Ingress", {
    spec: { rules: [{ host: "example.com", http: { paths: [{ path: "/", pathType: "Prefix", backend }] } }] },
  }),
  object("autoscaling/v2", "HorizontalPodAutoscaler", { spec: { scaleTargetRef, maxReplicas: 5 } }),
  object("policy/v1", "PodDisruptionBudget", { spec: { minAvailable: 1, selector: selected.selector } }),
  object("rbac.authorization.k8s.io/v1", "Role", { rules }),
  object("rbac.authorization.k8s.io/v1", "ClusterRole", { rules }),
  object("rbac.authorization.k8s.io/v1", "RoleBinding", binding),
  object("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", binding),
];
