// Whether creating and deleting one name gets dearer the more often it has been done.
import * as kubedry from "kubedry";
import { deployment, times } from "./inputs.js";
import { accepted, atMost, count, median, ratio, timed } from "./measure.js";

const CYCLES = 7500;
/** How many cycles at each end give a median. */
const SAMPLE = 200;
const WARM_UP_CYCLES = 1000;
/** The same cost, and room for noise. */
const LIMIT = 1.5;

const NAMESPACE = JSON.stringify({ apiVersion: "v1", kind: "Namespace", metadata: { name: "default" } });
const MANIFESTS = {
  "A ConfigMap": { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "web" } },
  "A Deployment with one Pod": deployment("web", 1),
};

/** @param {number} time */
const microseconds = (time) => `${count(time * 1000)} µs`;

/**
 * The time of each cycle, on a cluster of its own.
 * @param {object} manifest
 * @param {number} cycles
 * @returns {number[]}
 */
function createAndDelete(manifest, cycles) {
  const cluster = new kubedry.Cluster(NAMESPACE);
  const input = { stdin: JSON.stringify(manifest) };
  const cycle = () => {
    for (const verb of ["create", "delete"]) {
      accepted(cluster.run(`kubectl ${verb} -f -`, input));
      cluster.settle();
    }
  };
  const durations = times(cycles, () => timed(cycle));
  cluster.free();
  return durations;
}

export async function* churn() {
  await kubedry.init();
  yield ["Create and delete one name", "At first", `The ${count(CYCLES)}th time`, "Growth", "Target"];
  for (const [name, manifest] of Object.entries(MANIFESTS)) {
    createAndDelete(manifest, WARM_UP_CYCLES);
    const durations = createAndDelete(manifest, CYCLES);
    const first = median(durations.slice(0, SAMPLE));
    const last = median(durations.slice(-SAMPLE));
    yield [name, microseconds(first), microseconds(last), ratio(last / first), atMost(last / first, LIMIT, ratio)];
  }
}
