// The Delete view, as a new user would go about it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertBox, box, boxPlaces, button, inspector, region, run, tab } from "./delete-view.js";
import {
  assertAccessible,
  assertFitsWidth,
  assertShows,
  browserTest,
  clipboardText,
  eventually,
  sample,
  setText,
} from "./harness.js";

const SHOP = sample("shop-list.yaml");

const POLICIES = {
  Background: { first: "Removes Deployment web at once", replicaSet: /removed/, pod: /removed/, tally: "7 removed" },
  Foreground: { first: "held by foregroundDeletion", replicaSet: /removed/, pod: /removed/, tally: "7 removed" },
  Orphan: { first: "held by orphan", replicaSet: /orphaned/, pod: /live/, tally: "1 removed" },
};

for (const [policy, { first, replicaSet, pod, tally }] of Object.entries(POLICIES)) {
  browserTest(`deletes a pasted Deployment with ${policy}, and steps through it`, async ({ page, open }) => {
    await open({ view: "delete" });
    await setText(page, "Objects", SHOP);
    await page.getByRole("checkbox", { name: "Workload controllers" }).uncheck();
    await box(page, "Deployment web").click();
    const before = await boxPlaces(page);
    await button(page, `Delete with ${policy}`).click();
    await assertShows(
      region(page, "Result"),
      `kubectl delete deployment web -n shop --cascade=${policy.toLowerCase()}`,
    );
    await assertShows(region(page, "Result"), tally);
    await assertBox(page, "Deployment web", /removed/);
    await assertBox(page, "ReplicaSet web-59d5b84977", replicaSet);
    await assertBox(page, "Pod web-59d5b84977-888rz", pod);
    await assertBox(page, "Pod db-0", /live/);

    await button(page, "First step").click();
    await assertBox(page, "Deployment web", /live/);
    await button(page, "Next step").click();
    await assertShows(page.locator(".caption"), first);
    await assertBox(page, "ReplicaSet web-59d5b84977", /live/);
    assert.deepEqual(await boxPlaces(page), before);
    await button(page, "Previous step").click();
    await assertBox(page, "Deployment web", /live/);
  });
}

browserTest("opens on a stuck Deployment, with the cause on the first screen", async ({ page, open }) => {
  await open({ view: "delete" });
  await assertBox(page, "Pod web-5d9c-b", /root cause/);
  const finish = button(page, "Pretend that its clean-up is done");
  const { y, height } = await finish.boundingBox();
  assert.ok(y + height < page.viewportSize().height);
  await finish.click();
  await assertBox(page, "Deployment web", /removed/);
});

browserTest("every way out can be copied, and works when tried", async ({ page, open }) => {
  for (let index = 0; index < 4; index++) {
    await open({ view: "delete", select: "Deployment demo/web" });
    const way = page.getByRole("list", { name: "Ways out" }).getByRole("listitem").nth(index);
    await button(way, "Copy").click();
    await eventually(async () => assert.match(await clipboardText(page), /^kubectl /));
    await button(way, "Try it here").click();
    await assertBox(page, "Deployment web", /removed/);
  }
});

browserTest("compares the policies before anything is done", async ({ page, open }) => {
  await open({ view: "delete", step: 0 });
  await assertShows(page.getByRole("row", { name: /^Deployment web/ }), /removed\s+stuck\s+removed/);
  await assertShows(page.getByRole("row", { name: /^Pod web-5d9c-b/ }), /stuck\s+stuck\s+stays/);
});

browserTest("acting from an earlier step starts a new history, which can be undone", async ({ page, open }) => {
  await open({ view: "delete", step: 0 });
  await button(page, "Delete with Orphan").click();
  await assertBox(page, "ReplicaSet web-5d9c", /orphaned/);
  assert.doesNotMatch(await region(page, "Result").innerText(), /cascade=foreground/);
  await button(page, "Undo").click();
  await assertShows(region(page, "Result"), "--cascade=foreground");
});

