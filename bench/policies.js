// What bound admission policies add to a write.
import * as kubedry from "kubedry";
import { deployment, times } from "./inputs.js";
import { accepted, atMost, median, milliseconds, ratio, timed } from "./measure.js";

const POLICIES = 50;
const WRITES = 300;
const LIMIT = 5;
const API_VERSION = "admissionregistration.k8s.io/v1";

/**
 * A policy that every write of a Deployment has to meet, and its binding.
 * @param {number} number
 */
function boundPolicy(number) {
  const metadata = { name: `policy-${number}` };
  const rule = { apiGroups: ["apps"], apiVersions: ["v1"], operations: ["UPDATE"], resources: ["deployments"] };
  const expression = `object.spec.template.spec.containers.all(c, !c.image.endsWith(":banned-${number}"))`;
  const spec = { matchConstraints: { resourceRules: [rule] }, validations: [{ expression }] };
  const bindingSpec = { policyName: metadata.name, validationActions: ["Deny"] };
  return [
    { apiVersion: API_VERSION, kind: "ValidatingAdmissionPolicy", metadata, spec },
    { apiVersion: API_VERSION, kind: "ValidatingAdmissionPolicyBinding", metadata, spec: bindingSpec },
  ];
}

/** @param {number} count */
function timeOfWrite(count) {
  const objects = [deployment("web", 1), ...times(count, boundPolicy).flat()];
  const cluster = new kubedry.Cluster(objects.map((object) => JSON.stringify(object)).join("\n---\n"));
  const write = (/** @type {number} */ turn) => accepted(cluster.run(`kubectl label deploy web n=${turn} --overwrite`));
  const durations = times(WRITES, (turn) => timed(() => write(turn)));
  cluster.free();
  return median(durations);
}

export async function* policies() {
  await kubedry.init();
  timeOfWrite(POLICIES);
  const without = timeOfWrite(0);
  const among = timeOfWrite(POLICIES);
  const factor = among / without;
  yield ["Admission", "Among none", `Among ${POLICIES}`, "Ratio", "Target"];
  const name = "A write among bound policies that all match it";
  yield [name, milliseconds(without), milliseconds(among), ratio(factor), atMost(factor, LIMIT, ratio)];
}
