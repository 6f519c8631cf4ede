import { createLink, init } from "kubedry";
import assert from "node:assert/strict";
import { embedded, hostPage, resultIn } from "./embed-host.js";
import {
  assertAccessible,
  assertFitsWidth,
  assertShows,
  browserTest,
  eventually,
  setText,
  site,
  textbox,
  textOf,
} from "./harness.js";

await init();

const example = (attributes = "", value = "blue") => `
  <kube-dry type="merge" ${attributes}>
    <pre>
      size: 1
      note: "&lt;b&gt;"
    </pre>
    <pre>colour: ${value}</pre>
  </kube-dry>`;

/** A browser test whose page is a host of `body`. `frame` is its first embed. */
function embedTest(name, body, ...rest) {
  const check = rest.pop();
  browserTest(name, rest[0], async (tools) => {
    await tools.page.goto(await tools.host({ "index.html": hostPage(body) }));
    const element = tools.page.locator("kube-dry").first();
    await check({ ...tools, element, frame: await embedded(element) });
  });
}

const paramsOf = (frame) => new URLSearchParams(new URL(frame.url()).hash.slice(1));
const heightOf = async (element) => (await element.boundingBox()).height;

const assertTheme = (frame, theme) =>
  eventually(async () => assert.equal(await frame.evaluate(() => getComputedStyle(document.body).colorScheme), theme));

embedTest(
  "an embed takes its example from its text, and the reader can edit it",
  example(),
  async ({ element, frame }) => {
    await assertShows(resultIn(frame), "colour: blue");
    assert.equal(await textOf(frame, "Document"), 'size: 1\nnote: "<b>"\n');
    assert.equal(await element.locator("pre").first().isVisible(), false);
    await assertAccessible(frame);

    await setText(frame, "Patch", "colour: green");
    await assertShows(resultIn(frame), "colour: green");
    await frame.getByRole("button", { name: "Reset" }).click();
    await assertShows(resultIn(frame), "colour: blue");
  },
);

embedTest("Open in the playground carries the reader's edits", example(), async ({ context, frame }) => {
  await setText(frame, "Patch", "colour: green");
  await assertShows(resultIn(frame), "colour: green");
  const link = frame.getByRole("link", { name: "Open in the playground" });
  const [tab] = await Promise.all([context.waitForEvent("page"), link.click()]);
  await assertShows(resultIn(tab), "colour: green");
  await tab.getByRole("button", { name: "Share" }).waitFor();
});

embedTest(
  "blocks may be named, and a highlighter's additions are left out",
  `<kube-dry type="merge">
    <pre data-name="patch">b: 2</pre>
    <div class="linenos"><pre>1\n2</pre></div>
    <pre><button>Copy</button><code><span><span style="user-select: none">1</span>a:<br></span><span>  c: 3<br></span></code></pre>
  </kube-dry>`,
  ({ frame }) =>
    assert.deepEqual(
      ["document", "patch"].map((name) => paramsOf(frame).get(name)),
      ["a:\n  c: 3\n", "b: 2\n"],
    ),
);

embedTest(
  "bare text is cut at its last ---",
  '<kube-dry type="merge">\n  a: 1\n  ---\n  b: 2\n</kube-dry>',
  ({ frame }) => assertShows(resultIn(frame), /a: 1.*b: 2/s),
);

embedTest(
  "a deletion's commands may have comments, prompts and several lines",
  `<kube-dry view="delete">
    <pre>{apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.com/backup]}}</pre>
    <pre>
      # It won't go.
      $ kubectl delete \\
        configmap held
      kubectl patch configmap held -p 'metadata:
        finalizers: null'
    </pre>
  </kube-dry>`,
  async ({ frame }) => {
    const commands = [
      "kubectl delete \\\n  configmap held",
      "kubectl patch configmap held -p 'metadata:\n  finalizers: null'",
    ];
    assert.deepEqual(paramsOf(frame).getAll("command"), commands);
    await assertShows(frame.getByRole("region", { name: "Graph" }), "held");
  },
);

const { link } = createLink({
  site: "https://elsewhere.example/",
  type: "merge",
  document: "a: 1",
  patch: "from: link",
});

embedTest(
  "a link gives the example but not the site, and readonly locks it",
  `<kube-dry link="${link}" readonly></kube-dry>`,
  async ({ frame }) => {
    await assertShows(resultIn(frame), "from: link");
    await textbox(frame, "Patch").click();
    await frame.page().keyboard.type("typed");
    assert.equal(await textOf(frame, "Patch"), "from: link");
  },
);

