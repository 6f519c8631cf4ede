// createLink: a link's parameters by name, as the Share button writes them.
import { checkedFields, count, flag, oneOf, text, texts, yamlOrJson } from "./arguments.js";
import { orFailure, withEngine } from "./engine.js";
import { PARAMETERS } from "./link-parameters.js";

/** @typedef {import("./arguments.js").Rule} Rule */

/** @type {(...rules: Rule[]) => Rule} */
const either = (...rules) => ({
  wanted: rules.map(({ wanted }) => wanted).join(" or "),
  fits: (value) => rules.some(({ fits }) => fits(value)),
});

/** @type {Record<string, Rule>} */
const RULES = { switch: flag, text, texts: either(text, texts), yamlOrJson, count, countOrText: either(count, text) };

/** @type {Record<string, Rule>} */
const FIELDS = {
  ...Object.fromEntries(
    PARAMETERS.map(({ name, takes }) => [name, typeof takes === "string" ? RULES[takes] : oneOf(...takes.oneOf)]),
  ),
  site: text,
  commands: texts,
  fieldManager: text,
  brokenImages: RULES.texts,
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
