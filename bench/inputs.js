// What the benchmarks work on. Nothing here is random.
import * as yaml from "js-yaml";
import { readFileSync } from "node:fs";
import { inProject } from "../scripts/lib/process.js";

export const samplePath = (name) => inProject("tests/samples", name);
export const sample = (name) => readFileSync(samplePath(name), "utf8");
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** shop-list.yaml with its items `copies` times over, in kubectl's own layout. */
export function shopListYaml(copies) {
  const [, head, items, tail] = sample("shop-list.yaml").match(/^(.*?^items:\n)(.*?)(^kind: List.*)$/ms);
  return head + items.repeat(copies) + tail;
}

export const readYaml = (text) => yaml.load(text, { schema: yaml.CORE_SCHEMA });
export const writeYaml = (value) => yaml.dump(value);
export const shopListJson = (copies) => JSON.stringify(readYaml(shopListYaml(copies)), null, 2);

/** Operations of every sort but `test`, five to an item. */
export function operations(length) {
  return times(length / 5, (item) => {
    const at = `/items/${item}/metadata`;
    return [
      { op: "add", path: `${at}/notes`, value: { team: "shop" } },
      { op: "replace", path: `${at}/name`, value: `renamed-${item}` },
      { op: "copy", from: `${at}/name`, path: `${at}/notes/name` },
      { op: "move", from: `${at}/notes/team`, path: `${at}/notes/owner` },
      { op: "remove", path: `${at}/uid` },
    ];
  }).flat();
}

export const IMAGE_PATCH = '{"spec":{"template":{"spec":{"containers":[{"name":"app","image":"nginx:1.29"}]}}}}';

export function deployment(name, replicas, env) {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { containers: [{ name: "app", image: "nginx:1.27", env }] } };
  const spec = { replicas, selector: { matchLabels: labels }, template };
  return { apiVersion: "apps/v1", kind: "Deployment", metadata: { name }, spec };
}

/** A Deployment whose one container has these variables. */
export const withVariables = (env) => JSON.stringify(deployment("web", undefined, env));

/** `web-deployment.yaml` as its author keeps it, without what the server adds. */
export function webManifest(name = "web") {
  const { apiVersion, kind, metadata, spec } = readYaml(sample("web-deployment.yaml"));
  return { apiVersion, kind, metadata: { name, labels: metadata.labels }, spec };
}

/** Which object owns the one at `index`. */
export const OWNER_IN = {
  fan: () => 0,
  chain: (index) => index - 1,
  tree: (index) => Math.floor((index - 1) / 4),
};

/** ConfigMaps that all descend from `c0`. */
export function ownerGraph(shape, size) {
  const identity = (index) => ({ name: `c${index}`, uid: `uid-${index}` });
  const type = { apiVersion: "v1", kind: "ConfigMap" };
  const items = times(size, (index) => {
    const ownerReferences =
      index === 0 ? [] : [{ ...type, ...identity(OWNER_IN[shape](index)), blockOwnerDeletion: true }];
    return { ...type, metadata: { ...identity(index), namespace: "demo", ownerReferences } };
  });
  return JSON.stringify({ apiVersion: "v1", kind: "List", items });
}

export const deleteRoot = (cascade) => `kubectl delete configmap c0 -n demo --cascade=${cascade}`;
