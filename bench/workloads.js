// Work that can be made ten times as big. `prepare(kubedry, size)` builds the input, and returns what is timed.
import assert from "node:assert/strict";
import { deleteRoot, OWNER_IN, ownerGraph, shopListJson, shopListYaml, times, withVariables } from "./inputs.js";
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

export const DELETING = Object.fromEntries(
  Object.keys(OWNER_IN).flatMap((shape) =>
    ["background", "foreground"].map((cascade) => [
      `Load and delete a ${shape}, ${cascade} (objects)`,
      { size: 5000, prepare: deleting(shape, cascade) },
    ]),
  ),
);
