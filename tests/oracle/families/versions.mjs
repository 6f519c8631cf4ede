// Stories of one object that is read and written in several API versions.
import { between, chance, pick, some, times } from "../random.mjs";
import { manifest, quoted, withManifests } from "./stories.mjs";

const FIELDS = {
  size: { type: "integer" },
  colour: { type: "string" },
  shape: { type: "string" },
  tier: { type: "string" },
};
const fieldValues = () => ({
  size: between(1, 12),
  colour: pick(["red", "blue"]),
  shape: pick(["round", "flat"]),
  tier: pick(["gold", "tin"]),
});
const part = (map, least, most) => Object.fromEntries(some(Object.entries(map), least, most));
const OWNERS = "{.metadata.managedFields[*].apiVersion}";
const serverSide = () =>
  `--server-side --field-manager=${pick(["one", "two"])}${chance(0.3) ? " --force-conflicts" : ""}`;

function version(name, isStorage) {
  const properties = structuredClone(part(FIELDS, 3, 4));
  if (properties.size && chance(0.4)) properties.size.maximum = 10;
  if (properties.tier && chance(0.4)) properties.tier.default = name;
  const deprecated = chance(0.25);
  return {
    name,
    served: isStorage || chance(0.85),
    storage: isStorage,
    ...(deprecated && { deprecated, deprecationWarning: pick([undefined, `${name} is going away`]) }),
    schema: { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties } } } },
  };
}

function customVersions(id) {
  const group = `${id}.example.com`;
  const name = `widgets.${group}`;
  const names = some(["v1alpha1", "v1beta1", "v1", "v2"], 2, 3);
  const versions = names.map((each, index) => version(each, index === 0));
  const spec = { group, scope: "Namespaced", names: { plural: "widgets", kind: "Widget" }, versions };
  const served = versions.filter((each) => each.served).map((each) => each.name);
  const resource = () => (chance(0.25) ? name : `widgets.${pick(served)}.${group}`);
  const widget = (versionName = pick(served)) =>
    manifest(`${group}/${versionName}`, "Widget", "a", { spec: part(fieldValues(), 1, 2) });
  const write = () =>
    pick([
      () => withManifests("apply", widget()),
      () => withManifests(`apply ${serverSide()}`, widget()),
      () => withManifests(`apply ${serverSide()}`, widget(pick(names))),
      () => `kubectl patch ${resource()} a --type=merge -p ${quoted({ spec: part(fieldValues(), 1, 2) })}`,
      () => `kubectl label ${resource()} a --overwrite step=${between(1, 9)}`,
    ])();
  const read = () => `kubectl get ${resource()} a -o jsonpath='{.apiVersion} {.spec} {.metadata.generation}'`;
  const patchDefinition = (...operations) => `kubectl patch crd ${name} --type=json -p ${quoted(operations)}`;
  const setStorage = (index, value) => ({ op: "replace", path: `/spec/versions/${index}/storage`, value });
  return [
    withManifests("apply", manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", name, { spec })),
    `kubectl wait --for=condition=Established crd/${name}`,
    withManifests(`apply --validate=warn ${pick(["", serverSide()])}`, widget()),
    read(),
    ...times(3, () => [write(), read()]).flat(),
    `kubectl get ${resource()} a -o jsonpath='${OWNERS}' | tr ' ' '\\n' | sort`,
    patchDefinition(setStorage(0, false), setStorage(1, true)),
    read(),
    write(),
    read(),
    `kubectl get crd ${name} -o jsonpath='{.status.storedVersions} {.status.conditions[*].reason}'`,
    `${patchDefinition({ op: "remove", path: `/spec/versions/${between(0, names.length - 1)}` })} --dry-run=server`,
  ];
}

function nameClash(id) {
  const group = `${id}.example.com`;
  const definition = (plural, names) => {
    const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }];
    const spec = { group, scope: "Cluster", names: { plural, ...names }, versions };
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", `${plural}.${group}`, { spec });
  };
  const clashes = [{ kind: "Tool" }, { shortNames: ["tl"] }, { singular: "tool" }, { listKind: "ToolList" }, {}];
  const status = `kubectl get crd gears.${group} -o jsonpath='{.status.acceptedNames} {.status.conditions[*].reason} {.status.conditions[*].message}'`;
  return [
    withManifests("apply", definition("tools", { kind: "Tool", shortNames: ["tl"] })),
    withManifests("apply", definition("gears", { kind: "Gear", ...pick(clashes) })),
    status,
    `kubectl get gears.${group} -o name`,
    `kubectl delete crd tools.${group}`,
    status,
  ];
}

function autoscalerVersions(name) {
  const resource = (resourceName, target) => ({ type: "Resource", resource: { name: resourceName, target } });
  const metrics = () => [
    resource("cpu", { type: "Utilization", averageUtilization: between(4, 9) * 10 }),
    resource("memory", { type: "AverageValue", averageValue: pick(["200Mi", "1Gi"]) }),
    { type: "Pods", pods: { metric: { name: "requests" }, target: { type: "AverageValue", averageValue: "10" } } },
    { type: "External", external: { metric: { name: "queue" }, target: { type: "Value", value: "30" } } },
  ];
  const own = {
    v1: () => (chance(0.8) ? { targetCPUUtilizationPercentage: between(4, 9) * 10 } : {}),
    v2: () => ({
      metrics: some(metrics(), 1, 2),
      ...(chance(0.3) && { behavior: { scaleDown: { stabilizationWindowSeconds: 60 } } }),
    }),
  };
  const autoscaler = (versionName) => {
    const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name };
    const spec = { scaleTargetRef, maxReplicas: between(3, 4), ...own[versionName]() };
    return manifest(`autoscaling/${versionName}`, "HorizontalPodAutoscaler", name, { spec });
  };
  const typeOf = (versionName) => `horizontalpodautoscalers.${versionName}.autoscaling`;
  const applied = (versionName) => withManifests(`apply ${pick(["", serverSide()])}`, autoscaler(versionName));
  const patched = (versionName) =>
    `kubectl patch ${typeOf(versionName)} ${name} -p ${quoted({ spec: own[versionName]() })}`;
  const either = () => pick(["v1", "v2"]);
  const read = () => `kubectl get ${typeOf(either())} ${name} -o jsonpath='{.spec}'`;
  return [applied(either()), read(), ...times(3, () => [pick([applied, applied, patched])(either()), read()]).flat()];
}

export const VERSION_STORIES = [customVersions, customVersions, nameClash, autoscalerVersions];
