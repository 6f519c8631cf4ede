// The patch that `kubectl edit` computes: a two-way strategic patch, or a merge patch for a custom resource.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createNamespace, freshSuffix, must } from "./fixtures.mjs";

export async function diff(cluster, c) {
  const { http, kubectl, locate } = cluster;
  const namespace = `demo${freshSuffix()}`;
  await createNamespace(cluster, namespace);
  const collection = (await locate(c.original)).path(namespace);
  await must(http("POST", collection, c.original));
  // Carry the edit over to the stored object, which has gained defaults.
  const original = await must(http("GET", `${collection}/demo`));
  delete original.metadata.managedFields;
  const preview = await http("POST", `${collection}?dryRun=All`, {
    ...c.modified,
    metadata: { ...c.modified.metadata, name: "preview" },
  });
  if (preview.code >= 300) return undefined;
  const { annotations, finalizers } = preview.body.metadata;
  const modified = {
    ...original,
    metadata: { ...original.metadata, annotations, finalizers },
    spec: preview.body.spec,
  };
  const scratch = mkdtempSync(join(tmpdir(), "edit-"));
  writeFileSync(join(scratch, "modified.json"), JSON.stringify(modified));
  const { out } = await kubectl(["edit", c.original.kind, "demo", "-n", namespace, "-o", "json", "--output-patch"], {
    env: { KUBE_EDITOR: `cp ${join(scratch, "modified.json")}`, TMPDIR: scratch },
  });
  rmSync(scratch, { recursive: true });
  const patch = out.match(/^Patch: (.*)$/m)?.[1];
  return (
    patch &&
    JSON.parse(
      JSON.stringify({ ...c, original, modified, expect: { patch: JSON.parse(patch) } }).replaceAll(namespace, "demo"),
    )
  );
}