browserTest("answers typed commands as kubectl does", async ({ page, open }) => {
  await open({ view: "delete", objects: SHOP });
  await run(page, "kubectl delete pod nope");
  await assertShows(region(page, "Result"), 'Error from server (NotFound): pods "nope" not found');
  await run(page, "kubectl get deploy -o name");
  await assertShows(region(page, "Result"), "deployment.apps/web");
  await run(page, "kubectl delete ns shop");
  await assertShows(inspector(page), "the Job controller takes it off");
});

browserTest("a REST DELETE shows its request, and orphans a Job's Pod", async ({ page, open }) => {
  await open({ view: "delete", objects: SHOP, select: "Job shop/backup-manual" });
  await page.getByText("As a REST DELETE").click();
  await assertShows(inspector(page), "DELETE /apis/batch/v1/namespaces/shop/jobs/backup-manual");
  await button(page, "Send the request").click();
  await assertBox(page, "Pod backup-manual-9kxc7", /orphaned/);
});

browserTest("a scenario is built by clicks alone, and its link shows the same", async ({ page, open }) => {
  await open({ view: "delete" });
  await page.getByRole("checkbox", { name: "Workload controllers" }).uncheck();
  await button(page, "Drop this command").click();
  await setText(page, "Objects", "");
  for (const [kind, name] of [
    ["ConfigMap", "parent"],
    ["Pod", "child"],
  ]) {
    await button(page, "Add object").click();
    await page.getByRole("combobox", { name: "Kind" }).selectOption(kind);
    await page.getByRole("textbox", { name: "Name" }).fill(name);
    await page.getByRole("combobox", { name: "Owner" }).selectOption("");
    if (kind === "Pod") await page.getByRole("checkbox", { name: /Runs on a node/ }).check();
    await assertAccessible(page);
    await button(page, "Create").click();
  }
  await box(page, "Pod child").click();
  await tab(page, "Edit");
  await button(page, "Add owner").click();
  await button(page, "Add finalizer").click();
  await page.getByRole("checkbox", { name: "blockOwnerDeletion" }).click();
  await assertShows(region(page, "Result"), "which does not block");
  await page.getByRole("checkbox", { name: "blockOwnerDeletion" }).click();
  await run(page, "kubectl delete cm parent --cascade=foreground");
  await button(page, "Pretend that its clean-up is done").click();
  await assertAccessible(page);
  await assertBox(page, "ConfigMap parent", /Terminating/);
  await button(page, "Pretend that the containers have stopped").click();
  await assertBox(page, "ConfigMap parent", /removed/);

  await button(page, "Share").click();
  await open(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await assertShows(region(page, "Result"), "2 removed");
});

browserTest("a missing owner is a ghost until it is said to be gone", async ({ page, open }) => {
  const owner = "{apiVersion: apps/v1, kind: ReplicaSet, name: rs, uid: r1}";
  await open({
    view: "delete",
    objects: `{apiVersion: v1, kind: Secret, metadata: {name: s, ownerReferences: [${owner}]}}`,
  });
  await assertBox(page, "ReplicaSet rs", /not in the paste/);
  await assertBox(page, "Secret s", /live/);
  await page.getByRole("checkbox", { name: "These are all the objects" }).check();
  await assertBox(page, "Secret s", /removed/);
});

browserTest("a broken paste names its place, and keeps the last graph", async ({ page, open }) => {
  await open({ view: "delete" });
  await setText(page, "Objects", "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  finalizers: x");
  await assertShows(page.locator(".paste-notes"), /Pod a: metadata.finalizers must be a list.*line 5/);
  assert.equal(await page.locator(".outdated .node").count(), 7);
});

browserTest("folds a large group", async ({ page, open }) => {
  const ownerReferences = [{ apiVersion: "apps/v1", kind: "ReplicaSet", name: "rs", uid: "r1" }];
  const spec = { containers: [{ name: "app", image: "nginx" }] };
  const items = Array.from({ length: 412 }, (_, i) => ({ metadata: { name: `p${i}`, ownerReferences }, spec }));
  await open({ view: "delete", objects: JSON.stringify({ apiVersion: "v1", kind: "PodList", items }) });
  await run(page, "kubectl delete rs rs");
  await assertBox(page, "412 Pods", /removed/);
  await button(page, "Previous step").click();
  await assertBox(page, "412 Pods", /1 live, 411 removed/);
});

const LARGE = `${SHOP}# ${"x".repeat(100_000)}\n`;

browserTest(
  "a large paste is worked on by the worker, and every part of the view acts on it",
  async ({ page, open }) => {
    await open({ view: "delete" });
    const worker = page.waitForEvent("worker");
    await setText(page, "Objects", LARGE);
    await worker;
    await box(page, "StatefulSet db").click();
    await assertShows(page.getByRole("row", { name: /^Pod db-0/ }), /removed\s+removed\s+stays/);
    await tab(page, "Edit");
    await button(page, "Add finalizer").click();
    await assertBox(page, "StatefulSet db", /example.com\/cleanup/);
    await run(page, "kubectl delete sts db");
    await tab(page, "Why is this still here?");
    await button(page, "Try it here").first().click();
    await assertBox(page, "Pod db-0", /removed/);
    await button(page, "First step").click();
    await assertBox(page, "Pod db-0", /live/);

    await button(page, "Add object").click();
    await button(page, "Create").click();
    await assertBox(page, "ConfigMap item-1", /live/);
    await button(page, "Export").click();
    await assertShows(page.getByRole("dialog"), "item-1");
  },
);

/** Keeps the page's requests from the worker until `release` is called. */
async function holdWorker(page) {
  const release = await page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype;
    const held = [];
    Worker.prototype.postMessage = function (message) {
      held.push(() => postMessage.call(this, message));
    };
    return () => {
      Worker.prototype.postMessage = postMessage;
      held.forEach((send) => send());
    };
  });
  return () => release.evaluate((it) => it());
}

