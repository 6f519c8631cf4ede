// The files that the `kubedry` command reads and writes.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertEnds, configMap, lesson, workplace } from "./terminal.js";

const WEB = lesson("web.yaml");

/** The ConfigMaps that kubectl's lines name, each by its one letter. */
const names = ({ stdout }) => stdout.match(/(?<=^configmap\/)\w\b/gm)?.join("");

test("an oversized file is named", (t) => {
  const { shell, folder } = workplace(t, { "huge.yaml": "" });
  truncateSync(join(folder, "huge.yaml"), 33 * 2 ** 20);
  assertEnds(shell("kubedry get pods --objects huge.yaml"), 2, /huge\.yaml: .*32 MB/);
});

test("files, folders, globs and pipes are read as people save them", (t) => {
  const windows = (name) => `\ufeff${configMap(name).replaceAll("\n", "\r\n")}`;
  const { shell } = workplace(t, {
    "all/a.yaml": Buffer.from(windows("a"), "utf16le"),
    "all/b.yml": Buffer.from(windows("b"), "utf16le").swap16(),
    "all/c.yaml": windows("c"),
    "all/d.yaml": `---\n${configMap("d")}---\n`,
    "all/deeper/e.json": '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "e"}}',
    "all/README.md": "# Not a manifest",
  });
  const cases = {
    "kubedry get configmaps -o name --objects all": "abcde",
    "kubedry get configmaps -o name --objects 'all/*.yaml'": "acd",
    "kubedry apply -f all/": "abcd",
    "kubedry apply -R -f all": "abcde",
    "kubedry apply -f 'all/*.yaml'": "acd",
    "kubedry apply -f 'https://example.org/c?v=1' --file 'https://example.org/c?v=1=all/c.yaml'": "c",
    "cat all/a.yaml | kubedry create -f -": "a",
    "cat all/a.yaml | kubedry delete configmap a -o name --objects -": "a",
  };
  for (const [line, wanted] of Object.entries(cases)) assert.equal(names(shell(line)), wanted, line);
});

test("a fence or a prompt in a file is refused, and hides no other file", (t) => {
  const { shell } = workplace(t, {
    "all/a.yaml": configMap("a"),
    "all/b.yaml": `\`\`\`yaml\n${configMap("b")}\`\`\`\n`,
    "all/c.yaml": configMap("c"),
    "prompt.yaml": `$ kubectl get configmap d -o yaml\n${configMap("d")}`,
  });
  const applied = shell("kubedry apply -f all");
  assertEnds(applied, 2, /all\/b\.yaml:1: .*fence/);
  assert.equal(names(applied), "ac");
  assertEnds(shell("kubedry get configmaps --objects all"), 2, /all\/b\.yaml:1: .*fence/);
  assertEnds(shell("kubedry apply -f prompt.yaml"), 2, /prompt\.yaml:1: /);
  assert.equal(names(shell("kubedry get configmaps -o name --objects - < prompt.yaml")), "d");
});

test("loops of links end, and a link to a file is read", (t) => {
  const { shell, folder } = workplace(t, { "all/deeper/a.yaml": configMap("a"), "b.yaml": configMap("b") });
  for (const [name, target] of Object.entries({ up: "..", again: "..", self: ".", "b.yaml": "../../b.yaml" })) {
    symlinkSync(target, join(folder, "all/deeper", name));
  }
  assert.equal(names(shell("kubedry apply -R -f all")), "ab");
  const listed = shell("kubedry get configmaps -o name --objects all");
  assert.equal(names(listed), "ab");
  assert.match(listed.stderr, /all\/deeper\/up: note: It is a link/);
});

test("a folder's files that hold no objects are skipped and named", (t) => {
  const others = {
    "all/Chart.yaml": "apiVersion: v2\nname: web\n",
    "all/values.yaml": "kind: Deployment\nreplicas: 2\n",
    "all/kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n",
  };
  const { shell } = workplace(t, { ...others, "all/a.yaml": configMap("a") });
  const listed = shell("kubedry get configmaps -o name --objects all");
  assert.deepEqual([listed.status, names(listed)], [0, "a"]);
  for (const name of Object.keys(others)) assert.ok(listed.stderr.includes(`${name}: note:`), name);
  assertEnds(shell("kubedry get pods --objects all/Chart.yaml"), 2, /Chart\.yaml:1: .*no `kind`/);
});

test("--save and --json carry the cluster to the next command", (t) => {
  const { shell, folder } = workplace(t, { "web.yaml": WEB });
  shell("kubedry apply -f web.yaml --save state.yaml");
  shell("kubedry create secret generic db --from-literal=a=b --objects state.yaml --save state.yaml");
  assert.equal(statSync(join(folder, "state.yaml")).mode & 0o777, 0o600);
  assertEnds(shell("kubedry apply -f web.yaml --objects state.yaml --fail-on warning"), 0, /web unchanged/);
  assert.equal(shell("kubedry get secret db -o 'jsonpath={.data.a}' --objects state.yaml").stdout, "Yg==");
  assertEnds(shell("kubedry apply -f web.yaml --json | kubedry get deploy web --objects -"), 0, /web +1\/1/);
});

test("a save that fails leaves the old file whole", (t) => {
  const { shell, folder } = workplace(t, { "web.yaml": WEB, "saved/state.yaml": "old" });
  const line = "trap '' XFSZ; ulimit -f 1; kubedry apply -f web.yaml --save saved/state.yaml";
  assertEnds(shell(line), 2, /state\.yaml: It was not saved/);
  assert.deepEqual(readdirSync(join(folder, "saved")), ["state.yaml"]);
  assert.equal(readFileSync(join(folder, "saved/state.yaml"), "utf8"), "old");
});

test("manifests among the objects count as applied earlier", (t) => {
  const upgraded = WEB.replace(/ {6}- name: proxy\n.*\n/, "").replace("1.27", "1.28");
  const { shell } = workplace(t, { "old.yaml": WEB, "new.yaml": upgraded });
  for (const flags of ["", "-n shop", "--server-side", "--server-side --field-manager ci"]) {
    const { ok, steps, objects } = JSON.parse(
      shell(`kubedry apply -f new.yaml ${flags} --objects old.yaml --json`).stdout,
    );
    const images = objects
      .filter(({ kind }) => kind === "Deployment")
      .flatMap(({ spec }) => spec.template.spec.containers.map(({ image }) => image));
    assert.deepEqual([ok, steps[0].warnings, images], [true, [], ["nginx:1.28"]], flags);
  }
  assertEnds(shell("kubedry apply -f old.yaml --objects old.yaml"), 0, /web unchanged/);
});
