// The edits that people make to workloads and Services, their slips included. For `record.mjs server`.
import { between, chance, pick, some } from "../random.mjs";

const often = (usual, ...slips) => (chance(0.85) ? usual : pick(slips));
const fill = (makers, low, high) =>
  Object.fromEntries(some(Object.entries(makers), low, high).map(([key, make]) => [key, make()]));
const named = (names, make) => some(names, 1, 2).map((name) => ({ name, ...make(name) }));

const probe = () => ({
  ...pick([
    { httpGet: { port: 8080 } },
    { httpGet: { path: "/healthz", port: "http" } },
    { tcpSocket: { port: 8080 } },
    { exec: { command: ["true"] } },
    { grpc: { port: 9000 } },
  ]),
  ...fill({ periodSeconds: () => pick([0, 5, 30]), initialDelaySeconds: () => pick([0, 15]) }, 0, 1),
});
const amounts = () =>
  fill({ cpu: () => pick(["250m", "0.5", 1, "2000m"]), memory: () => pick(["128Mi", "1024Mi", "0.5Gi", "1G"]) }, 1, 2);
const valid = {
  container: {
    image: () => pick(["nginx:1.28", "nginx", "nginx:latest", "localhost:5000/app"]),
    args: () => some(["-v", "--port=8080", "--debug"], 1, 2),
    env: () =>
      named(["MODE", "HOST", "URL"], () =>
        pick([
          { value: "prod" },
          { value: "" },
          { valueFrom: { fieldRef: { fieldPath: "metadata.name" } } },
          { valueFrom: { secretKeyRef: { name: "db", key: "url" } } },
        ]),
      ),
    envFrom: () => [pick([{ configMapRef: { name: "settings" } }, { secretRef: { name: "db" } }])],
    ports: () => named(["http", "metrics"], (name) => ({ containerPort: name === "http" ? pick([80, 8080]) : 9090 })),
    resources: () => ({ [pick(["requests", "limits"])]: amounts() }),
    livenessProbe: probe,
    readinessProbe: probe,
    securityContext: () =>
      fill(
        {
          runAsUser: () => pick([0, 1000]),
          readOnlyRootFilesystem: () => chance(0.5),
          capabilities: () => ({ drop: ["ALL"] }),
        },
        1,
        2,
      ),
  },
  pod: {
    volumes: () =>
      named(["cache", "config"], () =>
        pick([
          { emptyDir: {} },
          { configMap: { name: "settings" } },
          { secret: { secretName: "db" } },
          { hostPath: { path: "/srv" } },
          { persistentVolumeClaim: { claimName: "data" } },
        ]),
      ),
    tolerations: () => [
      pick([
        { key: "gpu", operator: "Exists" },
        { key: "tier", value: "batch", effect: "NoSchedule" },
      ]),
    ],
    nodeSelector: () => fill({ "kubernetes.io/os": () => "linux", disk: () => pick(["ssd", "hdd"]) }, 1, 2),
    imagePullSecrets: () => named(["registry", "mirror"], () => ({})),
    initContainers: () => named(["migrate", "warm"], () => ({ image: "busybox:1.37" })),
    serviceAccountName: () => pick(["web", "reader"]),
    terminationGracePeriodSeconds: () => pick([0, 60]),
  },
};
const risky = {
  container: {
    imagePullPolicy: () => often("Always", "always"),
    volumeMounts: () => [
      { name: pick(["cache", "config"]), mountPath: pick(["/data", "/etc/app"]), readOnly: chance(0.5) },
    ],
    resources: () => ({ requests: amounts(), limits: often(amounts(), { memory: "512MB" }, { cpu: "-1" }) }),
    env: () => [{ name: "PORT", value: often("8080", 8080, true) }],
    ports: () => [
      {
        containerPort: often(8080, 70000, "8080"),
        protocol: often(pick(["TCP", "UDP"]), "tcp"),
        name: often("http", "a-very-long-port-name"),
      },
    ],
  },
  pod: {
    restartPolicy: () => pick(["Always", "Never", "OnFailure"]),
    dnsPolicy: () => often("Default", "None"),
    hostNetwork: () => chance(0.5),
  },
};

