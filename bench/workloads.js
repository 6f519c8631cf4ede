// Work that can be made ten times as big. `prepare(kubedry, size)` builds the input, and returns what is timed.
import assert from "node:assert/strict";
import { bindingClaims, draining, servingPods } from "./consequences.js";
import {
  deleteRoot,
  deployment,
  OWNER_IN,
  ownerGraph,
  shopListJson,
  shopListYaml,
  times,
  withVariables,
} from "./inputs.js";
import { accepted } from "./measure.js";

const json = JSON.stringify;

const applying = (makeRequest) => (kubedry, size) => {
  const request = makeRequest(size);
  return () => accepted(kubedry.applyPatch(request));
};

const variables = (size, first, value) => times(size, (index) => ({ name: `V${first + index}`, value }));

/** Half of the second list's names are in the first, and it runs backwards. */
const twoLists = (size) => [
  withVariables(variables(size, 0, "a")),
  withVariables(variables(size, size / 2, "b").reverse()),
];

const mergingLists = (mode) =>
  applying((size) => {
    const [document, patch] = twoLists(size);
    return { document, patch, type: "strategic", mode };
  });

const creating = (type) => (kubedry, size) => {
  const [original, modified] = twoLists(size);
  return () => accepted(kubedry.createPatch({ original, modified, type }));
};

const reprinting = (makeText) =>
  applying((copies) => ({ document: makeText(copies), patch: "[]", type: "json", mode: "rfc" }));
const keys = (size, valueAt) => Object.fromEntries(times(size, (index) => [`key-${index}`, valueAt(index)]));

export const PATCHING = {
  "Read and print YAML (copies of `shop-list.yaml`)": { size: 30, prepare: reprinting(shopListYaml) },
  "Read and print JSON (copies of `shop-list.yaml`)": { size: 30, prepare: reprinting(shopListJson) },
  "Strategic merge of two lists, `local` (entries each)": { size: 1000, prepare: mergingLists("local") },
  "Strategic merge of two lists, `server` (entries each)": { size: 1000, prepare: mergingLists("server") },
  "Create a strategic patch between them": { size: 1000, prepare: creating("strategic") },
  "Create a JSON Patch between them": { size: 1000, prepare: creating("json") },
  "Merge patch that removes half of a map and changes the rest (keys)": {
    size: 5000,
    prepare: applying((size) => ({
      document: json(keys(size, () => "a")),
      patch: json(keys(size, (index) => (index % 2 ? "b" : null))),
      type: "merge",
    })),
  },
  "JSON Patch that changes every entry of a list (operations)": {
    size: 1000,
    prepare: applying((size) => ({
      document: json({ list: variables(size, 0, "a") }),
      patch: json(times(size, (index) => ({ op: "replace", path: `/list/${index}/value`, value: "b" }))),
      type: "json",
    })),
  },
  "JSON Patch that removes every key of a map (operations)": {
    size: 5000,
    prepare: applying((size) => ({
      document: json({ map: keys(size, () => "a") }),
      patch: json(times(size, (index) => ({ op: "remove", path: `/map/key-${index}` }))),
      type: "json",
    })),
  },
  "Server-side apply of one list over another (entries each)": {
    size: 500,
    prepare: (kubedry, size) => {
      const [first, patch] = twoLists(size);
      const apply = (document, patch) => accepted(kubedry.applyPatch({ document, patch, type: "apply" }));
      const stored = apply(withVariables([]), first).text;
      return () => apply(stored, patch);
    },
  },
  "Server-side apply among managers who own a key each (managers)": {
    size: 200,
    prepare: applying((size) => {
      const entry = (index) => ({
        manager: `manager-${index}`,
        operation: "Apply",
        apiVersion: "v1",
        fieldsType: "FieldsV1",
        fieldsV1: { "f:data": { [`f:key-${index}`]: {} } },
      });
      const configMap = (metadata, data) => json({ apiVersion: "v1", kind: "ConfigMap", metadata, data });
      const metadata = { name: "shared", resourceVersion: "1", managedFields: times(size, entry) };
      const [document, patch] = [
        configMap(
          metadata,
          keys(size, () => "a"),
        ),
        configMap(
          { name: "shared" },
          keys(size, () => "b"),
        ),
      ];
      return { document, patch, type: "apply", force: true };
    }),
  },
};

const withKey = (key) =>
  applying((size) => ({
    document: withVariables(variables(size, 0, "a")),
    patch: withVariables(times(size, (index) => ({ name: `V${index}`, [key]: "b" }))),
  }));

const answering = (makeRequest) => (kubedry, size) => {
  const request = { document: withVariables(variables(size, 0, "a")), ...makeRequest(size) };
  return () => assert.ok(kubedry.applyPatch(request).advice.length > 0);
};

/** The first is the clean patch that the others are set against. */
export const MISTAKEN = {
  "No mistake": { prepare: withKey("value") },
  "Each says `vaule`": { prepare: withKey("vaule") },
  "Each value is a number": { prepare: answering((size) => ({ patch: withVariables(variables(size, 0, 1)) })) },
  "A merge patch loses half of them": {
    prepare: answering((size) => ({ type: "merge", patch: withVariables(variables(size, size / 2, "b")) })),
  },
};

