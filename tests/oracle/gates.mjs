#!/usr/bin/env node
// Requests that later releases answer differently, for a control plane that runs their features behind gates:
//   K8S_GATES=$(gates.mjs --gates) cluster up DIR none; gates.mjs | record.mjs requests DIR
// Each case names the first release that has its feature on, and is replayed on that release.

const GATES = [
  "ContainerRestartRules",
  "DeploymentReplicaSetTerminatingReplicas",
  "EnvFiles",
  "HostnameOverride",
  "HPAConfigurableTolerance",
  "HPAScaleToZero",
  "ImageVolume",
  "MaxUnavailableStatefulSet",
  "RelaxedServiceNameValidation",
  "StrictIPCIDRValidation",
  "UserNamespacesPodSecurityStandards",
];

const app = { name: "app", image: "shop/app:1" };
const labels = { app: "web" };
const object = (apiVersion, kind, rest, name = "web") => ({ apiVersion, kind, metadata: { name }, ...rest });
const pod = (spec) => object("v1", "Pod", { spec: { containers: [app], ...spec } });
const template = (spec) => ({ metadata: { labels }, spec: { containers: [app], ...spec } });
const workload = (kind, spec) =>
  object("apps/v1", kind, { spec: { selector: { matchLabels: labels }, template: template(), ...spec } });
const service = (name, spec) => object("v1", "Service", { spec: { ports: [{ port: 80 }], ...spec } }, name);

const create = (body) => ({ verb: "create", manager: "installer", body });
const apply = (body) => ({ verb: "apply", manager: "installer", body });
const merge = (body, subresource) => ({ verb: "merge", manager: "script", subresource, body });

/** One case for each Pod spec: as a Pod, and as a Deployment's template, applied and then taken out again. */
const podSpecs = (specs) =>
  Object.entries(specs).flatMap(([name, spec]) => [
    [`${name}-pod`, [create(pod(spec))]],
    [`${name}-template`, [apply(workload("Deployment", { template: template(spec) })), apply(workload("Deployment"))]],
  ]);

const imageVolume = (image, mount) => ({
  containers: [{ ...app, volumeMounts: [{ name: "model", mountPath: "/model", ...mount }] }],
  volumes: [{ name: "model", image }],
});
const rule = { action: "Restart", exitCodes: { operator: "In", values: [42] } };
const restarting = (container) => ({ containers: [{ ...app, ...container }] });
const init = (container) => ({ initContainers: [{ ...app, name: "setup", ...container }] });
const fromFile = (fileKeyRef, volume = { emptyDir: {} }) => ({
  containers: [{ ...app, env: [{ name: "MODE", valueFrom: { fileKeyRef } }] }],
  volumes: [{ name: "settings", ...volume }],
});
const fileKey = { volumeName: "settings", path: "app.env", key: "MODE" };

const autoscaler = (spec) =>
  object("autoscaling/v2", "HorizontalPodAutoscaler", {
    spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, maxReplicas: 5, ...spec },
  });
const queueLength = {
  type: "External",
  external: { metric: { name: "queue" }, target: { type: "Value", value: "5" } },
};
const unavailable = (maxUnavailable) => merge({ spec: { updateStrategy: { rollingUpdate: { maxUnavailable } } } });
const ingressTo = (name) =>
  object("networking.k8s.io/v1", "Ingress", { spec: { defaultBackend: { service: { name, port: { number: 80 } } } } });
const block = (ipBlock) => ({ spec: { podSelector: {}, ingress: [{ from: [{ ipBlock }] }] } });
const subsets = (ip) => ({ subsets: [{ addresses: [{ ip }], ports: [{ port: 80 }] }] });
const balancerAt = (ip) => merge({ status: { loadBalancer: { ingress: [{ ip }] } } }, "status");

const ADDRESSES = ["010.1.2.3", "::ffff:10.1.2.3", "2001:DB8:0::1", "2001:0db8::0001", "10.1.2", "10.1.2.3"];
const RANGES = ["10.1.2.3/24", "010.1.2.0/24", "10.1.2.0/024", "::ffff:10.1.2.0/120", "2001:db8::1/64", "10.1.2.0/24"];

