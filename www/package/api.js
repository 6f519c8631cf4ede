// The functions of the JavaScript API: check the arguments, then call the wasm.
import {
  checked,
  checkedFields,
  flag,
  notingUnknown,
  oneOf,
  release,
  required,
  text,
  yamlOrJson,
} from "./arguments.js";
import { orFailure, utf8, withEngine } from "./engine.js";

export { Cluster } from "./cluster.js";
export { createLink } from "./link.js";

/** @typedef {typeof import("./index.js")} Api */

const PATCH_FIELDS = {
  document: required(yamlOrJson),
  patch: required(yamlOrJson),
  type: oneOf("strategic", "merge", "json", "apply"),
  fieldManager: text,
  force: flag,
  mode: oneOf("server", "local", "rfc"),
  subresource: oneOf("status", "scale", "resize", "ephemeralcontainers"),
  output: oneOf("yaml", "json"),
  schema: yamlOrJson,
  kubernetes: release,
};

/** A `Fix` is spread into a request as it is, so its other fields draw no note. */
const FIX_FIELDS = ["label", "command"];

const OWNERS_FIELDS = { document: required(yamlOrJson), schema: yamlOrJson };

const CREATE_FIELDS = {
  original: required(yamlOrJson),
  modified: required(yamlOrJson),
  type: required(oneOf("strategic", "merge", "json")),
  optimisticLock: flag,
  guards: flag,
  schema: yamlOrJson,
};

/** @param {string | undefined} source */
const optional = (source) => (source === undefined ? undefined : utf8(source));

/** @type {Api["parse"]} */
export const parse = (source) =>
  orFailure(() => withEngine((engine) => engine.parse(utf8(checked("text", source, required(yamlOrJson))))));

/** @type {Api["applyPatch"]} */
export const applyPatch = (request) =>
  orFailure(() => {
    const fields = checkedFields("request", request, PATCH_FIELDS);
    const texts = { document: "", patch: "", schema: undefined };
    const answer = withEngine((engine) =>
      engine.applyPatch({ ...fields, ...texts }, utf8(fields.document), utf8(fields.patch), optional(fields.schema)),
    );
    return notingUnknown(answer, request, Object.keys(PATCH_FIELDS), FIX_FIELDS);
  });

/** @type {Api["createPatch"]} */
export const createPatch = (request) =>
  orFailure(() => {
    const fields = checkedFields("request", request, CREATE_FIELDS);
    const answer = withEngine((engine) =>
      engine.createPatch({ ...fields, original: "", modified: "" }, utf8(fields.original), utf8(fields.modified)),
    );
    return notingUnknown(answer, request, Object.keys(CREATE_FIELDS));
  });

/** @type {Api["fieldOwners"]} */
export const fieldOwners = (request) =>
  orFailure(() => {
    const { document, schema } = checkedFields("request", request, OWNERS_FIELDS);
    return withEngine((engine) => engine.fieldOwners({ document: "", schema }, utf8(document)));
  });