embedTest(
  "an embed is as tall as its content, and fits a phone",
  example(),
  { width: 390 },
  async ({ element, frame }) => {
    const assertFits = async () => {
      const overflow = await frame.evaluate(() => document.documentElement.scrollHeight - window.innerHeight);
      assert.equal(overflow, 0);
    };
    await assertShows(resultIn(frame), "colour: blue");
    await eventually(assertFits);
    await assertFitsWidth(frame);
    const short = await heightOf(element);

    await setText(frame, "Patch", [..."abcdefgh"].map((key) => `${key}: 1`).join("\n"));
    await eventually(async () => assert.ok((await heightOf(element)) > short));
    await eventually(assertFits);
    await setText(frame, "Patch", "colour: blue");
    await eventually(async () => assert.ok((await heightOf(element)) <= short));
  },
);

embedTest(
  "an embed follows its host's theme without losing edits, unless it names one",
  example(),
  { colorScheme: "dark" },
  async ({ page, element, frame }) => {
    await assertTheme(frame, "light");
    await setText(frame, "Patch", "colour: green");
    await page.evaluate(() => document.body.classList.add("night"));
    await assertTheme(frame, "dark");
    await element.evaluate((element) => element.setAttribute("theme", "light"));
    await assertTheme(frame, "light");
    await assertShows(resultIn(frame), "colour: green");
  },
);

embedTest("messages from any other window are ignored", example() + example(), async ({ page, element, frame }) => {
  const sibling = await embedded(page.locator("kube-dry").last());
  await assertShows(resultIn(frame), "colour: blue");
  /** Resolves once the message has been through the listeners that were there first. */
  const sendToSelf = (message) =>
    new Promise((resolve) => {
      window.addEventListener("message", ({ data }) => data.forged && resolve());
      window.postMessage({ ...message, forged: true }, "*");
    });

  await frame.evaluate(sendToSelf, { type: "kubedry:theme", theme: "dark" });
  assert.equal(await frame.evaluate(() => getComputedStyle(document.body).colorScheme), "light");
  await page.evaluate(sendToSelf, { type: "kubedry:height", height: 5000 });
  assert.ok((await heightOf(element)) < 1000);

  await assertShows(resultIn(sibling), "colour: blue");
  await eventually(async () => {
    await sibling.evaluate(() => window.parent.postMessage({ type: "kubedry:height", height: 5000 }, "*"));
    assert.equal(await heightOf(page.locator("kube-dry").last()), 5000);
  });
  assert.ok((await heightOf(element)) < 1000);
});

embedTest(
  "Reset returns from another view, with the reader's edits",
  '<kube-dry view="create"><pre>a: 1</pre><pre>a: 2</pre></kube-dry>',
  async ({ frame }) => {
    await setText(frame, "Edited copy", "a: 3");
    await assertShows(resultIn(frame), "3");
    await frame.getByRole("button", { name: "Open in the Patch view" }).last().click();
    await textbox(frame, "Patch").waitFor();
    await frame.getByRole("button", { name: "Reset" }).click();
    assert.equal(await textOf(frame, "Edited copy"), "a: 3");
  },
);

embedTest(
  "a bare attribute is a switch that is on",
  '<kube-dry view="writers" lock retry="false"></kube-dry>',
  ({ frame }) => assertShows(resultIn(frame), "409"),
);

embedTest(
  "a mistyped example is named, and brings no gallery",
  '<kube-dry example="merge-pach"></kube-dry>',
  async ({ element, frame }) => {
    await assertShows(frame.getByRole("main"), "merge-pach");
    await eventually(async () => assert.ok((await heightOf(element)) < 150));
  },
);

embedTest(
  "a small example takes about 400 pixels, and its editors line up at 688",
  `<kube-dry style="width: 688px">
    <pre>
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, resourceVersion: "7"}
      data: {mode: prod}
    </pre>
    <pre>data: {mode: test}</pre>
  </kube-dry>`,
  async ({ element, frame }) => {
    await assertShows(resultIn(frame), "200 OK");
    await eventually(async () => assert.ok((await heightOf(element)) <= 420, `${await heightOf(element)} px`));
    assert.doesNotMatch(await resultIn(frame).innerText(), /Not checked|Assumed|new resourceVersion/);
    const [left, right] = await Promise.all(["Document", "Patch"].map((name) => textbox(frame, name).boundingBox()));
    assert.equal(left.y, right.y);
  },
);

