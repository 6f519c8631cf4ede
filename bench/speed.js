// The package beside what people would use in its place.
import fastJsonPatch from "fast-json-patch";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  IMAGE_PATCH,
  operations,
  readYaml,
  sample,
  shopListJson,
  shopListYaml,
  webManifest,
  writeYaml,
} from "./inputs.js";
import { applyOnServer, patchLocally } from "./kubectl.js";
import { accepted, compare } from "./measure.js";

const COPIES = 30;

function jsonPatch(kubedry, { format, document, read, write, ...row }) {
  const patch = JSON.stringify(operations(50));
  const ours = () => accepted(kubedry.applyPatch({ document, patch, type: "json", mode: "rfc" })).text;
  const theirs = () => write(fastJsonPatch.applyPatch(read(document), JSON.parse(patch)).newDocument);
  assert.deepEqual(read(ours()), read(theirs()));
  const work = `50 JSON Patch operations on ${(document.length / 1e6).toFixed(1)} MB of ${format}, text to text`;
  return compare({ work, ours, theirs, ...row });
}

function strategicPatch(kubedry) {
  const work = "A strategic patch on `web-deployment.yaml`, in `server` mode";
  const document = sample("web-deployment.yaml");
  const ours = () => accepted(kubedry.applyPatch({ document, patch: IMAGE_PATCH, mode: "server" }));
  return compare({ work, ours, theirs: patchLocally, beside: "`kubectl patch --local`", target: 1 / 20 });
}

function serverSideApply(kubedry) {
  const patch = writeYaml(webManifest()).replace("nginx:1.28", "nginx:1.29");
  const request = { document: sample("web-deployment.yaml"), patch, type: "apply", force: true };
  const theirs = applyOnServer && (() => applyOnServer(patch));
  const [work, beside] = [
    "A server-side apply of `web-deployment.yaml`",
    "`kubectl apply --server-side --dry-run=server`",
  ];
  return compare({ work, beside, ours: () => accepted(kubedry.applyPatch(request)), theirs, target: 1 / 20 });
}

const ROUTE = `{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web, resourceVersion: "1"},
  spec: {parentRefs: [{name: edge}], hostnames: [shop.example.com], rules: [{backendRefs: [{name: web, port: 80}]}]}}`;

function furtherAnswer(kubedry) {
  const work = "A further answer against the Gateway API's HTTPRoute CRD";
  if (!process.env.KUBEDRY_HTTPROUTE_CRD) return [work, "not measured", "", "", ""];
  const schema = readFileSync(process.env.KUBEDRY_HTTPROUTE_CRD, "utf8");
  const patch = "spec: {rules: [{backendRefs: [{name: web, port: 8080}]}]}";
  const document = sample("web-deployment.yaml");
  return compare({
    work,
    ours: () => accepted(kubedry.applyPatch({ document: ROUTE, patch, type: "merge", schema })),
    beside: "`web-deployment.yaml` against the built-in schema",
    theirs: () => accepted(kubedry.applyPatch({ document, patch: IMAGE_PATCH })),
    target: 5,
  });
}

export async function* speed() {
  const kubedry = await import("kubedry");
  await kubedry.init();
  yield ["Work", "kubedry", "Beside", "Ratio", "Target"];
  yield jsonPatch(kubedry, {
    format: "YAML",
    document: shopListYaml(COPIES),
    read: readYaml,
    write: writeYaml,
    beside: "js-yaml with fast-json-patch",
    target: 1,
  });
  yield jsonPatch(kubedry, {
    format: "JSON",
    document: shopListJson(COPIES),
    read: JSON.parse,
    write: (value) => JSON.stringify(value, null, 2),
    beside: "`JSON` with fast-json-patch",
    target: 4,
  });
  yield strategicPatch(kubedry);
  yield serverSideApply(kubedry);
  yield furtherAnswer(kubedry);
}
