// Writes whose work lies in other objects. Each function builds the input, and returns what is timed.
import assert from "node:assert/strict";
import { deployment, times } from "./inputs.js";

/** @typedef {typeof import("kubedry")} Kubedry */

/**
 * @param {string} kind
 * @param {string} name
 * @param {object} spec
 */
const core = (kind, name, spec) => ({ apiVersion: "v1", kind, metadata: { name, labels: { app: name } }, spec });

/**
 * @param {Kubedry} kubedry
 * @param {object[]} items
 */
const clusterOf = (kubedry, items) =>
  new kubedry.Cluster(JSON.stringify({ apiVersion: "v1", kind: "List", items }), { complete: true });

/**
 * @param {Kubedry} kubedry
 * @param {number} size
 */
export function bindingClaims(kubedry, size) {
  const accessModes = ["ReadWriteOnce"];
  const storage = { storage: "1Gi" };
  const pair = (/** @type {number} */ index) => [
    core("PersistentVolume", `disk-${index}`, { accessModes, capacity: storage, hostPath: { path: `/mnt/${index}` } }),
    core("PersistentVolumeClaim", `data-${index}`, { accessModes, resources: { requests: storage } }),
  ];
  const items = times(size, pair).flat();
  return () => {
    const { summary } = clusterOf(kubedry, items).play("kubectl delete pvc --all");
    assert.equal(summary.dataLoss.length, size);
  };
}

/**
 * @param {Kubedry} kubedry
 * @param {number} size
 */
export function draining(kubedry, size) {
  const spec = { maxUnavailable: 1, selector: { matchLabels: { app: "web" } } };
  const budget = { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata: { name: "web" }, spec };
  const items = [core("Node", "full", {}), deployment("web", size), budget];
  const script = `echo '${JSON.stringify(core("Node", "empty", {}))}' | kubectl create -f -\nkubectl drain full`;
  return () => {
    const { steps } = clusterOf(kubedry, items).play(script);
    assert.equal(steps[1].stdout.match(/ evicted$/gm)?.length, size);
  };
}

/**
 * @param {Kubedry} kubedry
 * @param {number} size
 */
export function servingPods(kubedry, size) {
  const pair = (/** @type {number} */ index) => [
    core("Service", `web-${index}`, { selector: { app: `web-${index}` }, ports: [{ port: 80 }] }),
    core("Pod", `web-${index}`, { containers: [{ name: "app", image: "nginx:1.27" }] }),
  ];
  const items = times(size, pair).flat();
  return () => {
    const { steps } = clusterOf(kubedry, items).play("kubectl delete pods --all");
    assert.ok(steps[0].advice.some(({ rule }) => rule === "service-loses-pods"));
  };
}
