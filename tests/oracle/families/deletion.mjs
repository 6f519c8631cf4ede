// Deletion: an owner graph and the commands that take it apart.
import { between, chance, pick, some, times } from "../random.mjs";
import { WORDS } from "./words.mjs";

function ownerGraph() {
  const objects = some(WORDS, 3, 7).map((name) => {
    const [apiVersion, kind] = pick([
      ["v1", "ConfigMap"],
      ["v1", "ConfigMap"],
      ["v1", "Secret"],
      ["example.com/v1", "Widget"],
    ]);
    const finalizers = chance(0.35) ? some(["example.com/backup", "example.com/dns"], 1, 2) : [];
    if (chance(0.06)) finalizers.push(pick(["orphan", "foregroundDeletion"]));
    return {
      apiVersion,
      kind,
      metadata: { name, namespace: "demo", uid: `uid-${name}`, ...(finalizers.length && { finalizers }) },
    };
  });
  objects.slice(1).forEach((object, i) => {
    object.metadata.ownerReferences = some(objects.slice(0, i + 1), 1, chance(0.3) ? 2 : 1).map(
      ({ apiVersion, kind, metadata }) => ({
        apiVersion,
        kind,
        name: metadata.name,
        uid: chance(0.03) ? `uid-former-${metadata.name}` : metadata.uid,
        ...(chance(0.85) && { blockOwnerDeletion: chance(0.8) }),
      }),
    );
  });
  return objects;
}

const target = ({ kind, metadata }) => `${kind.toLowerCase()} ${metadata.name} -n demo`;
const remove = (object) =>
  `kubectl delete ${target(object)}${pick(["", " --cascade=background", " --cascade=orphan", " --cascade=foreground", " --cascade=foreground", " --cascade=foreground"])}`;

export const deletion = () => () => {
  const objects = ownerGraph();
  const held = objects.filter(({ metadata }) => metadata.finalizers);
  const followUp = () => {
    const object = pick(held.length && chance(0.8) ? held : objects);
    return pick([
      `kubectl patch ${target(object)} --type=merge -p '{"metadata":{"finalizers":null}}'`,
      `kubectl patch ${target(object)} --type=json -p '[{"op":"remove","path":"/metadata/finalizers/0"}]'`,
      `kubectl patch ${target(object)} --type=merge -p '{"metadata":{"ownerReferences":null}}'`,
      `kubectl patch ${target(object)} --type=json -p '[{"op":"add","path":"/metadata/ownerReferences/0/blockOwnerDeletion","value":false}]'`,
      remove(pick(objects)),
    ]);
  };
  return {
    objects,
    commands: [
      remove(chance(0.75) ? objects[0] : pick(objects)),
      ...times(held.length ? between(1, 3) : between(0, 1), followUp),
    ],
  };
};
