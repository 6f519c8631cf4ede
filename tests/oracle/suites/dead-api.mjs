// Commands on a Namespace that an unavailable APIService holds. While a case runs, no Namespace of the cluster can go.
import { setTimeout as sleep } from "node:timers/promises";
import { createNamespace, freshSuffix, must } from "./fixtures.mjs";

const SERVICES = "/apis/apiregistration.k8s.io/v1/apiservices";
/** The namespace controller tries again less and less often. */
const PATIENCE_SECONDS = 60;

/** Whether `holds` comes true in time. */
async function within(seconds, holds) {
  for (let waited = 0; waited < seconds; waited++, await sleep(1000)) if (await holds()) return true;
  return false;
}

async function record(cluster, c) {
  const { http, kubectl } = cluster;
  const { metadata, status: _, ...service } = c.objects.find(({ kind }) => kind === "APIService");
  const name = `demo${freshSuffix()}`;
  const read = () => http("GET", `/api/v1/namespaces/${name}`);
  const failure = async () => (await read()).body.status.conditions?.find(({ status }) => status === "True");
  await createNamespace(cluster, name);
  await must(http("POST", SERVICES, { ...service, metadata: { name: metadata.name } }));
  await sleep(5000);
  await must(http("DELETE", `/api/v1/namespaces/${name}`));
  if (!(await within(PATIENCE_SECONDS, failure))) throw new Error("the Namespace is not held");
  const { type, message } = await failure();
  for (const command of c.commands)
    await kubectl([...command.replace("demo", name).split(" ").slice(1), "--wait=false"]);
  const removed = await within(PATIENCE_SECONDS, async () => (await read()).code === 404);
  await http("DELETE", `${SERVICES}/${metadata.name}`);
  return { ...c, expect: { condition: { type, message }, removed } };
}

export async function deadApi(cluster, cases) {
  const recorded = [];
  for (const c of cases) recorded.push(await record(cluster, c));
  return recorded;
}
