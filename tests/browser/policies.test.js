// A MutatingAdmissionPolicy in the place of the patch.
import assert from "node:assert/strict";
import { assertShows, browserTest, setText } from "./harness.js";

const POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers: [{name: app, image: nginx}]\n";
const policy = (team) => `apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: team}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  reinvocationPolicy: Never
  mutations:
  - patchType: ApplyConfiguration
    applyConfiguration:
      expression: >
        Object{metadata: Object.metadata{
          labels: {"team": ${team}}
        }}
`;

browserTest("a policy shows its patch and its result, or where it fails", async ({ page, open }) => {
  await open({ view: "patch", document: POD, patch: policy('"shop"') });
  const result = page.getByRole("region", { name: "Result" });
  const mutation = page.getByRole("group", { name: "team: mutations[0]" });
  await assertShows(result, /200 OK[^]*as if it were bound/);
  await assertShows(mutation, /team: shop[^]*Result[^]*team: shop/);
  assert.equal(await page.getByRole("radio", { name: "strategic" }).count(), 0);

  await setText(page, "Patch", policy("object.spec.containers[0].resources.limits.cpu"));
  await assertShows(result, "403 Forbidden");
  await assertShows(mutation, /line 13[^]*no such key: limits[^]*containers\[0\]\.resources is:/);
});
