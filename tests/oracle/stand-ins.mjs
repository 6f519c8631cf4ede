// What a control plane with no machines lacks: kubelets, and a provisioner for volumes.

export const PROVISIONER = "disks.example.com";
/** A Pod with this image never starts. */
export const BROKEN_IMAGE = "example.com/broken:1";
const MERGE = "application/merge-patch+json";
const now = () => new Date().toISOString().replace(/\.\d+/, "");

/** Returns a function that does one round of their work. */
export function standIns(http) {
  const list = async (resource) => (await http("GET", `/api/v1/${resource}`)).body.items ?? [];
  let addresses = 0;

  async function node({ metadata, status }) {
    if (status.capacity) return;
    const capacity = { cpu: "64", memory: "256Gi", pods: "110", "ephemeral-storage": "1Ti" };
    const conditions = [
      { type: "Ready", status: "True", reason: "KubeletReady", lastHeartbeatTime: now(), lastTransitionTime: now() },
    ];
    const nodeInfo = { kubeletVersion: "v1.34.3" };
    await http(
      "PATCH",
      `/api/v1/nodes/${metadata.name}/status`,
      { status: { capacity, allocatable: capacity, conditions, nodeInfo } },
      MERGE,
    );
  }

  async function pod({ metadata, spec, status }) {
    if (!spec.nodeName) return;
    const url = `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
    const report = (facts) =>
      http("PATCH", `${url}/status?fieldManager=kubelet`, { status: facts }, "application/strategic-merge-patch+json");
    const readiness = (is) =>
      ["Ready", "ContainersReady"].map((type) => ({ type, status: is ? "True" : "False", lastTransitionTime: now() }));
    if (metadata.deletionTimestamp) {
      if (!metadata.deletionGracePeriodSeconds) return;
      await report({ phase: "Succeeded", conditions: readiness(false) });
      await http("DELETE", url, { gracePeriodSeconds: 0, preconditions: { uid: metadata.uid } });
    } else if (!status.startTime) {
      const runs = spec.containers.every(({ image }) => image !== BROKEN_IMAGE);
      const state = runs ? { running: { startedAt: now() } } : { waiting: { reason: "ImagePullBackOff" } };
      const containerStatuses = spec.containers.map(({ name, image }) => ({
        name,
        image,
        imageID: "",
        ready: runs,
        started: runs,
        restartCount: 0,
        state,
      }));
      const podIP = `10.244.0.${++addresses}`;
      const conditions = [{ type: "Initialized", status: "True", lastTransitionTime: now() }, ...readiness(runs)];
      await report({
        phase: runs ? "Running" : "Pending",
        startTime: now(),
        podIP,
        podIPs: [{ ip: podIP }],
        conditions,
        containerStatuses,
      });
    } else if (status.phase === "Running") {
      // A container whose image is changed in place is restarted.
      const imageOf = (container) => spec.containers.find(({ name }) => name === container.name).image;
      const isOutdated = (container) => container.image !== imageOf(container);
      if (!status.containerStatuses.some(isOutdated)) return;
      const restarted = (container) => ({
        ...container,
        image: imageOf(container),
        restartCount: container.restartCount + 1,
      });
      await report({
        containerStatuses: status.containerStatuses.map((old) => (isOutdated(old) ? restarted(old) : old)),
      });
    }
  }

  async function claim({ metadata: { name, namespace, uid, annotations = {}, deletionTimestamp }, spec }) {
    if (spec.volumeName || deletionTimestamp || annotations["volume.kubernetes.io/storage-provisioner"] !== PROVISIONER)
      return;
    const { reclaimPolicy } = (await http("GET", `/apis/storage.k8s.io/v1/storageclasses/${spec.storageClassName}`))
      .body;
    await http("POST", "/api/v1/persistentvolumes", {
      metadata: { name: `pvc-${uid}`, annotations: { "pv.kubernetes.io/provisioned-by": PROVISIONER } },
      spec: {
        capacity: spec.resources.requests,
        accessModes: spec.accessModes,
        storageClassName: spec.storageClassName,
        persistentVolumeReclaimPolicy: reclaimPolicy,
        csi: { driver: PROVISIONER, volumeHandle: uid },
        claimRef: { apiVersion: "v1", kind: "PersistentVolumeClaim", name, namespace, uid },
      },
    });
  }

  async function volume({ metadata, spec, status }) {
    const isOurs = metadata.annotations?.["pv.kubernetes.io/provisioned-by"] === PROVISIONER;
    if (
      isOurs &&
      !metadata.deletionTimestamp &&
      status.phase === "Released" &&
      spec.persistentVolumeReclaimPolicy === "Delete"
    ) {
      await http("DELETE", `/api/v1/persistentvolumes/${metadata.name}`);
    }
  }

  const work = { nodes: node, pods: pod, persistentvolumeclaims: claim, persistentvolumes: volume };
  return async () => {
    for (const [resource, tend] of Object.entries(work)) for (const object of await list(resource)) await tend(object);
  };
}