browserTest("lines that are typed while the worker is busy all run, in order", async ({ page, open }) => {
  await open({ view: "delete", objects: LARGE });
  await assertBox(page, "Deployment web", /live/);
  const release = await holdWorker(page);
  for (const line of ["create configmap a", "delete configmap a", "delete deploy web", "delete pod nope"]) {
    await run(page, `kubectl ${line}`);
  }
  await region(page, "Graph").getByRole("progressbar").waitFor();
  await release();
  await assertShows(region(page, "Result"), /a created[^]*"a" deleted[^]*"web" deleted[^]*"nope" not found/);
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.getByRole("textbox", { name: "Command" }).inputValue(), "kubectl delete pod nope");
});

browserTest("a late answer does not reach another view's draft", async ({ page, open }) => {
  await open({ view: "delete", objects: LARGE });
  await assertBox(page, "Deployment web", /live/);
  const release = await holdWorker(page);
  await run(page, "kubectl delete deploy web");
  await page.getByRole("link", { name: "Patch", exact: true }).click();
  await release();
  await setText(page, "Document", LARGE);
  await page.getByRole("combobox", { name: "Object" }).waitFor();
  const draft = () => page.evaluate(() => JSON.parse(localStorage.getItem("kubedry.draft.patch")).params);
  await eventually(async () => assert.deepEqual((await draft()).map(([name]) => name).sort(), ["document", "patch"]));
});

browserTest("a trap in the worker is reported, and the next edit is answered", async ({ page, open }) => {
  await open({ view: "delete", objects: LARGE });
  await assertBox(page, "Deployment web", /live/);
  await page.workers()[0].evaluate(() => {
    self.queueMicrotask = () =>
      Promise.resolve().then(() => {
        throw new WebAssembly.RuntimeError("unreachable");
      });
  });
  await box(page, "Pod db-0").click();
  await assertShows(page.locator(".paste-notes"), "has restarted its engine");
  await setText(page, "Objects", `${LARGE}\n`);
  await assertShows(inspector(page), "Pod db-0");
});

