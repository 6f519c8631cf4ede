// Patch creation: a valid object and an edited copy of it.
import { isMap } from "../lib.mjs";
import { between, chance, pick, shuffled, some } from "../random.mjs";
import { widget, WORDS } from "./words.mjs";

const named = (low, high, make) => some(WORDS, low, high).map((name) => ({ name, ...make(name) }));
const labels = () =>
  Object.fromEntries(some(WORDS.slice(0, 4), 1, 3).map((key) => [`example.com/${key}`, pick(WORDS)]));
const parts = {
  annotations: labels,
  finalizers: () => some(WORDS.slice(0, 5), 1, 4).map((word) => `example.com/${word}`),
  env: () => named(1, 3, () => ({ value: pick(WORDS) })),
  args: () => some(WORDS, 1, 2),
  image: () => `${pick(WORDS)}:1`,
  containers: () => named(1, 2, () => fill(["env", "args", "image"])),
  volumes: () =>
    some(WORDS.slice(0, 3), 1, 3).map((name) => ({
      name,
      ...pick([{ emptyDir: {} }, { hostPath: { path: "/srv" } }]),
    })),
  tolerations: () => some(WORDS, 1, 2).map((key) => ({ key, operator: "Exists" })),
  strategy: () =>
    pick([
      { type: "Recreate" },
      { type: "RollingUpdate", rollingUpdate: { maxSurge: between(1, 3), maxUnavailable: 0 } },
    ]),
  ports: () =>
    some([53, 80, 443, 8080], 1, 3).map((port) => ({
      name: `p${port}`,
      port,
      protocol: "TCP",
      targetPort: between(1, 2) * port,
    })),
};
const fill = (names) => Object.fromEntries(names.map((name) => [name, parts[name]()]));

const edit = (value, name) => {
  if (parts[name] && chance(0.2)) return chance(0.2) ? undefined : parts[name]();
  if (isMap(value)) return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, edit(inner, key)]));
  if (Array.isArray(value)) return (chance(0.15) ? shuffled(value) : value).map((item) => edit(item));
  return value;
};

const selector = { matchLabels: { app: "demo" } };
const shapes = [
  () => ({
    apiVersion: "apps/v1",
    kind: "Deployment",
    spec: {
      selector,
      ...fill(["strategy"]),
      template: { metadata: { labels: selector.matchLabels }, spec: fill(["containers", "volumes", "tolerations"]) },
    },
  }),
  () => ({ apiVersion: "v1", kind: "Service", spec: { clusterIP: "None", ...fill(["ports"]) } }),
  () => widget(fill(["containers", "annotations", "strategy"])),
];

export const diff = () => () => {
  const original = {
    ...pick([shapes[0], ...shapes])(),
    metadata: { name: "demo", ...fill(["annotations", "finalizers"]) },
  };
  return { type: original.kind === "Widget" ? "merge" : "strategic", original, modified: edit(original) };
};
