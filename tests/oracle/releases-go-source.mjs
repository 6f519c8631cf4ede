// Reads the API types and the feature gates out of a checkout of kubernetes/kubernetes, in the words of builtin.txt.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/**
 * @typedef {{ comment: string, type: string, body?: string }} Declaration
 * @typedef {{ group: string, imports: Map<string, string>, declarations: Map<string, Declaration> }} Package
 * @typedef {{ name: string, words: string[], gates: string[] }} Field
 * @typedef {{ isAtomic: boolean, fields: Field[] }} Struct
 */

/** @type {Record<string, string>} */
const SCALARS = {
  string: "string",
  bool: "boolean",
  int32: "int32",
  int64: "int64",
  float64: "number",
  "[]byte": "bytes",
  "api.resource.Quantity": "quantity",
  "util.intstr.IntOrString": "intorstring",
  "pkg.types.UID": "string",
  "pkg.types.NodeName": "string",
  "pkg.runtime.RawExtension": "any",
  "meta.v1.Time": "time",
  "meta.v1.MicroTime": "microtime",
  "meta.v1.FieldsV1": "any",
};

/** @type {(comment: string, name: string) => string[]} The values of a marker such as `+listType=map`. */
const markers = (comment, name) =>
  [...comment.matchAll(new RegExp(`// \\+${name}=(.*)`, "g"))].map((found) => String(found[1]).trim());

/** @type {(path: string) => string} `k8s.io/api/core/v1` is `core.v1`. */
const packageName = (path) => path.split("/").slice(-2).join(".");

/** @type {(folder: string) => Package} */
function readPackage(folder) {
  const files = readdirSync(folder).filter((name) =>
    /^(register|group_version|types(?!.*(swagger|test)).*)\.go$/.test(name),
  );
  const text = files.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
  const imports = new Map();
  for (const [, alias, path = ""] of text.matchAll(/^\t(?:(\w+) )?"(k8s\.io\/.*)"$/gm)) {
    imports.set(alias ?? path.split("/").pop(), packageName(path));
  }
  const declarations = new Map();
  for (const found of text.matchAll(/((?:^(?:\/\/.*)?\n)*)^type (\w+) (\S+)(?: \{\n([^]*?)^\})?/gm)) {
    declarations.set(found[2], { comment: found[1], type: found[3], body: found[4] });
  }
  return { group: /GroupName = "(.*)"/.exec(text)?.[1] ?? "", imports, declarations };
}

/** The packages of a release's API. */
export class Source {
  /** @type {Map<string, Package>} */
  #packages = new Map();

  /** @param {string} checkout */
  constructor(checkout) {
    const staging = join(checkout, "staging/src/k8s.io");
    const folders = readdirSync(join(staging, "api"), { recursive: true, encoding: "utf8" })
      .filter((folder) => /^\w+\/v\d\w*$/.test(folder))
      .map((folder) => `api/${folder}`);
    folders.push("apimachinery/pkg/apis/meta/v1", "apiextensions-apiserver/pkg/apis/apiextensions/v1");
    for (const folder of folders.sort()) this.#packages.set(packageName(folder), readPackage(join(staging, folder)));
  }

  /** The kinds that are stored, in their stable versions: a release serves no other by default. */
  kinds() {
    const stable = [...this.#packages].filter(([home]) => /\.v\d+$/.test(home));
    return stable.flatMap(([home, { group, declarations }]) =>
      [...declarations]
        .filter(([, { comment }]) => /\+genclient\n/.test(comment) && !/\+genclient:(no|only)Verbs/.test(comment))
        .map(([name, { comment, body }]) => ({
          name,
          apiVersion: [group, home.split(".")[1]].filter(Boolean).join("/"),
          struct: `${home}.${name}`,
          isNamespaced: !comment.includes("+genclient:nonNamespaced"),
          hasStatus: Boolean(body?.includes('json:"status')),
        })),
    );
  }

  /** @type {(id: string) => Struct | undefined} Takes `core.v1.PodSpec`. */
  struct(id) {
    const { home, declaration } = this.#find(id);
    if (declaration?.body === undefined) return undefined;
    const members = declaration.body.matchAll(/((?:^(?:\t\/\/.*)?\n)*)^\t(?:\w+ +)?([^\s/]+) +`(.*)`/gm);
    const fields = [...members].flatMap(([, comment = "", type = "", tags = ""]) => {
      const tag = (/** @type {string} */ name) => new RegExp(`${name}:"([^"]*)"`).exec(tags)?.[1]?.split(",") ?? [];
      const [name, ...options] = tag("json");
      if (name === "-") return [];
      if (!name) return this.struct(this.#qualified(home, type))?.fields ?? [];
      const [listType] = markers(comment, "listType");
      const words = [
        this.#typeOf(home, type),
        type.startsWith("*") && "*",
        options.includes("omitempty") && "?",
        options.includes("omitzero") && "0",
        ...tag("patchStrategy"),
        ...tag("patchMergeKey").map((key) => `key=${key}`),
        ...markers(comment, "(?:map|struct)Type"),
        listType === "set" && "granular",
        listType === "map" && `identity=${markers(comment, "listMapKey")}`,
      ].filter((word) => typeof word === "string");
      return { name, words, gates: markers(comment, "featureGate").flatMap((list) => list.split(",")) };
    });
    return { isAtomic: markers(declaration.comment, "structType").includes("atomic"), fields };
  }

  /** @param {string} id */
  #find(id) {
    const home = id.slice(0, id.lastIndexOf("."));
    return { home, declaration: this.#packages.get(home)?.declarations.get(id.slice(home.length + 1)) };
  }

  /** @type {(home: string, type: string) => string} */
  #qualified(home, type) {
    const [alias = "", name] = type.split(".");
    return name ? `${this.#packages.get(home)?.imports.get(alias)}.${name}` : `${home}.${type}`;
  }

  /** @type {(home: string, type: string) => string} */
  #typeOf(home, type) {
    const scalar = SCALARS[type] ?? SCALARS[this.#qualified(home, type)];
    if (scalar) return scalar;
    const [, wrapper, inner = ""] = /^(\*|\[\]|map\[.*?\])(.*)/.exec(type) ?? [];
    if (wrapper) return wrapper.replace("*", "").replace(/map.*/, "{}") + this.#typeOf(home, inner);
    const id = this.#qualified(home, type);
    const found = this.#find(id);
    if (!found.declaration) throw new Error(`${home} uses ${type}, which is not declared in the API's packages`);
    if (!found.declaration.type.startsWith("struct")) return this.#typeOf(found.home, found.declaration.type);
    // A struct with no JSON fields reads and writes itself.
    return /json:"[^-]/.test(found.declaration.body ?? "") ? id : "any";
  }
}

/**
 * Whether each gate is on by default in a release. The newest checkout tells that of the earlier releases too.
 * @param {string} checkout
 * @returns {(gate: string, version: string) => boolean}
 */
export function readGates(checkout) {
  const text = readFileSync(join(checkout, "pkg/features/kube_features.go"), "utf8");
  return (gate, version) => {
    const history = new RegExp(`^\\t(?:\\w+\\.)?${gate}: \\{\\n((?:\\t\\t.*\\n)+)`, "m").exec(text)?.[1];
    if (!history) throw new Error(`${checkout} has no feature gate ${gate}`);
    const stages = [...history.matchAll(/\{Version: version.MustParse\("1\.(\d+)"\), Default: (\w+)/g)];
    return stages.findLast(([, minor]) => Number(minor) <= Number(version.slice(2)))?.[2] === "true";
  };
}
