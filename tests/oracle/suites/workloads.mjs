// Commands in the namespace `demo`, with the workload controllers running. It needs a control plane of its own:
//
//   cluster up DIR garbagecollector,namespace,pvc-protection,pv-protection,deployment,replicaset,statefulset,job,daemonset
//
// The suite stands in for the scheduler and the kubelets. A step with `ends` ends one running Pod in that phase.
import { setTimeout as sleep } from "node:timers/promises";
import { canonical, pool } from "../lib.mjs";
import { CONTENT_TYPES, createNamespace, freshSuffix, must } from "./fixtures.mjs";

const RUNS = 3;
const LISTS = {
  Pod: "/api/v1/pods",
  PersistentVolumeClaim: "/api/v1/persistentvolumeclaims",
  Deployment: "/apis/apps/v1/deployments",
  ReplicaSet: "/apis/apps/v1/replicasets",
  StatefulSet: "/apis/apps/v1/statefulsets",
  DaemonSet: "/apis/apps/v1/daemonsets",
  Job: "/apis/batch/v1/jobs",
};
const NODES = [
  { metadata: { name: "node-1", labels: { disk: "ssd" } }, spec: { taints: [] } },
  { metadata: { name: "node-2", labels: { disk: "ssd" } }, spec: { taints: [] } },
  { metadata: { name: "node-3" }, spec: { taints: [] } },
  { metadata: { name: "node-4" }, spec: { taints: [{ key: "dedicated", effect: "NoSchedule" }] } },
].map((node) => ({ apiVersion: "v1", kind: "Node", ...node }));

const isGenerated = ({ kind, metadata }) =>
  kind === "Pod"
    ? metadata.generateName && !metadata.labels?.["statefulset.kubernetes.io/pod-name"]
    : metadata.name.endsWith(`-${metadata.labels?.["pod-template-hash"]}`);
const isReady = (pod) => Boolean(pod.status?.conditions?.some((c) => c.type === "Ready" && c.status === "True"));
const pairs = (entries, joint) => entries.map((pair) => pair.join(joint));

/** One line for each object, free of generated names. `new` marks an object that this step made. */
function census(before, after) {
  const old = new Set(before.map((o) => o.metadata.uid));
  const line = (o) => {
    const {
      name,
      uid,
      labels = {},
      annotations = {},
      ownerReferences = [],
      finalizers = [],
      deletionTimestamp,
    } = o.metadata;
    const chosen = Object.entries(labels).filter(
      ([key]) => !/(pod-template-hash|controller-revision-hash|controller-uid)$/.test(key),
    );
    const facts = {
      replicas: o.spec.replicas,
      revision: annotations["deployment.kubernetes.io/revision"],
      images: (o.spec.template ?? o).spec.containers?.map((container) => container.image).join(),
      labels: pairs(chosen, "=").sort().join(),
      owners: ownerReferences
        .map((owner) => owner.kind)
        .sort()
        .join(),
      finalizers: finalizers.join(),
      ready: o.kind === "Pod" && !deletionTimestamp ? isReady(o) : undefined,
      deleting: deletionTimestamp && true,
      new: old.has(uid) ? undefined : true,
    };
    const said = Object.entries(facts).filter(([, value]) => value !== undefined && value !== "");
    return [o.kind, isGenerated(o) ? "*" : name, ...pairs(said, ":")].join(" ");
  };
  return after.map(line).sort();
}

/** The counts and conditions in the status of the workload that the case made. */
function counts(objects) {
  const status = objects.find((o) => o.metadata.name === "web")?.status ?? {};
  const numbers = Object.entries(status).filter(
    ([key, value]) => value > 0 && !["observedGeneration", "completedIndexes"].includes(key),
  );
  const conditions = (status.conditions ?? []).map(({ type, status }) => [type, status]);
  return pairs([...numbers, ...conditions], ":")
    .sort()
    .join(" ");
}

