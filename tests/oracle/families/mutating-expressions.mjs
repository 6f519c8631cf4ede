// The CEL in a generated MutatingAdmissionPolicy: what people write, with the mistakes that they make.
import { chance, pick, some } from "../random.mjs";

/** @typedef {{hasParams: boolean, variables: number}} Names What an expression may use. */

export const CONDITIONS = [
  "has(object.metadata.labels)",
  "!has(object.metadata.labels) || !('injected' in object.metadata.labels)",
  "object.metadata.?labels.team.orValue('') != 'shop'",
  "object.metadata.labels.app == 'web'",
  "request.operation == 'CREATE'",
  "oldObject == null || oldObject.metadata.name == object.metadata.name",
  "request.namespace.startsWith('case-')",
  "object.kind in ['Pod', 'Deployment', 'Gizmo']",
  "!object.?spec.containers.orValue([]).exists(c, c.name == 'mesh')",
  "namespaceObject == null",
];

/** @type {(names: Names) => string} */
export function textExpression({ hasParams, variables }) {
  if (variables > 0 && chance(0.6)) return `variables.v${variables - 1}`;
  if (hasParams && chance(0.7))
    return pick(["params.data.team", "params.data.team", "params.metadata.name", "params.data.zone"]);
  if (chance(0.4)) return pick(["'yes'", "'blue'"]);
  return pick([
    "object.metadata.name",
    "object.metadata.name + '-x'",
    "object.metadata.labels['app']",
    "object.metadata.?labels.?team.orValue('none')",
    "has(object.metadata.annotations) ? 'some' : 'none'",
    "object.kind.lowerAscii()",
    "request.operation",
    "request.resource.resource",
    "namespaceObject.metadata.labels.tier",
    "oldObject == null ? 'new' : 'old'",
    "string(size(object.metadata.?labels.orValue({})))",
    "'%s-%d'.format([object.kind, 2])",
    "'n' + size(object.kind)",
    "object.kind + 1",
    "object.apiVersion.split('/')[1]",
  ]);
}

/** `Object{a: Object.a{b: …}}` for the fields at a path such as `a`. */
function configuration(/** @type {string} */ path, /** @type {string} */ fields) {
  const steps = path.split(".").filter(Boolean);
  const typeAt = (/** @type {number} */ depth) => ["Object", ...steps.slice(0, depth)].join(".");
  return steps.reduceRight((inner, step, i) => `${typeAt(i)}{${step}: ${inner}}`, `${typeAt(steps.length)}{${fields}}`);
}

/** @type {(op: string, path: string, value?: string) => string} */
const operation = (op, path, value) => `JSONPatch{op: '${op}', path: '${path}'${value ? `, value: ${value}` : ""}}`;

/** @type {(text: () => string) => {configurations: string[], operations: string[]}} */
const forMetadata = (text) => ({
  configurations: [
    configuration("metadata", `labels: {'injected': ${text()}}`),
    configuration("metadata", `labels: {'team': ${text()}, 'managed': ${text()}}`),
    configuration("metadata", `annotations: {'example.com/by': ${text()}}`),
    configuration("metadata", "annotations: {?'team': object.metadata.?labels.?team}"),
    configuration("metadata", "annotations: object.metadata.labels.transformMap(k, v, v + '!')"),
    configuration("metadata", "finalizers: ['example.com/keep']"),
    configuration(
      "metadata",
      pick(["labels: {'size': 3}", "labels: null", "lables: {'a': 'b'}", "labels: {'a': 'b c'}"]),
    ),
  ],
  operations: [
    operation("add", "/metadata/labels/injected", text()),
    operation("add", "/metadata/annotations", `{'example.com/by': ${text()}}`),
    `JSONPatch{op: 'add', path: '/metadata/annotations/' + jsonpatch.escapeKey('example.com/by'), value: ${text()}}`,
    operation(
      pick(["add", "replace", "remove"]),
      `/metadata/annotations/example.com${pick(["~1", "~1", "/"])}owner`,
      "'bob'",
    ),
    operation("test", "/metadata/labels/team", "'shop'"),
    operation("remove", "/metadata/labels/team"),
    `JSONPatch{op: '${pick(["copy", "move"])}', from: '/metadata/labels/app', path: '/metadata/labels/name'}`,
  ],
});

