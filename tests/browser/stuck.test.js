// Stuck objects, from what kubectl prints.
import assert from "node:assert/strict";
import { assertBox, button, inspector, region, run } from "./delete-view.js";
import { assertAccessible, assertShows, browserTest, clipboardText, sample, setText } from "./harness.js";

const ways = (page) => page.getByRole("list", { name: "Ways out" }).getByRole("listitem");
const stuck = (...names) => names.map((name) => sample(`stuck/${name}`)).join("\n---\n");

browserTest("the empty view says how to collect a Namespace, and a description is enough", async ({ page, open }) => {
  await open({ view: "delete" });
  await setText(page, "Objects", "");
  await assertShows(region(page, "Graph"), "kubectl api-resources --verbs=list --namespaced");
  await setText(page, "Objects", stuck("finalizers-describe.txt"));
  await assertShows(ways(page).first(), "kubectl get databases.example.com,services -n pay -o yaml");
  await assertShows(ways(page).last(), /finalize[^]*strands objects/);
  await assertAccessible(page);
});

browserTest("Pods in their grace period are one line below the cause", async ({ page, open }) => {
  const command = "kubectl delete deployment web --cascade=foreground";
  await open({ view: "delete", objects: sample("running-list.yaml"), command });
  await assertShows(
    page.getByRole("list", { name: "Chain of causes" }),
    /v9v59\s*root cause[^]*11 Pods\s*goes by itself/,
  );
  assert.equal(await page.locator(".node.root-cause").count(), 1);
  await button(ways(page).last(), "Try it here").click();
  await assertBox(page, "Deployment web", /removed/);
});

browserTest("mending or deleting a dead API frees the Namespace", async ({ page, open }) => {
  for (const index of [0, 1]) {
    await open({ view: "delete", workloads: 1, objects: stuck("dead-api-namespace.yaml") });
    await assertBox(page, "APIService v1beta1.metrics.k8s.io", /root cause/);
    await button(ways(page).nth(index), "Try it here").click();
    await assertBox(page, "Namespace empty", /removed/);
  }
});

browserTest("what a way out copies, the command box runs", async ({ page, open }) => {
  await open({ view: "delete", objects: stuck("finalizers-namespace.yaml", "finalizers-contents.yaml") });
  await button(ways(page).first(), "Copy").click();
  await button(page, "Copied").waitFor();
  const commands = await clipboardText(page);
  assert.equal(commands.split("\n").length, 2);
  await run(page, commands);
  await assertBox(page, "Namespace pay", /removed/);
});

browserTest("trying to wait plays on", async ({ page, open }) => {
  const command = "kubectl delete deployment web --cascade=foreground";
  await open({ view: "delete", objects: sample("shop-list.yaml"), command, step: 1 });
  await assertShows(ways(page).first(), "Wait");
  await button(ways(page).first(), "Try it here").click();
  await assertBox(page, "Deployment web", /removed/);
});

browserTest("the end of a long chain can be opened", async ({ page, open }) => {
  const link = (index) => {
    const ownerReferences = [{ apiVersion: "v1", kind: "ConfigMap", name: `c${index - 1}`, blockOwnerDeletion: true }];
    const metadata = {
      name: `c${index}`,
      ...(index > 0 && { ownerReferences }),
      ...(index === 10 && { finalizers: ["a.b/c"] }),
    };
    return JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata });
  };
  const objects = Array.from({ length: 11 }, (_, index) => link(index)).join("\n---\n");
  await open({ view: "delete", objects, command: "kubectl delete cm c0 --cascade=foreground" });
  await inspector(page).getByText("2 more objects").click();
  await button(inspector(page), "ConfigMap c9").click();
  await assertShows(inspector(page).getByRole("heading", { level: 2 }), "ConfigMap c9");
});