browserTest("a large paste is answered where no worker may start", async ({ page, context, open }) => {
  await context.addInitScript(() => (window.Worker = undefined));
  await open({ view: "delete", objects: LARGE, command: "kubectl delete deploy web" });
  await assertBox(page, "Deployment web", /removed/);
});

browserTest("works by keyboard alone", async ({ page, open }) => {
  await open({ view: "delete", objects: SHOP });
  async function tabTo(target) {
    for (let presses = 0; !(await target.evaluate((it) => it === document.activeElement)); presses++) {
      assert.ok(presses < 80, "never reached");
      await page.keyboard.press("Tab");
    }
  }
  await tabTo(box(page, "Deployment web"));
  await page.keyboard.press("Enter");
  await tabTo(button(page, "Delete with Foreground"));
  await page.keyboard.press("Enter");
  await assertBox(page, "Deployment web", /removed/);
  assert.ok(await inspector(page).evaluate((pane) => pane.contains(document.activeElement)));
  await page.keyboard.press("ArrowLeft");
  await assertBox(page, "Deployment web", /Terminating/);
  await page.keyboard.press("ArrowRight");
  await assertBox(page, "Deployment web", /removed/);
});

browserTest("plays, and marks a step's change in the YAML", async ({ page, open }) => {
  await open({ view: "delete", panel: "yaml", step: 1 });
  await assertShows(inspector(page).locator(".diff"), /\+\s+- foregroundDeletion/);
  await button(page, "Play").click();
  await assertShows(region(page, "Graph"), "Step 3 of");
  await button(page, "Pause").click();
  await button(region(page, "Result"), /Deletes Pod web-5d9c-b/).click();
  await assertShows(inspector(page), "Pod web-5d9c-b");
});

browserTest("zooms, pans and fits", async ({ page, open }) => {
  await open({ view: "delete", objects: SHOP });
  const measure = () => box(page, "StatefulSet db").boundingBox();
  const start = await measure();
  for (let i = 0; i < 3; i++) await button(page, "Zoom in").click();
  await eventually(async () => assert.ok((await measure()).width > 2 * start.width));
  const [zoomed, { x, y }] = [await measure(), await page.locator(".window").boundingBox()];
  await page.mouse.move(x + 100, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 160, y + 100, { steps: 3 });
  await page.mouse.up();
  assert.ok((await measure()).x > zoomed.x + 30);
  await button(page, "Fit").click();
  const overflow = (it) => it.scrollWidth - it.clientWidth + it.scrollHeight - it.clientHeight;
  await eventually(async () => assert.equal(await page.locator(".window").evaluate(overflow), 0));
});

browserTest("exports a script, an SVG and Mermaid", async ({ page, open }) => {
  await open({ view: "delete" });
  await button(page, "Export").click();
  const dialog = page.getByRole("dialog");
  await assertShows(dialog, /kubectl delete deployment.apps web -n "\$run"-demo --cascade=foreground/);
  await dialog.getByRole("radio", { name: "Mermaid" }).check();
  await assertShows(dialog, "n0 == blocks ==> n1");
  await dialog.getByRole("radio", { name: "SVG" }).check();
  const [download] = await Promise.all([page.waitForEvent("download"), button(dialog, "Download").click()]);
  const boxes = (text) => new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll(".node").length;
  assert.equal(await page.evaluate(boxes, readFileSync(await download.path(), "utf8")), 7);
});

for (const options of [{ colorScheme: "light" }, { colorScheme: "dark", width: 390 }]) {
  browserTest(`is accessible and fits: ${JSON.stringify(options)}`, options, async ({ page, open }) => {
    for (const params of [{}, { step: 0 }, { panel: "edit" }, { panel: "yaml", step: 2 }, { embed: 1, readonly: 1 }]) {
      await open({ view: "delete", ...params });
      await assertAccessible(page);
      await assertFitsWidth(page);
    }
  });
}
