// Sets one field anywhere in a kind's schema to a plausible value, or a slip. For `record.mjs server`.
import { connect, isMap } from "../lib.mjs";
import { chance, pick, some, times } from "../random.mjs";
import { OTHERS, SERVICES, WORKLOADS } from "./objects.mjs";

/** The API server's OpenAPI definitions, loaded by `fields`. */
let definitions;

/** Values by a pattern of the field's name. The first few of each are the usual ones. */
const TEXTS = [
  [/^image$/, ["nginx:1.28", "nginx", "app:latest", "Nginx", " nginx", "localhost:5000/a"]],
  [
    /^fieldPath$/,
    ["metadata.name", "metadata.labels['a']", "status.podIP", "metadata.labels", "spec.foo", "status.phase"],
  ],
  [/^resource$/, ["limits.cpu", "requests.memory", "limits.hugepages-2Mi", "cpu"]],
  [/^apiVersion$/, ["v1", "v1", "v1", "v2"]],
  [/^operator$/, ["In", "Exists", "NotIn", "Gt", "DoesNotExist", "Equal"]],
  [/IPs?$|^ip$|^nameservers$/, ["192.0.2.1", "192.0.2.2", "2001:db8::1", "192.0.2.010", "127.0.0.1", "None"]],
  [/Ranges$|CIDRs?$/, ["192.0.2.0/24", "2001:db8::/64", "192.0.2.1/24", "192.0.2.1"]],
  [/^(mountPath|devicePath)$/, ["/data", "/etc/app", "data", "/a/../b"]],
  [/path$|Path$|Expr$/, ["a", "a/b", "/srv", "../a", "..a", "/a//b"]],
  [
    /^schedule$/,
    ["*/5 * * * *", "@daily", "0 0 * * sun", "60 * * * *", "TZ=UTC 0 0 * * *", "@every 1x", "5-1 * * * *"],
  ],
  [/^timeZone$/, ["Europe/Paris", "UTC", "Etc/UTC", "Local", "Mars/Base", "PST"]],
  [/^(key|topologyKey)$/, ["zone", "example.com/a", "metadata.name", "beta.kubernetes.io/os"]],
  [/^succeededIndexes$/, ["0", "1-3", "0,2", "3,1", "9"]],
  [/./, ["data", "app", "http", "db", "web", "a.b", "example.com/a"]],
];
const SLIPS = ["", "Not Valid", "a_b", "x".repeat(64)];
const AMOUNTS = ["1", "500m", "1Gi", "0.5", "1024Mi", "1e3", "0", "-1", "1.1Ki", "100u"];
const RESOURCES = [
  "cpu",
  "memory",
  "cpu",
  "memory",
  "storage",
  "ephemeral-storage",
  "example.com/gpu",
  "hugepages-2Mi",
];
/** Vendor-specific volumes and Windows options are not validated, and the rest is not the user's to set. */
const SKIPPED =
  /^(aws|azure|ceph|cinder|fc$|flex|flocker|gce|gluster|iscsi|photon|portworx|quobyte|rbd|scaleIO|storageos|vsphere|windowsOptions|managedFields|ephemeralContainers|aggregationRule|configSource|kind$)/;

const nameOf = (schema) => schema.$ref?.split("/").pop() ?? "";
const resolve = (schema) => definitions[nameOf(schema)] ?? schema;
const usually = (values) => pick(chance(0.7) ? values.slice(0, 3) : values);
const fieldsOf = (schema) => Object.entries(schema.properties).filter(([name]) => !SKIPPED.test(name));

function scalar(name, field) {
  const type = nameOf(field).split(".").pop() || field.type;
  if (type === "Quantity") return usually(AMOUNTS);
  if (type === "IntOrString")
    return usually([1, /port/i.test(name) ? "http" : "50%", 80, 0, "200%", -1, 70000, "8080"]);
  if (/Time$/.test(type)) return pick(["2025-01-01T00:00:00Z", "2025-03-01T01:30:00+02:00"]);
  if (type === "boolean") return chance(0.5);
  if (type === "integer") return usually([1, 3, 80, 0, -1, 700, 70000]);
  if (field.format === "byte") return pick(["YQ==", "e30=", ""]);
  if (chance(0.08)) return pick(SLIPS);
  return field.enum ? pick(field.enum) : usually(TEXTS.find(([pattern]) => pattern.test(name))[1]);
}

function sample(name, field, depth) {
  const schema = resolve(field);
  if (schema.type === "array") return times(pick([1, 1, 2]), () => sample(name, schema.items, depth));
  if (schema.additionalProperties) {
    const isAmount = nameOf(schema.additionalProperties).endsWith("Quantity");
    const keys = some(isAmount ? RESOURCES : ["a", "b", "app", "example.com/a", ...some(["a b"], 0, 1)], 1, 2);
    return Object.fromEntries(keys.map((key) => [key, sample("value", schema.additionalProperties, 0)]));
  }
  if (!schema.properties) return schema.type === "object" ? {} : scalar(name, field);
  const usual = fieldsOf(schema).filter(([key]) => (schema.required?.includes(key) || key === "name") && chance(0.95));
  const chosen = [...usual, ...some(fieldsOf(schema), depth > 0 ? 1 : 0, depth > 0 ? 2 : 0)];
  return Object.fromEntries(chosen.map(([key, child]) => [key, sample(key, child, depth - 1)]));
}

/** Every place one step outside what `value` has, or in it, as a function that wraps a new value into a patch. */
function places(value, field, wrap) {
  const schema = resolve(field);
  if (Array.isArray(value) && isMap(value[0])) {
    return places(value[0], schema.items, (patch) => wrap([merged(value[0], patch), ...value.slice(1)]));
  }
  if (!isMap(value) || !schema.properties) return [];
  return fieldsOf(schema).flatMap(([name, child]) => {
    const inner = (patch) => wrap({ [name]: patch });
    const weight =
      { metadata: 0, status: 0, apiVersion: 0, affinity: 5, volumes: 8, securityContext: 3, env: 3 }[name] ?? 1;
    const own = times(weight, () => () => inner(chance(0.07) ? null : sample(name, child, 4)));
    return [...own, ...(name === "metadata" ? [() => inner(metadataEdit(child))] : places(value[name], child, inner))];
  });
}

function metadataEdit(field) {
  const name = pick(["labels", "annotations", "finalizers", "generation"]);
  return { [name]: sample(name, resolve(field).properties[name], 0) };
}

function merged(value, patch) {
  if (!isMap(value) || !isMap(patch)) return patch;
  const entries = Object.entries(patch).map(([key, inner]) => [key, merged(value[key], inner)]);
  return { ...value, ...Object.fromEntries(entries) };
}

/** A case that edits `object`. */
export function edit(object) {
  const isKind = ({ group, version, kind }) =>
    kind === object.kind && object.apiVersion === `${group}/${version}`.replace(/^\//, "");
  const root = Object.values(definitions).find((schema) => schema["x-kubernetes-group-version-kind"]?.some(isKind));
  const type = pick(["merge", "strategic"]);
  if (root.properties.status && chance(0.08)) {
    const patch = {
      status: sample("status", root.properties.status, 3),
      metadata: metadataEdit(root.properties.metadata),
    };
    return { type, subresource: "status", object, patch };
  }
  return { type, object, patch: pick(places(object, root, (patch) => patch))() };
}

export async function fields(dir) {
  ({ definitions } = (await connect(dir).http("GET", "/openapi/v2")).body);
  return () => edit(pick(pick([[WORKLOADS[0]], [WORKLOADS[0]], WORKLOADS, WORKLOADS, SERVICES, OTHERS])));
}
