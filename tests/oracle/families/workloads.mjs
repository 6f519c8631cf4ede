// Jobs, DaemonSets, and the options that `rollouts` leaves alone. For `record.mjs workloads`.
import { between, pick, times } from "../random.mjs";

const BROKEN = "shop/web:broken";
const labels = { app: "web" };
const selector = { matchLabels: labels };
const template = (spec) => ({
  metadata: { labels },
  spec: { containers: [{ name: "app", image: "shop/web:1" }], ...spec },
});
const run = (command) => ({ command: `kubectl ${command} -n demo` });
const patch = (kind, spec) => run(`patch ${kind} web -p '${JSON.stringify({ spec })}'`);
const setImage = (kind) => () =>
  patch(kind, {
    template: { spec: { containers: [{ name: "app", image: pick(["shop/web:1", "shop/web:2", BROKEN]) }] } },
  });
const deletePods = () => run("delete pods -l app=web --wait=false");
const remove = (kind) =>
  run(`delete ${kind} web --cascade=${pick(["background", "foreground", "orphan"])} --wait=false`);

const KINDS = {
  Job: () => {
    const completions = pick([undefined, 1, 3, 4]);
    return {
      spec: {
        completions,
        parallelism: between(1, 2),
        backoffLimit: between(0, 2),
        completionMode: completions && pick([undefined, "Indexed"]),
        suspend: pick([undefined, undefined, undefined, true]),
        template: template({ restartPolicy: "Never" }),
      },
      moves: [
        () => ({ ends: "Succeeded" }),
        () => ({ ends: "Succeeded" }),
        () => ({ ends: "Failed" }),
        () => run("delete pods -l app=web --field-selector=status.phase=Running --wait=false"),
        () => patch("job", { suspend: pick([true, false]) }),
        () => patch("job", { parallelism: pick([0, 3]) }),
      ],
    };
  },
  DaemonSet: () => ({
    spec: {
      selector,
      updateStrategy: pick([
        undefined,
        { type: "OnDelete" },
        { rollingUpdate: { maxUnavailable: "50%" } },
        { rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } },
      ]),
      template: template({ tolerations: pick([undefined, [{ operator: "Exists" }]]) }),
    },
    moves: [
      setImage("daemonset"),
      setImage("daemonset"),
      deletePods,
      () => patch("daemonset", { template: { spec: { nodeSelector: { disk: pick(["ssd", "none"]) } } } }),
      () => run("label pods -l app=web app=debug --overwrite"),
    ],
  }),
  Deployment: () => ({
    spec: {
      replicas: between(4, 10),
      selector,
      strategy: pick([
        undefined,
        { rollingUpdate: { maxSurge: 3, maxUnavailable: 2 } },
        { rollingUpdate: { maxSurge: 0, maxUnavailable: "50%" } },
      ]),
      template: template(),
    },
    first: patch("deployment", { template: { spec: { containers: [{ name: "app", image: BROKEN }] } } }),
    moves: [
      setImage("deployment"),
      () => patch("deployment", { replicas: between(0, 15) }),
      () => patch("deployment", { replicas: between(0, 15) }),
      () => patch("deployment", { paused: pick([true, false]) }),
    ],
  }),
  StatefulSet: () => ({
    spec: {
      replicas: 3,
      selector,
      podManagementPolicy: pick(["Parallel", "Parallel", "OrderedReady"]),
      ordinals: pick([undefined, { start: 2 }]),
      volumeClaimTemplates: [
        {
          metadata: { name: "data" },
          spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
        },
      ],
      template: template(),
    },
    moves: [
      setImage("statefulset"),
      setImage("statefulset"),
      deletePods,
      () => patch("statefulset", { replicas: between(0, 5) }),
      () => patch("statefulset", { updateStrategy: { rollingUpdate: { partition: between(0, 2) } } }),
      () =>
        patch("statefulset", {
          persistentVolumeClaimRetentionPolicy: { [pick(["whenDeleted", "whenScaled"])]: "Delete" },
        }),
    ],
  }),
};

export const workloads = () => (number) => {
  const kind = ["Job", "DaemonSet", "Job", "DaemonSet", "Deployment", "StatefulSet"][number % 6];
  const { spec, first = [], moves } = KINDS[kind]();
  const stdin = JSON.stringify({
    apiVersion: kind === "Job" ? "batch/v1" : "apps/v1",
    kind,
    metadata: { name: "web" },
    spec,
  });
  const steps = [{ ...run("create -f -"), stdin }, first, ...times(3, () => pick(moves)()), remove(kind.toLowerCase())];
  return { brokenImages: [BROKEN], steps: steps.flat() };
};
