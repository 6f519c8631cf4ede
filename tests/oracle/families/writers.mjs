// Two edits of one object, and how both clients write. For `record.mjs writers`.
import { chance, pick } from "../random.mjs";
import { OTHERS, WORKLOADS } from "./objects.mjs";

/** @typedef {Record<string, any>} Json */

const finalizers = ["example.com/first", "example.com/second"];
const word = () => pick(["one", "two"]);
const condition = () => ({ type: pick(["Ready", "Synced"]), status: pick(["True", "False"]) });
/** @type {(path: string, value: unknown) => Json[]} */
const add = (path, value) => [{ op: "add", path, value }];

/** @typedef {{ object: Json, partial: (() => Json)[], operations: (() => Json[])[] }} Subject */
/** @type {Subject[]} An edit is a partial object or a JSON Patch. */
const SUBJECTS = [
  {
    object: OTHERS[0] ?? {},
    partial: [
      () => ({ data: { [pick(["a", "b"])]: word() } }),
      () => ({ metadata: { finalizers: [`example.com/${word()}`] } }),
    ],
    operations: [() => add("/data/a", word()), () => [{ op: "remove", path: "/data/a" }]],
  },
  {
    object: WORKLOADS[0] ?? {},
    partial: [
      () => ({ spec: { replicas: pick([2, 3]) } }),
      () => ({ spec: { template: { spec: { containers: [{ name: "app", image: `nginx:${word()}` }] } } } }),
      () => ({ status: { observedGeneration: pick([1, 2]) } }),
    ],
    operations: [
      () => add("/spec/replicas", pick([2, -1])),
      () => add("/spec/template/spec/containers/0/args", [word()]),
    ],
  },
  {
    object: { apiVersion: "example.com/v1", kind: "Gizmo", metadata: { name: "web" }, spec: {} },
    partial: [() => ({ spec: { options: { [word()]: word() } } }), () => ({ spec: { selector: { app: word() } } })],
    operations: [() => add("/status", { conditions: [condition()] })],
  },
];
const METADATA = [
  () => [{ op: "remove", path: "/metadata/finalizers/0" }],
  () => add("/metadata/finalizers/-", `example.com/${word()}`),
];

export const writers = () => () => {
  const { object, partial, operations } = pick(SUBJECTS);
  const type = pick(["merge", "json", "update", "apply", "strategic"]);
  const edit = () =>
    type === "apply" || type === "strategic" || (type !== "json" && chance(0.5))
      ? pick(partial)()
      : pick([...operations, ...METADATA])();
  const deleted = type !== "apply" && chance(0.2);
  const metadata = { ...object.metadata, finalizers: finalizers.slice(0, deleted ? 1 : 2) };
  const [a, b] = [edit(), deleted && type !== "strategic" ? METADATA[0]?.() : edit()];
  const subresource = JSON.stringify([a, b]).includes("status") && chance(0.7) ? "status" : undefined;
  const switches = { lock: chance(0.4), retry: chance(0.5), force: type === "apply" && chance(0.4) };
  return { object: { ...object, metadata }, deleted, type, subresource, ...switches, a, b };
};
