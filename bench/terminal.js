// The command, from its start to its exit.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { commandPath } from "../scripts/lib/build.js";
import { inProject } from "../scripts/lib/process.js";
import { IMAGE_PATCH, readYaml, sample, samplePath, times, webManifest, writeYaml } from "./inputs.js";
import { applyOnServer, patchLocally } from "./kubectl.js";
import { atMost, compare, megabytes } from "./measure.js";

const APPLY = ["apply", "--server-side", "-f", "-"];

const answer = ([program, ...words], args, input) =>
  execFileSync(program, [...words, ...args], { input, maxBuffer: 256e6, stdio: "pipe" });

function patchRow(host, command, target) {
  const { name, namespace } = readYaml(sample("web-deployment.yaml")).metadata;
  const patch = ["patch", "deployment", name, "-n", namespace, "-p", IMAGE_PATCH];
  return compare({
    work: `${host}: a patch of \`web-deployment.yaml\``,
    ours: () => answer(command, [...patch, "--objects", samplePath("web-deployment.yaml")]),
    beside: "`kubectl patch --local`",
    theirs: patchLocally,
    target,
    turns: { warmUps: 2, rounds: 15 },
  });
}

const applyRow = (work, command, manifests, target, rounds) =>
  compare({
    work,
    ours: () => answer(command, APPLY, manifests),
    beside: "`kubectl apply --server-side --dry-run=server`",
    theirs: applyOnServer && (() => applyOnServer(manifests)),
    target,
    turns: { warmUps: 0, rounds },
  });

function memoryRow(host, command, manifests, limit) {
  const work = `${host}: the peak memory of that apply`;
  const options = { input: manifests, encoding: "utf8", stdio: ["pipe", "ignore", "pipe"] };
  const { status, stderr } = spawnSync("time", ["--format=%M", ...command, ...APPLY], options);
  if (status !== 0) return [work, "not measured", "", "", ""];
  const peak = Number(stderr.trim().split("\n").at(-1)) * 1024;
  return [work, megabytes(peak), "", "", atMost(peak, limit, megabytes)];
}

export async function* terminal() {
  yield ["The command, from start to exit", "kubedry", "Beside", "Ratio", "Target"];
  const native = [await commandPath("release")];
  const npm = [process.execPath, inProject("www/package/cli.js")];
  const manifest = (index) => writeYaml(webManifest(`web-${index}`));
  const deployments = times(Math.ceil(2e6 / manifest(0).length), manifest).join("---\n");

  yield patchRow("Native", native, 1 / 3);
  const argoCd = process.env.KUBEDRY_ARGO_CD;
  if (argoCd) yield applyRow("Native: an apply of Argo CD's install", native, readFileSync(argoCd), 1 / 5, 7);
  yield applyRow("Native: an apply of 2 MB of Deployments", native, deployments, 1, 3);
  yield memoryRow("Native", native, deployments, 200e6);

  yield patchRow("npm", npm, 2);
  yield applyRow("npm: an apply of 2 MB of Deployments", npm, deployments, 1, 3);
  yield memoryRow("npm", npm, deployments, 300e6);
}
