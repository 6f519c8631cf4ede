// One write to an object that is stored with the field owners that the case gives it.
import { CONTENT_TYPES, createNamespace, freshSuffix, must } from "./fixtures.mjs";

export async function stored(cluster, c) {
  const { http, kubectl, locate } = cluster;
  const namespace = `demo${freshSuffix()}`;
  await createNamespace(cluster, namespace);
  const { object, patch } = JSON.parse(JSON.stringify(c).replaceAll("demo", namespace));
  const { resourceVersion: _, managedFields, ...metadata } = object.metadata;
  const collection = (await locate(object)).path(namespace);
  const url = `${collection}/${metadata.name}`;
  await must(http("POST", collection, { ...object, metadata }));
  await must(http("PATCH", url, { metadata: { managedFields } }, CONTENT_TYPES.merge));
  let code;
  if (c.client) {
    code = (await kubectl(["apply", "-n", namespace, "-f", "-"], { input: JSON.stringify(patch) })).ok ? 200 : 400;
  } else {
    const query = new URLSearchParams({ fieldManager: c.manager, ...(c.type === "apply" && { force: c.force }) });
    const type = CONTENT_TYPES[c.type] ?? "application/apply-patch+yaml";
    ({ code } = await http("PATCH", `${url}?${query}`, patch, type));
  }
  const result = code === 200 ? await must(http("GET", url)) : undefined;
  return JSON.parse(JSON.stringify({ ...c, expect: { code, result } }).replaceAll(namespace, "demo"));
}