/** @type {(path: string, text: () => string) => {configurations: string[], operations: string[]}} */
function forPodSpec(path, text) {
  const pointer = `/${path.replaceAll(".", "/")}`;
  const type = `Object.${path}`;
  const item = `${type}.containers`;
  const each = (/** @type {string} */ fields) => {
    const containers = `object.${path}.containers${pick(["", "", ".filter(c, c.name != 'log')"])}`;
    return configuration(path, `containers: ${containers}.map(c, ${item}{name: c.name, ${fields}})`);
  };
  const toleration = `${type}.tolerations{key: 'gpu', operator: 'Exists'}`;
  return {
    configurations: [
      configuration(
        path,
        `containers: [${item}${pick(["", "", "", ".item"])}{name: 'mesh', image: 'mesh:' + ${text()}}]`,
      ),
      configuration(
        path,
        `initContainers: [${type}.initContainers{name: 'mesh', image: 'm:1', restartPolicy: 'Always'}]`,
      ),
      configuration(path, `containers: [${item}{name: 'app', imagePullPolicy: 'Always'}]`),
      configuration(path, `securityContext: ${type}.securityContext{runAsNonRoot: true, runAsUser: 1000}`),
      configuration(path, `volumes: [${type}.volumes{name: 'tmp', emptyDir: ${type}.volumes.emptyDir{}}]`),
      configuration(
        path,
        pick([`tolerations: [${toleration}]`, "nodeSelector: {'zone': 'a'}", "containers: [{'name': 'a'}]"]),
      ),
      configuration(
        path,
        `terminationGracePeriodSeconds: ${pick(["10", "'10'", `object.${path}.terminationGracePeriodSeconds * 2`])}`,
      ),
      each("image: 'mirror.example.com/' + c.image"),
      each(`env: [${item}.env{name: 'TZ', value: ${text()}}]`),
      each(`resources: ${item}.resources{limits: {'memory': '${pick(["1Gi", "1024Mi", "1 GB"])}'}}`),
      each(`resources: ${item}.resources{requests: {'cpu': c.resources.limits.cpu}}`),
      each(`securityContext: ${item}.securityContext{allowPrivilegeEscalation: false}`),
      each(
        pick(["args: ['-v']", "resources: {'limits': {'cpu': '2'}}", `ports: [${item}.ports{containerPort: 9090}]`]),
      ),
    ],
    operations: [
      operation(
        "add",
        `${pointer}/containers/${pick(["-", "0"])}`,
        `${item}{name: 'mesh', image: 'mesh:1', args: ['a']}`,
      ),
      operation("add", `${pointer}/containers/-`, `{'name': 'mesh', 'image': ${text()}}`),
      operation("add", `${pointer}/tolerations/-`, toleration),
      operation(
        "add",
        `${pointer}/tolerations`,
        pick([`[${toleration}]`, "[{'key': 'gpu', 'operator': 'Exists'}]", "[]"]),
      ),
      operation("add", `${pointer}/nodeSelector`, `{'zone': ${text()}}`),
      operation("add", `${pointer}/containers/0/env/-`, `{'name': 'MODE', 'value': 'b'}`),
      operation("add", `${pointer}/containers/0/args/-`, text()),
      operation(
        "replace",
        `${pointer}/containers/${pick([0, 1])}/image`,
        `'mirror/' + object.${path}.containers[0].image`,
      ),
      operation("remove", `${pointer}/containers/${pick(["0/resources/limits", "1", "0/ports/0"])}`),
      operation("add", `${pointer}/${pick(["hostname", "hostName", "hostNetwork"])}`, pick(["'a'", "true"])),
      operation("add", `${pointer}/containers/0/resources`, `${item}.resources{limits: {'cpu': '0.5'}}`),
      operation(
        "add",
        `${pointer}/volumes/-`,
        `${type}.volumes{name: 'tmp', ${pick(["emptyDir: {}", "emptyDir: null"])}}`,
      ),
      operation("add", `${pointer}/affinity`, `${type}.affinity{podAffinity: {'a': {'b': 'c'}}}`),
    ],
  };
}