export async function workloads(cluster, cases) {
  const { http, kubectl } = cluster;
  const urlOf = ({ metadata }) => `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
  const setPhase = (pod, phase) => {
    const ready = {
      type: "Ready",
      status: phase === "Running" ? "True" : "False",
      lastTransitionTime: new Date().toISOString(),
    };
    return http("PATCH", `${urlOf(pod)}/status`, { status: { phase, conditions: [ready] } }, CONTENT_TYPES.merge);
  };

  /** A Pod is placed, turns ready unless its image is broken, and stops when told. */
  async function tend(pod, brokenImages = []) {
    if (pod.metadata.deletionTimestamp) {
      if (!pod.metadata.deletionGracePeriodSeconds) return;
      await setPhase(pod, pod.spec.restartPolicy === "Always" ? "Succeeded" : "Failed");
      await http("DELETE", urlOf(pod), { gracePeriodSeconds: 0, preconditions: { uid: pod.metadata.uid } });
    } else if (!pod.spec.nodeName) {
      const terms = pod.spec.affinity?.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms;
      const target = { name: terms?.[0].matchFields[0].values[0] ?? "node-1" };
      await http("POST", `${urlOf(pod)}/binding`, { metadata: { name: pod.metadata.name }, target });
      if (!pod.spec.containers.some(({ image }) => brokenImages.includes(image))) await setPhase(pod, "Running");
    }
  }

  async function settle(copies) {
    // The Job controller waits before it replaces a failed Pod: ten seconds, then twenty.
    const quiet = cases.some(({ steps }) => steps[0].stdin.includes("batch/v1")) ? 25_000 : 5_000;
    const byNamespace = new Map(copies.map((copy) => [copy.namespace, copy]));
    for (let last, since; ; await sleep(500)) {
      const pods = (await http("GET", LISTS.Pod)).body.items.filter((pod) => byNamespace.has(pod.metadata.namespace));
      await pool(pods, 4, (pod) => tend(pod, byNamespace.get(pod.metadata.namespace).c.brokenImages));
      const now = pods.map((pod) => pod.metadata.resourceVersion).join();
      if (now !== last) [last, since] = [now, Date.now()];
      else if (Date.now() - since >= quiet) return;
    }
  }

  async function run({ c, namespace, objects, steps }, turn) {
    const { command, stdin, ends } = c.steps[turn];
    if (ends) {
      const running = objects.find((o) => o.kind === "Pod" && isReady(o));
      if (running) await setPhase(running, ends);
      return steps.push({ ends });
    }
    const words = command.replace("-n demo", `-n ${namespace}`).match(/(?:'[^']*'|[^\s'])+/g);
    const { ok, err } = await kubectl(
      words.slice(1).map((word) => word.replaceAll("'", "")),
      { input: stdin },
    );
    steps.push({ command, stdin, error: ok ? undefined : err.replaceAll(namespace, "demo") });
  }

  for (const node of NODES) {
    await http("POST", "/api/v1/nodes", node);
    // Admission taints a new node as not ready.
    await must(http("PATCH", `/api/v1/nodes/${node.metadata.name}`, node, CONTENT_TYPES.merge));
  }
  const copies = cases
    .flatMap((c) => Array(RUNS).fill(c))
    .map((c) => ({ c, namespace: `demo${freshSuffix()}`, objects: [], steps: [] }));
  await pool(copies, 4, ({ namespace }) => createNamespace(cluster, namespace));
  for (let turn = 0; copies.some(({ c }) => turn < c.steps.length); turn++) {
    const active = copies.filter(({ c }) => turn < c.steps.length);
    await pool(active, 2, (copy) => run(copy, turn));
    await settle(active);
    const list = async ([kind, path]) => (await must(http("GET", path))).items.map((item) => ({ ...item, kind }));
    const all = (await Promise.all(Object.entries(LISTS).map(list))).flat();
    for (const copy of active) {
      const after = all.filter((o) => o.metadata.namespace === copy.namespace);
      Object.assign(copy.steps[turn], { census: census(copy.objects, after), counts: counts(after) });
      copy.objects = after;
    }
  }
  // A case whose runs disagree holds a race.
  return cases.map((c, i) => {
    const runs = copies.slice(i * RUNS, (i + 1) * RUNS).map(({ steps }) => steps);
    return new Set(runs.map(canonical)).size === 1 ? { ...c, nodes: NODES, steps: runs[0] } : undefined;
  });
}
