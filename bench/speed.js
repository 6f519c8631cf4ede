// The package beside what people would use in its place.
import fastJsonPatch from "fast-json-patch";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { outputOf } from "../scripts/lib/process.js";
import {
  imagePatch,
  operations,
  readYaml,
  sample,
  samplePath,
  shopListJson,
  shopListYaml,
  writeYaml,
} from "./inputs.js";
import { accepted, atMost, milliseconds, ratio, sideBySide } from "./measure.js";

const COPIES = 30;

function compare({ work, beside, ours, theirs, target }) {
  const [ourTime, theirTime] = sideBySide([ours, theirs], { warmUps: 10, rounds: 31 });
  const share = ourTime / theirTime;
  return [
    work,
    milliseconds(ourTime),
    `${beside}: ${milliseconds(theirTime)}`,
    ratio(share),
    atMost(share, target, ratio),
  ];
}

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
  const [document, patch] = [sample("web-deployment.yaml"), imagePatch("nginx:1.28")];
  const ours = () => accepted(kubedry.applyPatch({ document, patch, mode: "server" }));
  if (!outputOf("kubectl", "version", "--client")) {
    const [time] = sideBySide([ours], { warmUps: 10, rounds: 31 });
    return [work, milliseconds(time), "kubectl is not on PATH", "", ""];
  }
  const args = ["patch", "--local", "-f", samplePath("web-deployment.yaml"), "-p", patch, "-o", "yaml"];
  const theirs = () => execFileSync("kubectl", args);
  return compare({ work, ours, theirs, beside: "`kubectl patch --local`", target: 1 / 20 });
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
}
