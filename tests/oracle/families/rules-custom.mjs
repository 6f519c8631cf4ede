// Rules of a CustomResourceDefinition's schema. Each case carries its definition as `schema`.
const integer = { type: "integer" };
const text = { type: "string" };
const object = (properties, more) => ({ type: "object", properties, ...more });
const list = (items, more) => ({ type: "array", items, ...more });

const FIELDS = {
  size: { ...integer, minimum: 1, maximum: 10, default: 3 },
  ratio: { type: "number", minimum: 0, exclusiveMinimum: true, maximum: 1.5, multipleOf: 0.25 },
  small: { ...integer, format: "int32" },
  mode: { ...text, enum: ["fast", "safe"] },
  name: { ...text, minLength: 2, maxLength: 4 },
  note: { ...text, nullable: true },
  at: { ...text, format: "date-time" },
  on: { type: "boolean" },
  port: { "x-kubernetes-int-or-string": true },
  tags: list(text, { "x-kubernetes-list-type": "set", minItems: 1, maxItems: 2 }),
  steps: list(object({ run: text, tries: { ...integer, default: 1, maximum: 5 } }, { required: ["run"] })),
  users: list(object({ name: text, age: { ...integer, maximum: 5 } }, { required: ["name"] }), {
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": ["name"],
  }),
  limits: { type: "object", additionalProperties: integer, maxProperties: 2 },
  free: object({ known: object({ a: text }) }, { "x-kubernetes-preserve-unknown-fields": true }),
  nested: object({ deep: object({ level: { ...integer, default: 7 } }, { default: {} }) }),
  source: object({ git: text, url: text }, { oneOf: [{ required: ["git"] }, { required: ["url"] }] }),
  template: { type: "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true },
};

function definition(kind, { subresources, spec }) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = object(
    { spec, status: object({ phase: { ...text, enum: ["Up"] } }) },
    { required: ["spec"] },
  );
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.rules.example.com` },
    spec: {
      group: "rules.example.com",
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, subresources }],
    },
  };
}

const gadget = definition("Gadget", { subresources: { status: {} }, spec: object(FIELDS, { required: ["mode"] }) });
const gizmo = definition("Gizmo", {
  spec: object({ mode: FIELDS.mode }, { "x-kubernetes-validations": [{ rule: "true" }] }),
});
const edit = (schema, patch, more) => ({
  type: "merge",
  schema,
  object: {
    apiVersion: "rules.example.com/v1",
    kind: schema.spec.names.kind,
    metadata: { name: "web" },
    spec: { mode: "fast" },
  },
  patch,
  ...more,
});
const VALUES = {
  size: [0, 11, "3", 2.5, null, 5],
  ratio: [0, 2, 0.3, 1],
  small: [3e9, "a"],
  mode: ["slow", null, 1],
  name: ["a", "abcde", "éééé"],
  at: ["today", "2025-01-01T00:00:00+01:00"],
  on: ["true"],
  port: [80, "http", true],
  tags: [[], ["a", "a"], ["a", "b", "c"], "a", [1]],
  steps: [[{ run: "a", extra: 1 }], [{ tries: 9 }]],
  users: [[{ name: "a" }, { name: "a", age: 1 }]],
  limits: [{ a: "1" }, { a: 1, b: 2, c: 3 }],
  free: [{ a: { b: 1 }, known: { a: "b", c: 1 } }],
  nested: [{}],
  source: [{}, { git: "a", url: "b" }, { url: "a" }],
  template: [{ apiVersion: "v1", kind: "Pod", metadata: { name: "a", extra: 1 }, spec: { a: 1 } }],
  unknown: [1],
};
const addNull = (field) => edit(gadget, [{ op: "add", path: `/spec/${field}`, value: null }], { type: "json" });

export const SCHEMA_CASES = [
  ...Object.entries(VALUES).flatMap(([field, values]) =>
    values.map((value) => edit(gadget, { spec: { [field]: value } })),
  ),
  ...["note", "name", "size", "unknown"].map(addNull),
  ...[{ spec: null }, { extra: 1 }, { kind: "Other" }, { metadata: { resourceVersion: null } }].map((patch) =>
    edit(gadget, patch),
  ),
  ...["bare", "example.com"].map((name) => edit(gadget, { metadata: { finalizers: [name] } })),
  ...[gadget, gizmo].flatMap((schema) =>
    [undefined, "status"].flatMap((subresource) =>
      ["Up", "Down"].map((phase) =>
        edit(schema, { status: { phase }, metadata: { labels: { a: "b" } } }, { subresource }),
      ),
    ),
  ),
];
