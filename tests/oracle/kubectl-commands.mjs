#!/usr/bin/env node
// Cases for tests/recordings/commands: kubectl-commands.mjs | record.mjs commands DIR
const json = (object) => `<<< '${JSON.stringify(object)}'`;
const configMap = (name, fields = {}, metadata = {}) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, ...metadata },
  ...fields,
});
const several = (...objects) => `<<< '${objects.map((object) => JSON.stringify(object)).join("\n")}'`;
const workload = (kind, image = "web:1") => ({
  apiVersion: "apps/v1",
  kind,
  metadata: { name: "web" },
  spec: {
    selector: { matchLabels: { app: "web" } },
    template: {
      metadata: { labels: { app: "web" } },
      spec: {
        initContainers: [{ name: "setup", image: "setup:1" }],
        containers: [{ name: "app", image, env: [{ name: "A", value: "1" }] }],
      },
    },
  },
});
const web = `apply -f - ${json(workload("Deployment"))}`;
const settings = `apply -f - ${json(configMap("c", { data: { a: "<b>" } }))}`;
const show = (object, path) => `get ${object} -o 'jsonpath={${path}}'`;
const managers = (object) => `${show(object, ".metadata.managedFields[*].manager")} --show-managed-fields`;
const gizmos = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "gizmos.demo.example.org" },
  spec: {
    group: "demo.example.org",
    scope: "Namespaced",
    names: { kind: "Gizmo", plural: "gizmos", singular: "demogiz", categories: ["demothings"] },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        selectableFields: [{ jsonPath: ".spec.size" }],
        schema: {
          openAPIV3Schema: {
            type: "object",
            properties: { spec: { type: "object", properties: { size: { type: "integer" } } } },
          },
        },
      },
    ],
  },
};
const gizmo = (name, size) => ({
  apiVersion: "demo.example.org/v1",
  kind: "Gizmo",
  metadata: { name },
  spec: { size },
});

