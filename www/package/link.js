// createLink: a link's parameters by name, as the Share button writes them.
import { checkedFields, count, flag, oneOf, text, texts, yamlOrJson } from "./arguments.js";
import { orFailure, withEngine } from "./engine.js";

/** @typedef {import("./arguments.js").Rule} Rule */

/** @type {(...rules: Rule[]) => Rule} */
const either = (...rules) => ({
  wanted: rules.map(({ wanted }) => wanted).join(" or "),
  fits: (value) => rules.some(({ fits }) => fits(value)),
});

/** @type {(rule: Rule, names: string) => Record<string, Rule>} */
const each = (rule, names) => Object.fromEntries(names.split(" ").map((name) => [name, rule]));

/** @type {Record<string, Rule>} */
const FIELDS = {
  view: oneOf("patch", "create", "writers", "delete", "lessons"),
  example: text,
  type: oneOf("strategic", "merge", "json", "apply", "update"),
  mode: oneOf("server", "local", "rfc"),
  subresource: oneOf("status", "scale", "resize", "ephemeralcontainers"),
  output: oneOf("yaml", "json"),
  ...each(yamlOrJson, "schema document patch original modified objects a b source"),
  step: count,
  ...each(flag, "embed readonly lock retry guards force client workloads"),
  theme: oneOf("light", "dark"),
  missing: oneOf("present", "gone"),
  object: either(count, text),
  ...each(text, "site title note manager fieldManager kind target show select panel"),
  ...each(either(text, texts), "broken brokenImages down flag cut unfold command"),
  commands: texts,
};

/** The names that the rest of the API has for a link's parameters. */
const PARAMETER = new Map([
  ["commands", "command"],
  ["fieldManager", "manager"],
  ["brokenImages", "broken"],
]);

/** @type {typeof import("./index.js").createLink} */
export const createLink = (request) =>
  orFailure(() => {
    const { site = "", ...fields } = checkedFields("request", request, /** @type {never} */ (FIELDS));
    const params = Object.entries(fields).flatMap(([name, values]) =>
      [values]
        .flat()
        .filter((value) => value !== false)
        .map((value) => [PARAMETER.get(name) ?? name, value === true ? "1" : String(value)]),
    );
    const fragment = withEngine((engine) => engine.buildLink(params));
    return { ok: true, link: `${site.split("#")[0]}#${fragment}` };
  });