const labels = { app: "web" };
const selected = (spec) => ({ selector: { matchLabels: labels }, template: { metadata: { labels }, spec } });
const finite = (spec) => ({ template: { spec: { ...spec, restartPolicy: "Never" } } });
const replicas = () => often(between(0, 5), -1, "3");
const TEMPLATE = ["spec", "template", "spec"];
const KINDS = [
  {
    apiVersion: "apps/v1",
    kind: "Deployment",
    wrap: selected,
    podPath: TEMPLATE,
    own: {
      replicas,
      paused: () => chance(0.5),
      minReadySeconds: () => pick([0, 10, 900]),
      strategy: () =>
        pick([
          { type: "Recreate" },
          { type: "Recreate", rollingUpdate: null },
          { rollingUpdate: { maxSurge: pick([0, 1, "50%"]), maxUnavailable: pick([0, 1]) } },
        ]),
    },
  },
  {
    apiVersion: "apps/v1",
    kind: "StatefulSet",
    wrap: selected,
    podPath: TEMPLATE,
    own: {
      replicas,
      serviceName: () => "db",
      podManagementPolicy: () => "Parallel",
      updateStrategy: () => pick([{ type: "OnDelete" }, { rollingUpdate: { partition: 2 } }]),
    },
  },
  {
    apiVersion: "apps/v1",
    kind: "DaemonSet",
    wrap: selected,
    podPath: TEMPLATE,
    own: {
      replicas,
      updateStrategy: () => pick([{ type: "OnDelete" }, { rollingUpdate: { maxUnavailable: pick([0, 2, "20%"]) } }]),
    },
  },
  {
    apiVersion: "batch/v1",
    kind: "Job",
    wrap: finite,
    podPath: TEMPLATE,
    own: { parallelism: replicas, completions: () => 3, suspend: () => true, ttlSecondsAfterFinished: () => 0 },
  },
  {
    apiVersion: "batch/v1",
    kind: "CronJob",
    wrap: (spec) => ({ schedule: "0 3 * * *", jobTemplate: { spec: finite(spec) } }),
    podPath: ["spec", "jobTemplate", ...TEMPLATE],
    own: {
      suspend: () => often(true, "true"),
      schedule: () => often("*/5 * * * *", "* * * *"),
      concurrencyPolicy: () => often("Forbid", "forbid"),
    },
  },
  { apiVersion: "v1", kind: "Pod", wrap: (spec) => spec, podPath: ["spec"], own: { activeDeadlineSeconds: () => 600 } },
];

function workload() {
  const { apiVersion, kind, wrap, podPath, own } = pick([KINDS[0], KINDS[0], KINDS[0], KINDS[4], ...KINDS]);
  const containers = ["app", "proxy"]
    .slice(0, between(1, 2))
    .map((name) => ({ name, image: "nginx:1.27", ...fill(valid.container, 0, 3) }));
  const object = { apiVersion, kind, spec: wrap({ containers, ...fill(valid.pod, 0, 2) }) };
  const edit = (makers) => Object.entries(fill(makers, 1, 1))[0];
  if (chance(0.2)) return { object, path: ["spec"], edit: edit(own) };
  if (chance(0.35)) return { object, path: podPath, edit: edit(often(valid.pod, risky.pod)) };
  const container = chance(0.15) ? { name: "sidecar", image: often("envoy:1.33", undefined) } : { name: "app" };
  return { object, path: podPath, container, edit: edit(chance(0.7) ? valid.container : risky.container) };
}

function service() {
  const ports = () =>
    named(["http", "https", "dns"], () => ({
      port: pick([53, 80, 443]),
      ...fill({ targetPort: () => pick([8080, "http"]), protocol: () => pick(["TCP", "UDP"]) }, 0, 2),
    }));
  const makers = {
    ports,
    selector: () => ({ tier: pick(["front", null]) }),
    sessionAffinity: () => often("ClientIP", "Sticky"),
    clusterIP: () => "None",
    publishNotReadyAddresses: () => chance(0.5),
  };
  const object = {
    apiVersion: "v1",
    kind: "Service",
    spec: {
      selector: labels,
      ports: [
        { name: "http", port: 80 },
        { name: "dns", port: 53 },
      ].slice(0, between(1, 2)),
    },
  };
  return { object, path: ["spec"], edit: Object.entries(fill(chance(0.6) ? { ports } : makers, 1, 1))[0] };
}

export const everyday = () => () => {
  const {
    object,
    path,
    container,
    edit: [key, value],
  } = chance(0.85) ? workload() : service();
  const type = pick(["strategic", "strategic", "strategic", "merge", "json"]);
  const removes = chance(0.1);
  const change = { [key]: removes ? null : value };
  let patch = path.reduceRight(
    (inner, step) => ({ [step]: inner }),
    container ? { containers: [{ ...container, ...change }] } : change,
  );
  if (type === "json") {
    const at = `/${path.join("/")}`;
    if (container?.name === "sidecar")
      patch = [{ op: "add", path: `${at}/containers/-`, value: { ...container, [key]: value } }];
    else
      patch = [
        {
          op: removes ? "remove" : pick(["add", "replace"]),
          path: `${at}${container ? "/containers/0" : ""}/${key}`,
          value: removes ? undefined : value,
        },
      ];
  }
  return { type, object: { ...object, metadata: { name: "web" } }, patch };
};