const version = (name, fields) => ({ ...gizmos.spec.versions[0], name, storage: false, ...fields });
const scale = { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" };
const doodads = {
  ...gizmos,
  metadata: { name: "doodads.demo.example.org" },
  spec: {
    ...gizmos.spec,
    names: { kind: "Doodad", plural: "doodads" },
    versions: [
      version("v1", { storage: true, subresources: { scale } }),
      version("v1beta1", { deprecated: true }),
      version("v2beta1"),
      version("v2alpha1", { deprecated: true, deprecationWarning: "too new" }),
      version("v3", { served: false }),
    ].map(({ selectableFields: _, ...rest }) => rest),
  },
};
const doodad = (name) => json({ ...gizmo(name, 1), apiVersion: `demo.example.org/${name}`, kind: "Doodad" });
const redefine = (op, field, value) => {
  const path = `/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/${field}`;
  return `patch crd doodads.demo.example.org --type=json -p '${JSON.stringify([{ op, path, value }])}' # 2 s`;
};

const CASES = {
  "dry runs of apply": [
    `${settings} --dry-run=client`,
    `${settings} --dry-run=server`,
    settings,
    `${settings} --dry-run=client`,
    `${settings} --dry-run=server`,
    `${settings} --server-side --dry-run=server`,
    `${settings} --server-side --dry-run=client`,
    `${settings} -o 'jsonpath={.metadata.annotations}'`,
    `${settings} -o name`,
    `${settings} --force-conflicts`,
    `${settings} --server-side --force`,
    `${settings} --validate=x`,
    `${settings} stray`,
  ],
  "documents that kubectl refuses": [
    "apply",
    "apply -f - <<< ''",
    "delete -f - <<< ''",
    "apply -f - <<< 'a: 1'",
    "create -f - <<< 'kind: Pod'",
    "delete -f - <<< 'a: 1'",
    ...["apply", "apply --server-side", "delete", "replace", "create"].map(
      (verb) => `${verb} -f - ${json(configMap(undefined))}`,
    ),
    `apply -f - ${json(configMap(undefined, {}, { generateName: "a-" }))}`,
    `apply -f - ${json(configMap("a", {}, { labels: { a: 1 } }))}`,
    `apply -f - ${json({ ...configMap("a"), kind: "Foo" })}`,
    `apply -f - ${several(configMap("a", {}, { namespace: "x" }), configMap("b"))}`,
    `apply -f - ${several(configMap("A"), configMap("c"), configMap("B"))}`,
    `apply -l a=b -f - ${several(configMap("d", {}, { labels: { a: "b" } }), configMap("e"))}`,
  ],
  "unknown fields": [
    settings,
    ...["create", "apply", "apply --server-side", "apply --validate=warn"].map(
      (verb) => `${verb} -f - ${json(configMap("a", { datta: {} }))}`,
    ),
    ...["apply", "replace", "apply --validate=false"].map(
      (verb) => `${verb} -f - ${json(configMap("c", { datta: {} }))}`,
    ),
    `patch cm c -p '{"datta":{}}' --warnings-as-errors`,
  ],
  "replace and force": [
    `replace -f - ${json(configMap("c"))}`,
    `create -f - ${json(configMap("c", { immutable: true, data: { a: "1" } }))}`,
    `replace -f - ${json(configMap("c", {}, { resourceVersion: "1" }))}`,
    `replace -f - ${json(configMap("c", { immutable: true, data: { a: "2" } }))}`,
    `replace --force -f - ${json(configMap("c", { immutable: true, data: { a: "2" } }))}`,
    managers("cm/c"),
    `apply --force -f - ${json(configMap("c", { data: { a: "3" } }))}`,
    show("cm/c", ".data"),
    `replace --grace-period=1 -f - ${json(configMap("c"))}`,
    `get -o name -f - ${json(configMap("c"))}`,
    `delete -f - ${several(configMap("c"), configMap("zz"))}`,
    `delete --ignore-not-found -f - ${json(configMap("c"))}`,
  ],
  "flags and categories": [
    settings,
    "delete all web",
    "delete all/web",
    "get all web",
    "delete cm c --timeout=30",
    "delete cm c --timeout=abc",
    "delete cm c --grace-period=x",
    "delete cm c --nonsense",
    "delete cm nope --dry-run=client",
    `patch cm c -p '{"data":{"a":1}}' --dry-run=client`,
    `patch cm c --type=apply -p '{}'`,
    `patch --local -p '{"data":{"a":"2"}}' -o yaml -f - ${json(configMap("c"))}`,
    "get pods --field-selector=x=y",
    "get cm --field-selector=x=y",
    "get pods --field-selector=spec.hostNetwork=true",
    "rollout foo",
  ],
  "a CRD's names and selectable fields": [
    `create -f - ${json(gizmos)} # 4 s`,
    `create -f - ${several(gizmo("a", 1), gizmo("b", 2))}`,
    "get demogiz -o name",
    "get demothings -o name",
    "get demogiz --field-selector=spec.size=2 -o name",
    "get demogiz --field-selector=spec.x=2 -o name",
    "scale demogiz a --replicas=2",
    `patch demogiz a -p '{}' --dry-run=client`,
    "delete demothings --all",
    "delete crd gizmos.demo.example.org",
  ],
  scale: [
    web,
    settings,
    "scale deploy web --replicas=2 --current-replicas=5",
    "scale deploy web",
    "scale deploy web --replicas=-1",
    "scale cm c --replicas=2",
    "scale deploy nope --replicas=2",
    "scale deploy web nope --replicas=2",
    "scale deploy --replicas=2",
    "scale deploy -l a=b --replicas=2",
    "scale deploy --all --replicas=3 --dry-run=server",
    show("deploy/web", ".spec.replicas"),
    `patch deploy web --subresource=scale --type=merge -p '{"spec":{"replicas":4}}'`,
    show("deploy/web", ".spec.replicas"),
  ],
  set: [
    web,
    settings,
    "set image deploy/web x=y",
    "set image deploy/web app=web:2 x=y",
    "set image deploy/web app=web:2",
    "set image cm/c x=y",
    "set image deploy/web app=",
    "set image deploy/web",
    "set image deploy/web '*=all:1'",
    "set env deploy/web 'a b=1'",
    "set env deploy/web A=2 --overwrite=false",
    "set env deploy/web A=2 -c zz",
    "set env deploy/web B= C=3 A- -c 'a*'",
    "set env deploy/web -e D=4 --prefix=P_",
    "set env deploy/web D=4 D-",
    show("deploy/web", ".spec.template.spec.containers[*].env"),
    show("deploy/web", ".spec.template.spec.initContainers[*].image"),
  ],
  "set env from": [
    `create -f - ${json(workload("Deployment"))}`,
    `create -f - ${json(configMap("c", { data: { "log.level": "1", B: "2" } }))}`,
    "create secret generic s --from-literal=PW=x",
    "set env deploy/web --from=cm/c --keys=log.level",
    "set env deploy/web --from=secret/s --prefix=DB_ -c app X=1",
    "set env deploy/web --from=secret/s --prefix=DB_ -c app X=1",
    "set env deploy/web --from=cm/none",
    "set env deploy/web --from=cm",
    "set env deploy/web --from=deploy/web",
    "set env deploy/web --keys=B",
    show("deploy/web", ".spec.template.spec.containers[*].env"),
  ],
  "label and annotate": [
    settings,
    "label cm c a=b c",
    "label a=b",
    "label cm c",
    "label cm a=b",
    "label cm -l x=y a=b",
    "label cm c a=b",
    "label cm c a=b",
    "label cm c a=c",
    "label cm c a=c a-",
    "label cm c 'a=b c'",
    "label cm c a/b/c=d",
    "label cm c a=c --overwrite --dry-run=server",
    "label cm c zz a-",
    "label cm c a-",
    "annotate cm c a=b=c",
    "annotate cm c a=d",
    "annotate cm c a=d a-",
    "annotate cm c a- zz-",
  ],
  "rollout and wait without controllers": [
    web,
    settings,
    `apply -f - ${json(workload("StatefulSet"))}`,
    ...["pause", "restart", "undo", "history", "status"].map((verb) => `rollout ${verb} cm/c`),
    ...["history", "undo", "resume", "pause", "pause", "restart", "resume", "restart"].map(
      (verb) => `rollout ${verb} deploy/web`,
    ),
    ...["undo", "pause", "restart", "status -w=false"].map((verb) => `rollout ${verb} sts/web`),
    "rollout undo deploy/web --to-revision=7",
    "rollout restart",
    "rollout restart ds",
    "wait deploy/nope --for=delete --timeout=1s",
    "wait deploy/web --for=delete --timeout=1s",
    "wait deploy/web --for=create",
    "wait deploy/web '--for=jsonpath={.spec.replicas}=1'",
    "wait deploy/nope --for=condition=Available",
    "wait deploy/web",
  ],
  "versions, changed definitions, and owners without a time": [
    `apply -f - ${json(doodads)} # 2 s`,
    ...["v1", "v1beta1", "v2alpha1", "v3"].map((name) => `create -f - ${doodad(name)}`),
    "scale doodads.demo.example.org/v1 --replicas=2",
    managers("doodads.demo.example.org/v1"),
    redefine("add", "mode", { type: "string", default: "fast" }),
    show("doodads.demo.example.org/v1", ".spec"),
    redefine("remove", "size"),
    show("doodads.demo.example.org/v1", ".spec"),
    `create -f - ${json({ apiVersion: "v1", kind: "Endpoints", metadata: { name: "e" } })}`,
    settings,
    `${settings} --server-side`,
    `${show("cm/c", ".metadata.managedFields[0].time")} --show-managed-fields`,
    "delete crd doodads.demo.example.org --wait=false # 4 s",
  ],
  "waiting for a definition, and verbs that know no custom kind": [
    `create -f - ${json(gizmos)} # 4 s`,
    "wait --for=condition=established crd/gizmos.demo.example.org",
    `create -f - ${json(gizmo("a", 1))}`,
    ...["set image demogiz/a a=b", "set env demogiz/a A=b", "rollout restart demogiz/a", "rollout status demogiz/a"],
    "delete crd gizmos.demo.example.org",
  ],
  "create without a file": [
    "create cm c --from-literal=a=b --dry-run=client -o yaml",
    "create secret generic s --from-literal=a=b --type=example.com/x --dry-run=client -o yaml",
    "create cm c --from-literal=a=b",
    "create cm c",
    "create cm d --from-literal=a",
    "create secret generic s --from-literal=a=b",
    "create secret generic s",
    "create cm c --from-literal=a=c --dry-run=client -o yaml | kubectl apply -f -",
    "get cm c -o json | kubectl replace -f -",
    show("cm/c", ".data"),
  ],
  "conflicts of a server-side apply": [
    `apply --server-side --field-manager=ci -f - ${json(configMap("c", { data: { a: "1", b: "1" } }))}`,
    `apply --server-side -f - ${json(configMap("c", { data: { a: "2" } }))}`,
    `apply --server-side -f - ${json(configMap("c", { data: { a: "2", b: "2" } }))}`,
  ],
};

for (const [name, lines] of Object.entries(CASES)) {
  const command = (line) => `kubectl -n demo ${line}${/ # \d+ s$/.test(line) ? "" : " # 0 s"}`;
  console.log(JSON.stringify({ name, commands: ["kubectl create ns demo # 0 s", ...lines.map(command)] }));
}
