// Random Pods and workloads, with the fields that admission looks at.
import { between, chance, pick, some, times } from "../random.mjs";
import { manifest } from "./stories.mjs";

export const CPU = ["50m", "100m", "250m", "500m", "1", "1500m"];
export const MEMORY = ["32Mi", "64Mi", "100M", "256Mi", "0.5Gi", "1Gi"];

const CONTAINER_SECURITY = [
  { privileged: true, allowPrivilegeEscalation: true },
  { runAsUser: 0 },
  { runAsUser: 1000 },
  { runAsNonRoot: false },
  { capabilities: { add: ["NET_ADMIN"] } },
  { capabilities: { drop: ["ALL"], add: ["NET_BIND_SERVICE"] } },
  { capabilities: { drop: ["ALL"], add: ["CHOWN", "SYS_TIME"] } },
  { seccompProfile: { type: "Unconfined" } },
  { appArmorProfile: { type: "Unconfined" } },
  { seLinuxOptions: { type: "spc_t", user: "root" } },
];
const POD_SECURITY = [
  { hostNetwork: true },
  { hostPID: true, hostIPC: true },
  { volumes: [{ name: "host", hostPath: { path: "/var/log" } }] },
  { volumes: [{ name: "share", nfs: { server: "files", path: "/" } }] },
  { volumes: [{ name: "scratch", emptyDir: {} }] },
  { securityContext: { sysctls: [{ name: "kernel.msgmax", value: "1" }] } },
  { securityContext: { runAsUser: 0 } },
];

function resources() {
  const chosen = { requests: {}, limits: {} };
  for (const [name, amounts] of Object.entries({ cpu: CPU, memory: MEMORY })) {
    const low = between(0, amounts.length - 2);
    if (chance(0.6)) chosen.requests[name] = amounts[low];
    if (chance(0.5)) chosen.limits[name] = amounts[between(low, amounts.length - 1)];
  }
  return chosen;
}

export function sizedSpec() {
  const container = (name) => ({ name, image: "shop/app:1", resources: chance(0.85) ? resources() : {} });
  const spec = { containers: times(pick([1, 1, 2]), (index) => container(`app${index}`)) };
  if (chance(0.25)) spec.initContainers = [{ ...container("init"), ...(chance(0.5) && { restartPolicy: "Always" }) }];
  return spec;
}

/** One that meets `restricted`, with up to two changes that may not. */
export function securedSpec() {
  const isHardened = chance(0.7);
  const container = (name) => {
    const hardening = { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } };
    const securityContext = Object.assign({}, isHardened && hardening, chance(0.35) && pick(CONTAINER_SECURITY));
    return { name, image: "shop/app:1", securityContext };
  };
  const spec = { containers: times(pick([1, 1, 2]), (index) => container(`app${index}`)) };
  if (isHardened) spec.securityContext = { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } };
  if (chance(0.2)) spec.initContainers = [container("init")];
  return Object.assign(spec, ...some(POD_SECURITY, 0, 1));
}

export const pod = (name, spec, labels = {}) => manifest("v1", "Pod", name, { metadata: { labels }, spec });

export function workload(kind, name, podSpec, labels = {}) {
  const template = { metadata: { labels: { app: name, ...labels } }, spec: podSpec };
  const metadata = { labels };
  if (kind === "Job") {
    template.spec = { ...podSpec, restartPolicy: "Never" };
    return manifest("batch/v1", kind, name, { metadata, spec: { template } });
  }
  const spec = { selector: { matchLabels: { app: name } }, template };
  if (kind !== "DaemonSet") spec.replicas = between(1, 3);
  return manifest("apps/v1", kind, name, { metadata, spec });
}