embedTest(
  "a lesson can be the element's text",
  `<kube-dry lesson><pre>
    title: 合并补丁
    text: 列表会被整个替换。
    inputs: {type: merge, document: "a: [1]", patch: "a: [2]"}
  </pre></kube-dry>`,
  async ({ frame }) => {
    await assertShows(frame.getByRole("region", { name: "Lesson" }), /合并补丁[^]*列表会被整个替换/);
    assert.equal(await textOf(frame, "Patch"), "a: [2]");
  },
);

browserTest("an embed loads only when the reader comes near", async ({ page, host }) => {
  await page.goto(
    await host({ "index.html": hostPage(`${example()}<div style="height: 5000px"></div>${example("", "far")}`) }),
  );
  const [near, far] = await page.locator("kube-dry").all();
  await embedded(near);
  assert.equal(await far.locator("iframe").count(), 0);
  await assertShows(resultIn(await embedded(far)), "colour: far");
});

browserTest("ten embeds fetch each wasm file once", { height: 4000 }, async ({ page, host, t }) => {
  const requests = [];
  const record = ({ url }) => requests.push(url);
  site.server.on("request", record);
  t.after(() => site.server.off("request", record));

  const lesson = '<kube-dry example="foreground-deletion"></kube-dry>';
  await page.goto(await host({ "index.html": hostPage((example() + lesson).repeat(5)) }));
  for (const element of await page.locator("kube-dry").all()) {
    const answer = (await embedded(element)).getByRole("main");
    await assertShows(answer, /colour: blue|ReplicaSet/);
  }
  const fetched = requests.filter((url) => url.endsWith(".wasm"));
  assert.ok(fetched.length > 0);
  assert.deepEqual(fetched, [...new Set(fetched)]);
});

browserTest("an embed leaves focus, scrolling, history and drafts alone", async ({ page, open, host }) => {
  await open();
  await setText(page, "Patch", "my: draft");
  const stored = (target) => target.evaluate(() => JSON.stringify({ ...localStorage }));
  await eventually(async () => assert.match(await stored(page), /draft/));
  const drafts = await stored(page);

  await page.goto(await host({ "index.html": hostPage(`<input aria-label="Search" autofocus>${example()}`) }));
  const hostState = () => page.evaluate(() => [history.length, location.href, window.scrollY]);
  const before = await hostState();
  const element = page.locator("kube-dry");
  const frame = await embedded(element);
  await assertShows(resultIn(frame), "colour: blue");
  assert.equal(await page.evaluate(() => document.activeElement.localName), "input");

  await setText(frame, "Patch", "colour: green");
  await assertShows(resultIn(frame), "colour: green");
  await element.evaluate((element) => element.setAttribute("readonly", ""));
  await assertShows(resultIn(await embedded(element)), "colour: blue");
  assert.deepEqual(await hostState(), before);
  await open();
  assert.equal(await stored(page), drafts);
});

browserTest("an embed works where storage is denied", async ({ page, context, host }) => {
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "caches"]) Object.defineProperty(window, name, { get });
  });
  await page.goto(await host({ "index.html": hostPage(example()) }));
  await assertShows(resultIn(await embedded(page.locator("kube-dry"))), "colour: blue");
});

browserTest("without JavaScript the text shows", { javaScriptEnabled: false }, async ({ page, host }) => {
  await page.goto(await host({ "index.html": hostPage(example()) }));
  await assertShows(page.locator("kube-dry"), "colour: blue");
});

browserTest(
  "if the playground cannot load, the text stays",
  { expectedErrors: /404|wasm/i },
  async ({ page, context, host }) => {
    await context.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
    await page.goto(await host({ "index.html": hostPage(example()) }));
    await page.frameLocator("iframe").locator("[role=alert]").waitFor({ state: "attached" });
    assert.equal(await page.getByText("colour: blue").isVisible(), true);
  },
);

browserTest("a plain iframe works, without the page's header", async ({ page, host }) => {
  const params = new URLSearchParams({ type: "merge", document: "a: 1", patch: "in: iframe", embed: 1 });
  const iframe = `<iframe title="Example" width="800" height="600" src="${site.url}#${params}"></iframe>`;
  await page.goto(await host({ "index.html": hostPage(iframe) }));
  const frame = page.frameLocator("iframe");
  await assertShows(resultIn(frame), "in: iframe");
  assert.equal(await frame.getByRole("button", { name: "Share" }).count(), 0);
});