const CASES = {
  1.35: [
    ...podSpecs({
      "image-volume": imageVolume({ reference: "shop/model:1" }),
      "image-volume-latest": imageVolume({ reference: "shop/model" }, { subPath: "weights" }),
      "image-volume-empty": imageVolume({}),
      "image-volume-policy": imageVolume({ reference: "shop/model:1", pullPolicy: "Sometimes" }),
      "restart-rule": restarting({ restartPolicy: "Never", restartPolicyRules: [rule] }),
      "restart-policy": restarting({ restartPolicy: "OnFailure" }),
      "restart-policy-unknown": restarting({ restartPolicy: "Twice" }),
      "restart-rule-alone": restarting({ restartPolicyRules: [rule] }),
      "restart-rule-wrong": restarting({
        restartPolicy: "Never",
        restartPolicyRules: [{ action: "Retry" }, { action: "Restart", exitCodes: { operator: "Is" } }],
      }),
      "restart-init": init({ restartPolicy: "Never", restartPolicyRules: [rule] }),
      "restart-init-unknown": init({ restartPolicy: "Twice" }),
      "restart-sidecar": init({ restartPolicy: "Always", restartPolicyRules: [rule] }),
      "env-file": fromFile(fileKey),
      "env-file-empty": fromFile({}),
      "env-file-wrong": fromFile({ volumeName: "Other", path: "../app.env", key: "A=B" }),
      "env-file-volume": fromFile(fileKey, { configMap: { name: "settings" } }),
      "env-no-source": restarting({ env: [{ name: "MODE", valueFrom: {} }] }),
      hostname: { hostnameOverride: "db.example.com" },
      "hostname-wrong": { hostnameOverride: `A${"b".repeat(64)}` },
      "hostname-empty": { hostnameOverride: "" },
      "hostname-clash": { hostnameOverride: "db", hostNetwork: true, setHostnameAsFQDN: true },
    }),
    [
      "tolerance",
      [
        create(autoscaler({ behavior: { scaleUp: { tolerance: "0.05" } } })),
        merge({ spec: { behavior: { scaleDown: { tolerance: "-0.1" } } } }),
        merge({ spec: { behavior: { scaleDown: { tolerance: 2 } } } }),
      ],
    ],
    ...["Deployment", "ReplicaSet"].map((kind) => [
      `terminating-replicas-${kind.toLowerCase()}`,
      [
        create(workload(kind)),
        ...[2, -1, 0].map((count) => merge({ status: { terminatingReplicas: count } }, "status")),
      ],
    ]),
  ],
  1.36: [
    ...["3d", "123", "3d.web", "-3d", "3D"].map((name) => [
      `service-named-${name}`,
      [create(service(name)), merge({ metadata: { labels } })],
    ]),
    ...["3d", "3d.web"].map((name) => [`ingress-to-${name}`, [create(ingressTo(name))]]),
    ["external-ips", [create(service("web")), ...ADDRESSES.map((ip) => merge({ spec: { externalIPs: [ip] } }))]],
    ["cluster-ip", [create(service("web", { clusterIP: "10.096.0.77" }))]],
    [
      "load-balancer",
      [
        create(service("web", { type: "LoadBalancer", allocateLoadBalancerNodePorts: false })),
        ...ADDRESSES.map(balancerAt),
        merge({ spec: { loadBalancerIP: "010.1.2.3" } }),
        merge({ metadata: { annotations: { "service.beta.kubernetes.io/load-balancer-source-ranges": RANGES[0] } } }),
        ...RANGES.map((range) => merge({ spec: { loadBalancerSourceRanges: [range] } })),
      ],
    ],
    ["ingress-status", [create(ingressTo("web")), ...ADDRESSES.map(balancerAt)]],
    ["endpoints", [create(object("v1", "Endpoints")), ...ADDRESSES.map((ip) => merge(subsets(ip)))]],
    [
      "network-policy",
      [
        create(object("networking.k8s.io/v1", "NetworkPolicy", block({ cidr: "10.0.0.0/8" }))),
        ...RANGES.map((cidr) => merge(block({ cidr }))),
        ...RANGES.map((range) => merge(block({ cidr: "10.0.0.0/8", except: [range] }))),
      ],
    ],
    ["pod-ranges", [create(object("v1", "Node")), ...RANGES.map((podCIDR) => merge({ spec: { podCIDR } }))]],
    [
      "pod-ips",
      [create(pod()), ...ADDRESSES.map((ip) => merge({ status: { podIP: ip, podIPs: [{ ip }] } }, "status"))],
    ],
    ...podSpecs({
      "host-alias": { hostAliases: [{ ip: ADDRESSES[0], hostnames: ["db"] }] },
      nameserver: { dnsConfig: { nameservers: [ADDRESSES[1]] } },
    }),
  ],
  1.37: [
    [
      "max-unavailable",
      [create(workload("StatefulSet")), ...[2, 0, "0%", "50%", "150%", -1, "two", null].map(unavailable)],
    ],
    ["max-unavailable-applied", [apply(workload("StatefulSet", { updateStrategy: { type: "RollingUpdate" } }))]],
    [
      "max-unavailable-partition",
      [apply(workload("StatefulSet", { updateStrategy: { rollingUpdate: { partition: 1 } } }))],
    ],
    [
      "scale-to-zero",
      [create(autoscaler({ minReplicas: 0, metrics: [queueLength] })), merge({ spec: { minReplicas: -1 } })],
    ],
    ["scale-to-zero-on-cpu", [create(autoscaler({ minReplicas: 0 }))]],
  ],
};

if (process.argv[2] === "--gates") {
  console.log(GATES.map((gate) => `${gate}=true`).join());
} else {
  for (const [kubernetes, cases] of Object.entries(CASES)) {
    for (const [name, steps] of cases) console.log(JSON.stringify({ name, kubernetes, steps }));
  }
}
