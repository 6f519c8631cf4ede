// Inputs that are past a limit. `prepare(kubedry)` returns a call that throws the refusal, which `names` matches.
import { shopListJson, shopListYaml, times } from "./inputs.js";
import { accepted } from "./measure.js";

const NEARLY_ALL = 31 * 2 ** 20;
const TOO_DEEP = "[".repeat(257) + "]".repeat(257);
const ALIAS_BOMB = `a0: &a0 x\n${times(30, (n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]\n`).join("")}`;

/** As many copies of what `make` gives as fit into 31 MB. */
const filled = (make) => make(Math.floor(NEARLY_ALL / (make(2).length - make(1).length)));
const denseYaml = (count) => `list:\n${"- a: 1\n".repeat(count)}`;

/** Read back from bytes, as a file would be: V8 would otherwise join the pieces while the clock runs. */
const flat = (text) => Buffer.from(text).toString();

const patching =
  (makeDocument, patch = []) =>
  (kubedry) => {
    const request = { document: flat(makeDocument()), patch: JSON.stringify(patch), type: "json", mode: "rfc" };
    return () => accepted(kubedry.applyPatch(request));
  };

const loading = (makeText) => (kubedry) => {
  const objects = flat(makeText());
  return () => new kubedry.Cluster(objects);
};

const configMaps = (write) => times(200_001, (index) => write(`c${index}`, "x".repeat(40)));
const asYaml = (name, value) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n  namespace: demo\ndata:\n  key: ${value}\n`;
const asValue = (name, key) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, namespace: "demo" },
  data: { key },
});

export const REFUSED = {
  "A text of 33 MB": { names: /32 MB/, prepare: patching(() => "x".repeat(33 * 2 ** 20)) },
  "Too deep, after 31 MB of `shop-list.yaml`": {
    names: /256 levels/,
    prepare: patching(() => `${filled(shopListYaml)}deep: ${TOO_DEEP}\n`),
  },
  "Too deep, after 31 MB of the same as JSON": {
    names: /256 levels/,
    prepare: patching(() => `${filled(shopListJson).slice(0, -1)}, "deep": ${TOO_DEEP}}`),
  },
  "Too deep, after 31 MB of `- a: 1` lines": {
    names: /256 levels/,
    prepare: patching(() => `${filled(denseYaml)}deep: ${TOO_DEEP}\n`),
  },
  "Aliases that multiply, after 31 MB of `shop-list.yaml`": {
    names: /limit/,
    prepare: patching(() => filled(shopListYaml) + ALIAS_BOMB),
  },
  "`copy` that doubles a small document 40 times": {
    names: /more than 32 MB/,
    prepare: patching(
      () => '{"a": [1]}',
      times(40, () => ({ op: "copy", from: "/a", path: "/a/-" })),
    ),
  },
  "200,001 objects as YAML documents": {
    names: /200,000/,
    prepare: loading(() => configMaps(asYaml).join("---\n")),
  },
  "200,001 objects as a JSON List": {
    names: /200,000/,
    prepare: loading(() => JSON.stringify({ apiVersion: "v1", kind: "List", items: configMaps(asValue) })),
  },
};
