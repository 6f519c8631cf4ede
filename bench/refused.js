// Inputs that are past a limit, each with a good one of its size. `prepare(kubedry, isFaulty)` returns a call that
// throws the refusal, which `names` matches, or that reads the good text.
import { deployment, shopListJson, shopListYaml, times } from "./inputs.js";
import { accepted } from "./measure.js";

const NEARLY_ALL = 31 * 2 ** 20;
const TOO_DEEP = "[".repeat(257) + "]".repeat(257);
const ALIAS_BOMB = `a0: &a0 x\n${times(30, (n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]\n`).join("")}`;

/** As many copies of what `make` gives as fit into 31 MB. */
const filled = (make) => make(Math.floor(NEARLY_ALL / (make(2).length - make(1).length)));
const denseYaml = (count) => `list:\n${"- a: 1\n".repeat(count)}`;

/** Read back from bytes, as a file would be: V8 would otherwise join the pieces while the clock runs. */
const flat = (text) => Buffer.from(text).toString();

/** A text that ends in `fault`, or in nothing. */
const reading = (makeText, fault) => (kubedry, isFaulty) => {
  const text = flat(makeText(isFaulty ? fault : ""));
  return () => accepted(kubedry.parse(text));
};

const loading = (makeText) => (kubedry, isFaulty) => {
  const objects = flat(makeText(isFaulty ? 200_001 : 199_000));
  return () => new kubedry.Cluster(objects);
};

const configMaps = (count, write) => times(count, (index) => write(`c${index}`, "x".repeat(40)));
const asYaml = (name, value) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n  namespace: demo\ndata:\n  key: ${value}\n`;
const asValue = (name, key) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, namespace: "demo" },
  data: { key },
});

export const REFUSED = {
  "Too deep, after 31 MB of `shop-list.yaml`": {
    names: /256 levels/,
    prepare: reading((end) => filled(shopListYaml) + end, `deep: ${TOO_DEEP}\n`),
  },
  "Too deep, after 31 MB of the same as JSON": {
    names: /256 levels/,
    prepare: reading((end) => `${filled(shopListJson).slice(0, -1)}${end}}`, `, "deep": ${TOO_DEEP}`),
  },
  "Too deep, after 31 MB of `- a: 1` lines": {
    names: /256 levels/,
    prepare: reading((end) => filled(denseYaml) + end, `deep: ${TOO_DEEP}\n`),
  },
  "Aliases that multiply, after 31 MB of `shop-list.yaml`": {
    names: /limit/,
    prepare: reading((end) => filled(shopListYaml) + end, ALIAS_BOMB),
  },
  "200,001 objects as YAML documents": {
    names: /200,000/,
    prepare: loading((count) => configMaps(count, asYaml).join("---\n")),
  },
  "200,001 objects as a JSON List": {
    names: /200,000/,
    prepare: loading((count) => JSON.stringify({ apiVersion: "v1", kind: "List", items: configMaps(count, asValue) })),
  },
  "A text of 33 MB": { names: /32 MB/, hasNoTwin: true, prepare: reading(() => "x".repeat(33 * 2 ** 20)) },
  "`copy` that doubles a small document 40 times": {
    names: /more than 32 MB/,
    hasNoTwin: true,
    prepare: (kubedry) => {
      const patch = JSON.stringify(times(40, () => ({ op: "copy", from: "/a", path: "/a/-" })));
      return () => accepted(kubedry.applyPatch({ document: '{"a": [1]}', patch, type: "json", mode: "rfc" }));
    },
  },
  "`replicas: 1000000`, with the workload controllers": {
    names: /200,000/,
    hasNoTwin: true,
    prepare: (kubedry) => {
      const cluster = new kubedry.Cluster(JSON.stringify(deployment("web", 1)));
      return () => accepted(cluster.run("kubectl scale deployment web --replicas=1000000"));
    },
  },
};