/** @type {Record<string, (text: () => string) => {configurations: string[], operations: string[]}>} */
const BY_KIND = {
  Pod: (text) => forPodSpec("spec", text),
  Deployment: (text) =>
    chance(0.7)
      ? forPodSpec("spec.template.spec", text)
      : {
          configurations: [
            configuration("spec", "replicas: object.spec.replicas + 1"),
            configuration("spec", "replicas: [object.spec.replicas, dyn(3)].min()"),
            configuration("spec.strategy", "type: 'Recreate'"),
            configuration("spec.selector", "matchLabels: {'a': 'b'}"),
          ],
          operations: [
            operation("replace", "/spec/replicas", pick(["2", "'2'", "oldObject.spec.replicas"])),
            operation("replace", "/spec/strategy", "{'type': 'Recreate'}"),
            operation("test", "/spec/replicas", "1"),
          ],
        },
  ConfigMap: (text) => ({
    configurations: [configuration("", `data: {'team': ${text()}}`), configuration("", "immutable: true")],
    operations: [operation("add", "/data/team", text()), operation("remove", "/data/mode")],
  }),
  Service: () => ({
    configurations: [
      configuration("spec", `ports: [Object.spec.ports{name: 'metrics', port: ${pick([80, 9090])}}]`),
      configuration("spec", pick(["selector: {'a': 'b'}", "sessionAffinity: 'ClientIP'"])),
    ],
    operations: [
      operation(
        "add",
        "/spec/ports/-",
        pick(["Object.spec.ports{name: 'dns', port: 53}", "{'name': 'dns', 'port': 53}"]),
      ),
      operation("add", "/spec/selector/track", "'stable'"),
    ],
  }),
  Gizmo: (text) => ({
    configurations: [
      configuration("spec", `zones: [${text()}], options: {'a': ${text()}}`),
      configuration("spec", "routes: [Object.spec.routes{port: 80, weight: 5}, Object.spec.routes{port: 443}]"),
      configuration("spec", pick(["steps: ['test']", "selector: {'a': 'b'}", "colour: 'red'", "extra: {'a': 1}"])),
    ],
    operations: [
      operation("add", "/spec/steps/-", text()),
      operation("add", `/spec/${pick(["colour", "extra"])}`, "{'a': [1, 2]}"),
      operation("add", "/spec/routes", "[{'port': 8080}]"),
    ],
  }),
};

/** @type {(kind: string, names: Names) => Record<string, any>} */
export function mutationFor(kind, names) {
  const { configurations, operations } = (chance(0.35) ? forMetadata : BY_KIND[kind])(() => textExpression(names));
  if (chance(0.5)) {
    const expression = chance(0.15) ? `${pick(CONDITIONS)} ? ${pick(configurations)} : Object{}` : pick(configurations);
    return { patchType: "ApplyConfiguration", applyConfiguration: { expression } };
  }
  const list = `[${some(operations, 1, 2).join(", ")}]`;
  const forms = [
    `${pick(CONDITIONS)} ? ${list} : []`,
    `(has(object.metadata.labels) ? [] : [${operation("add", "/metadata/labels", "{}")}]) + ${list}`,
    "object.metadata.labels.map(key, JSONPatch{op: 'replace', path: '/metadata/labels/' + key, value: key})",
    pick([operations[0], "[]", "object.spec"]),
  ];
  return { patchType: "JSONPatch", jsonPatch: { expression: chance(0.75) ? list : pick(forms) } };
}
