// The real kubectl, for the rows that compare with it. It reaches only the control plane that tests/oracle/cluster
// started in the folder that KUBEDRY_CLUSTER names. Without that, these are undefined.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { IMAGE_PATCH, samplePath } from "./inputs.js";

const folder = process.env.KUBEDRY_CLUSTER || undefined;
const kubectl = (args, input) => execFileSync(join(folder, "kubectl"), args, { input, maxBuffer: 64e6 });

export const patchLocally =
  folder &&
  (() => kubectl(["patch", "--local", "-f", samplePath("web-deployment.yaml"), "-p", IMAGE_PATCH, "-o", "yaml"]));

export const applyOnServer =
  folder && ((manifests) => kubectl(["apply", "--server-side", "--dry-run=server", "-f", "-"], manifests));
