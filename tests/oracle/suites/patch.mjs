// The answer to one patch.
import { CONTENT_TYPES, createNamespace, freshSuffix, must } from "./fixtures.mjs";

/** `kubectl patch --local`: the patch algorithm alone. */
export async function local({ kubectl }, c) {
  const args = ["patch", "--local", "-f", "-", "-o", "json", "--type", c.type, "-p", JSON.stringify(c.patch)];
  const { ok, out, err } = await kubectl(args, { input: JSON.stringify(c.document) });
  if (/goroutine |unable to decode "STDIN"/.test(err)) return undefined; // kubectl crashed, or never reached the patch
  return { ...c, expect: ok ? { result: JSON.parse(out) } : { error: err.replace(/^error: /, "") } };
}

/** One PATCH request to the API server. "$current" in a patch stands for the stored resourceVersion. */
export async function server(cluster, { object, deleted, ...c }) {
  const { http, locate } = cluster;
  const { path, namespaced } = await locate(object);
  const suffix = freshSuffix();
  if (namespaced) await createNamespace(cluster, `demo${suffix}`);
  const collection = path(`demo${suffix}`);
  const name = object.metadata.name + (namespaced ? "" : suffix);
  const url = `${collection}/${name}`;
  await must(http("POST", collection, { ...object, metadata: { ...object.metadata, name } }));
  if (deleted) await must(http("DELETE", url));
  const document = await must(http("GET", url));
  const patch = JSON.parse(JSON.stringify(c.patch).replaceAll("$current", document.metadata.resourceVersion));
  const reply = await http("PATCH", url + (c.subresource ? `/${c.subresource}` : ""), patch, CONTENT_TYPES[c.type]);
  const expect = { code: reply.code, warnings: reply.warnings.length ? reply.warnings : undefined };
  if (reply.code >= 300) {
    expect.error = reply.body.message;
    expect.fields = reply.body.details?.causes?.map((cause) => cause.field);
  } else if ((await http("GET", url)).code === 404) expect.removed = true;
  else expect.result = reply.body;
  const text = JSON.stringify({ ...c, document, patch, expect }, (key, value) =>
    key === "managedFields" ? undefined : value,
  );
  return JSON.parse(text.replaceAll(suffix, ""));
}
