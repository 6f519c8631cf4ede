// No Secret's value leaves the `kubedry` command unless it is asked for.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { assertEnds, lesson, workplace } from "./terminal.js";

const base64 = (text) => Buffer.from(text).toString("base64");
const secret = (name, rest) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\n${rest}`;

/** How a value may be built around its mark: short, long, or in need of escapes. */
const SHAPES = [(mark) => mark, (mark) => `Pw-${mark}-${"x".repeat(50)}`, (mark) => `a<b&${mark}/c`];

/** A value for each place, with a mark that follows from the seed. */
function planted(seed) {
  const marks = new Map();
  const value = (place) => {
    const hash = createHash("sha256").update(`${seed} ${place}`).digest();
    const mark = `zq${hash.toString("hex", 0, 2)}`;
    const text = SHAPES[(hash[2] + seed) % SHAPES.length](mark);
    marks.set(place, [mark, base64(text)]);
    return text;
  };
  return { marks, value };
}

function filesWith(value) {
  const copy = (place) => JSON.stringify({ apiVersion: "v1", kind: "Secret", stringData: { gone: value(place) } });
  const stored = `  uid: u1
  resourceVersion: "1"
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '${copy("last-applied")}'
data: {old: ${base64(value("stored"))}, kept: ${base64(value("kept"))}}
`;
  return {
    "live.yaml": [
      secret("db", stored),
      secret("plain", `stringData: {a: "${value("manifest")}"}\n`),
      lesson("web.yaml"),
    ].join("---\n"),
    "new.yaml": secret("db", `data: {old: ${base64(value("data"))}}\nstringData:\n  added: ${value("stringData")}\n`),
    "lines.yaml": secret("lines", `stringData:\n  file: |\n    user: ${value("line 1")}\n    ${value("line 2")}\n`),
    "typo.yaml": secret("db", `imutable: true\nstringData: {a: "${value("typo")}"}\n`),
    "not-base64.yaml": secret("db", `data:\n  a: "${value("not base64")}!"\n`),
    "retyped.yaml": secret("db", `type: example.com/other\nstringData: {a: "${value("refused")}"}\n`),
    "misplaced.yaml": secret("db", `stringData:\npassword: ${value("misplaced")}\n`),
    "tagged.yaml": secret("db", `stringData:\n  a: !${value("tag").replace(/[<&]/g, "")} b\n`),
    "broken.yaml": secret("db", `stringData:\n  a: ${value("unreadable")}: [\n`),
    "patch.yaml": `stringData: {a: "${value("patch file")}"}\n`,
    "value.txt": `${value("file")}\n`,
    "values.env": `A=${value("env file")}\n`,
  };
}

function commandsWith(value) {
  const manifests = ["new", "lines", "typo", "not-base64", "retyped", "misplaced", "tagged", "broken"];
  const verbs = ["apply", "apply --server-side", "apply --dry-run=client", "diff", "replace", "create"];
  const patch = (place) => `'{"stringData":{"a":"${value(place)}"}}'`;
  return [
    ...verbs.flatMap((verb) => manifests.map((name) => `${verb} -f ${name}.yaml`)),
    `patch secret db --type json -p '[{"op":"test","path":"/data/kept","value":"${base64(value("test"))}"}]'`,
    `patch secret db --type json -p '[{"op":"add","path":"/data/a","value":"${value("operation")}!"}]'`,
    `patch secret db -p ${patch("patch")}`,
    `patch secret plain --record -p ${patch("recorded")}`,
    `patch secret absent -p ${patch("never sent")}`,
    `patch secret db -p '{"stringData":{"a":"${value("bad patch")}"'`,
    "patch secret db --patch-file patch.yaml",
    `create secret generic a --from-literal='a=${value("literal")}' --from-file=value.txt`,
    `create secret generic db --from-literal a='${value("taken name")}'`,
    "create secret generic b --from-env-file=values.env",
    `create secret docker-registry c --docker-username=me --docker-password='${value("registry")}'`,
    "label secret db a=b",
    "annotate secret plain a=b",
    "set env deployment/web --from=secret/plain",
    "get secrets",
    "describe secret db",
    "wait --for=create secret/db",
    "scale deployment web --replicas=2",
    "rollout restart deployment web",
    "create namespace a",
    "delete secret db",
    "replace --force -f new.yaml",
  ];
}

/** With what a link in it holds. */
function everythingIn({ stdout, stderr }) {
  const packed = stdout.match(/(?<=#v=1&z=)[\w-]+/)?.[0];
  return stdout + stderr + (packed ? inflateSync(Buffer.from(packed, "base64url")) : "");
}

for (const seed of [1, 2, 3]) {
  test(`no planted value is printed, by any verb and in any form (seed ${seed})`, (t) => {
    const { marks, value } = planted(seed);
    const { shell, folder } = workplace(t, filesWith(value));
    const lines = commandsWith(value).map((command) => `kubectl ${command}`);
    const script = [
      ...lines,
      `PASSWORD='${value("variable")}'`,
      'kubectl create secret generic d --from-literal="a=$PASSWORD"',
      `kubectl apply -f - <<'EOF'\n${secret("e", `stringData:\n  a: ${value("here-document")}\n`)}EOF`,
      `echo '${value("pipe")}' | kubectl create secret generic f --from-file=a=/dev/stdin`,
      `false && kubectl create secret generic g --from-literal='a=${value("skipped")}'`,
    ];
    writeFileSync(join(folder, "all.sh"), `${script.join("\n")}\n`);

    const leaks = (line) => {
      const printed = everythingIn(shell(line, { GITHUB_ACTIONS: "true" }));
      assert.ok(printed, line);
      const found = [...marks].filter(([, forms]) => forms.some((form) => printed.includes(form)));
      return found.map(([place]) => place);
    };
    const alone = lines.filter((_, index) => index % 3 === seed % 3).map((line) => line.replace("kubectl", "kubedry"));
    const runs = ["kubedry run all.sh --verbose", "kubedry run all.sh --json", "kubedry label secret db a=b --link"];
    for (const line of [...runs, ...alone]) assert.deepEqual(leaks(`${line} --objects live.yaml`), [], line);
    for (const name of ["broken", "tagged", "not-base64"]) {
      assert.deepEqual(leaks(`kubedry get secrets --objects ${name}.yaml`), [], name);
    }
    // The search does find them where they are.
    assert.ok(leaks("kubedry run all.sh --json --show-secrets --objects live.yaml").length > marks.size * 0.8);
  });
}

test("a diff says which keys were added, changed and removed", (t) => {
  const { shell } = workplace(t, {
    "old.yaml": secret("db", "data: {changed: YQ==, kept: YQ==, removed: YQ==}\n"),
    "new.yaml": secret("db", "data: {added: YQ==, changed: Yg==, kept: YQ==}\n"),
  });
  const { stdout } = shell("kubedry apply -f new.yaml --objects old.yaml");
  assert.deepEqual(stdout.match(/^[-+] +\w+/gm).sort(), ["+  added", "+  changed", "-  changed", "-  removed"]);
  assertEnds(shell("kubedry apply -f new.yaml --objects old.yaml --show-secrets"), 0, /^\+ {2}changed: Yg==$/m);
  assertEnds(shell("kubedry get secret db -o yaml --objects old.yaml"), 0, /kept: YQ==/);
});

test("a fix that would show a value says what to edit", (t) => {
  const { shell } = workplace(t, { "db.yaml": secret("db", "imutable: true\nstringData: {a: b}\n") });
  assertEnds(shell("kubedry apply --server-side -f db.yaml"), 1, /db\.yaml:5: error: .*`immutable`.*by hand/);
});

test("a value that is an ordinary word or number leaves other output whole", (t) => {
  const values = secret("db", 'stringData: {a: "1", b: web, c: default, d: replicas}\n');
  const { shell } = workplace(t, { "web.yaml": lesson("web.yaml"), "db.yaml": values });
  const line = "kubedry scale deployment web --replicas=2 --objects web.yaml";
  assert.equal(shell(`${line} --objects db.yaml`).stdout, shell(`${line} --objects db.yaml --show-secrets`).stdout);
});
