// The functions of the JavaScript API: check the arguments, then call the wasm.
import { checked, checkedFields, count, flag, oneOf, required, text, texts, yamlOrJson } from "./arguments.js";
import { orFailure, utf8, withEngine } from "./engine.js";

export { Cluster } from "./cluster.js";

/** @typedef {typeof import("./index.js")} Api */

const PATCH_OPTIONS = {
  type: oneOf("strategic", "merge", "json"),
  mode: oneOf("server", "local", "rfc"),
  subresource: oneOf("status"),
  output: oneOf("yaml", "json"),
  schema: yamlOrJson,
};

const PATCH_FIELDS = { document: required(yamlOrJson), patch: required(yamlOrJson), ...PATCH_OPTIONS };

const CREATE_FIELDS = {
  original: required(yamlOrJson),
  modified: required(yamlOrJson),
  type: required(PATCH_OPTIONS.type),
  optimisticLock: flag,
  guards: flag,
  schema: yamlOrJson,
};

const LINK_FIELDS = {
  site: text,
  view: oneOf("patch", "create", "writers", "delete", "lessons"),
  example: text,
  ...PATCH_OPTIONS,
  document: yamlOrJson,
  patch: yamlOrJson,
  original: yamlOrJson,
  modified: yamlOrJson,
  objects: yamlOrJson,
  commands: texts,
  step: count,
  embed: flag,
  readonly: flag,
  theme: oneOf("light", "dark"),
};

/** @type {Api["parse"]} */
export const parse = (source) =>
  orFailure(() => withEngine((engine) => engine.parse(utf8(checked("text", source, required(yamlOrJson))))));

/** @type {Api["applyPatch"]} */
export const applyPatch = (request) =>
  orFailure(() => {
    const fields = checkedFields("request", request, PATCH_FIELDS);
    return withEngine((engine) =>
      engine.applyPatch({ ...fields, document: "", patch: "" }, utf8(fields.document), utf8(fields.patch)),
    );
  });

/** @type {Api["createPatch"]} */
export const createPatch = (request) =>
  orFailure(() => {
    const fields = checkedFields("request", request, CREATE_FIELDS);
    return withEngine((engine) =>
      engine.createPatch({ ...fields, original: "", modified: "" }, utf8(fields.original), utf8(fields.modified)),
    );
  });

/** @type {Api["createLink"]} */
export const createLink = (request) =>
  orFailure(() => {
    const { site = "", commands = [], ...fields } = checkedFields("request", request, LINK_FIELDS);
    const params = [
      ...Object.entries(fields)
        .filter(([, value]) => value !== false)
        .map(([name, value]) => [name, value === true ? "1" : String(value)]),
      ...commands.map((command) => ["command", String(command)]),
    ];
    const fragment = withEngine((engine) => engine.buildLink(params));
    return { ok: true, link: `${site.split("#")[0]}#${fragment}` };
  });
