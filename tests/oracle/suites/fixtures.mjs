// What the suites set up on the cluster before they ask their questions.
import { setTimeout as sleep } from "node:timers/promises";

export const CONTENT_TYPES = {
  json: "application/json-patch+json",
  merge: "application/merge-patch+json",
  strategic: "application/strategic-merge-patch+json",
};

let serial = Date.now() % 1e8;
/** Keeps each case apart from those of earlier runs. */
export const freshSuffix = () => `-r${serial++}`;

export async function must(reply) {
  const { code, body } = await reply;
  if (code >= 300) throw new Error(`setting up a case failed: ${body.message}`);
  return body;
}

export const createNamespace = ({ http }, name) => must(http("POST", "/api/v1/namespaces", { metadata: { name } }));

/** Defines the custom resource that cases use, and if it is new, waits `readyMs` for the cluster to notice. */
export async function defineWidgets({ http }, readyMs = 3_000) {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const { code } = await http("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", {
    metadata: { name: "widgets.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets" },
      versions: [{ name: "v1", served: true, storage: true, schema, subresources: { status: {} } }],
    },
  });
  if (code === 201) await sleep(readyMs);
}