const deleting = (shape, cascade) => (kubedry, size) => {
  const objects = ownerGraph(shape, size);
  return () => {
    const cluster = new kubedry.Cluster(objects);
    accepted(cluster.run(deleteRoot(cascade)));
    cluster.settle();
    assert.deepEqual(cluster.objects(), []);
    cluster.free();
  };
};

const DELETING = Object.fromEntries(
  Object.keys(OWNER_IN).flatMap((shape) =>
    ["background", "foreground"].map((cascade) => [
      `Load and delete a ${shape}, ${cascade} (objects)`,
      { size: 5000, prepare: deleting(shape, cascade) },
    ]),
  ),
);

function freeing(kubedry, size) {
  const held = (index) => ({ name: `c${index}`, namespace: "demo", finalizers: ["example.com/hold"] });
  const items = times(size, (index) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: held(index) }));
  const objects = json({ apiVersion: "v1", kind: "List", items });
  const free = (index) =>
    `kubectl patch configmap c${index} -n demo --type=merge -p '{"metadata":{"finalizers":null}}'`;
  return () => {
    const cluster = new kubedry.Cluster(objects);
    for (const command of ["kubectl delete namespace demo", ...times(size, free)]) {
      accepted(cluster.run(command));
      cluster.settle();
    }
    assert.deepEqual(cluster.objects(), []);
    cluster.free();
  };
}

const rollingOut = (kubedry, size) => () => {
  const cluster = new kubedry.Cluster(json(deployment("web", size)));
  cluster.settle();
  accepted(cluster.run("kubectl set image deployment/web app=nginx:1.28"));
  assert.ok(cluster.settle() > 2 * size);
  cluster.free();
};

function startingUnderQuota(kubedry, size) {
  const hard = { pods: String(size), "count/pods": String(size) };
  const web = deployment("web", size + 1);
  const metadata = { name: "cap", namespace: web.metadata.namespace };
  const quota = { apiVersion: "v1", kind: "ResourceQuota", metadata, spec: { hard } };
  const objects = json({ apiVersion: "v1", kind: "List", items: [quota, web] });
  return () => {
    const cluster = new kubedry.Cluster(objects, { complete: true });
    cluster.settle();
    assert.equal(accepted(cluster.run("kubectl get deploy web -o jsonpath={.status.replicas}")).stdout, hard.pods);
    cluster.free();
  };
}

function rollingOutDaemons(kubedry, size) {
  const { selector, template } = deployment("agent").spec;
  const daemonSet = {
    apiVersion: "apps/v1",
    kind: "DaemonSet",
    metadata: { name: "agent" },
    spec: { selector, template },
  };
  const nodes = times(size, (index) => ({ apiVersion: "v1", kind: "Node", metadata: { name: `node-${index}` } }));
  const objects = json({ apiVersion: "v1", kind: "List", items: [...nodes, daemonSet] });
  return () => {
    const cluster = new kubedry.Cluster(objects);
    cluster.settle();
    accepted(cluster.run("kubectl set image daemonset/agent app=nginx:1.28"));
    assert.ok(cluster.settle() > 4 * size);
    cluster.free();
  };
}

/** A script whose lines set variables, write files, and pipe and test what kubectl prints. */
function scripting({ Cluster }, commands) {
  const lines = (number) => [
    `NAME_${number}=$(kubectl create configmap map-${number} --from-literal=mode=fast -o name)`,
    `kubectl get $NAME_${number} -o yaml | sed s/fast/slow/ > map-${number}.yaml`,
    `kubectl replace -f map-${number}.yaml`,
    `if kubectl get $NAME_${number} -o yaml | grep -q slow; then echo changed; fi`,
    `kubectl label $NAME_${number} round=${number} || exit 1`,
  ];
  const script = Array.from({ length: commands / 5 }, (_, number) => lines(number).join("\n")).join("\n");
  return () => {
    const cluster = new Cluster("");
    const { ok, steps } = cluster.play(script);
    cluster.free();
    if (!ok || steps.length !== commands) throw new Error(`The script stopped after ${steps.length} commands.`);
  };
}

export const ON_A_CLUSTER = {
  ...DELETING,
  "Free a Namespace's objects, one command each (objects)": { size: 200, prepare: freeing },
  "Start a Deployment and roll it out (Pods)": { size: 500, prepare: rollingOut },
  "Start a Deployment under a quota (Pods)": { size: 500, prepare: startingUnderQuota },
  "Start a DaemonSet and roll it out (Nodes)": { size: 200, prepare: rollingOutDaemons },
  "Bind claims to their volumes, and delete them (claims)": { size: 200, prepare: bindingClaims },
  "Start Pods on a Node, and drain it one at a time by a budget (Pods)": { size: 200, prepare: draining },
  "Give Services their endpoints, and take their Pods away (Services)": { size: 200, prepare: servingPods },
  "Play a script (commands)": { size: 500, prepare: scripting },
};
