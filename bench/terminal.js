// The command, from its start to its exit.
import { execFileSync, spawnSync } from "node:child_process";
import { inProject } from "../scripts/lib/process.js";
import { IMAGE_PATCH, readYaml, sample, samplePath, times, webManifest, writeYaml } from "./inputs.js";
import { applyOnServer, patchLocally } from "./kubectl.js";
import { atMost, compare, megabytes } from "./measure.js";

const CLI = inProject("www/package/cli.js");
const TELL_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const kubedry = (args, input) =>
  execFileSync(process.execPath, [CLI, ...args], { input, maxBuffer: 256e6, stdio: "pipe" });

export async function* terminal() {
  yield ["The command, from start to exit", "kubedry", "Beside", "Ratio", "Target"];
  const { name, namespace } = readYaml(sample("web-deployment.yaml")).metadata;
  const patch = ["patch", "deployment", name, "-n", namespace, "-p", IMAGE_PATCH];
  yield compare({
    work: "A patch of `web-deployment.yaml`",
    ours: () => kubedry([...patch, "--objects", samplePath("web-deployment.yaml")]),
    beside: "`kubectl patch --local`",
    theirs: patchLocally,
    target: 2,
    turns: { warmUps: 2, rounds: 15 },
  });

  const manifest = (index) => writeYaml(webManifest(`web-${index}`));
  const manifests = times(Math.ceil(2e6 / manifest(0).length), manifest).join("---\n");
  const apply = ["apply", "--server-side", "-f", "-"];
  yield compare({
    work: "An apply of 2 MB of Deployments",
    ours: () => kubedry(apply, manifests),
    beside: "`kubectl apply --server-side --dry-run=server`",
    theirs: applyOnServer && (() => applyOnServer(manifests)),
    target: 1,
    turns: { warmUps: 0, rounds: 3 },
  });
  const options = { input: manifests, encoding: "utf8", stdio: ["pipe", "ignore", "pipe"] };
  const { stderr } = spawnSync(process.execPath, ["--import", TELL_PEAK, CLI, ...apply], options);
  const peak = Number(stderr.trim().split("\n").at(-1)) * 1024;
  yield ["The peak memory of that apply", megabytes(peak), "", "", atMost(peak, 300e6, megabytes)];
}
