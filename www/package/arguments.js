// Copies a caller's arguments into plain, flat values. The wasm sees nothing else: a cyclic value would trap it.

/** @typedef {{ wanted: string, fits: (value: unknown) => boolean, required?: boolean }} Rule */

/** An error whose own fields are those of a `Problem`. */
export class Refusal extends Error {
  /** @param {import("./index.js").Problem} problem */
  constructor(problem) {
    super(problem.message);
    Object.assign(this, problem);
  }
}

/** @type {Rule} */
export const text = { wanted: "a string", fits: (value) => typeof value === "string" };

/** @type {Rule} */
export const yamlOrJson = { ...text, wanted: "YAML or JSON in a string" };

/** @type {Rule} The engine has the list. */
export const release = { ...text, wanted: 'a release in a string, such as "1.36"' };

/** @type {Rule} */
export const texts = {
  wanted: "an array of strings",
  fits: (value) => Array.isArray(value) && value.findIndex((item) => !text.fits(item)) === -1,
};

/** @type {Rule} */
export const textsByName = {
  wanted: "an object whose values are strings",
  fits: (value) => record.fits(value) && texts.fits(Object.values(Object(value))),
};

/** @type {Rule} */
export const flag = { wanted: "true or false", fits: (value) => typeof value === "boolean" };

/** @type {Rule} */
export const count = {
  wanted: "a whole number from 0",
  fits: (value) => Number.isSafeInteger(value) && Number(value) >= 0,
};

/**
 * @param {string[]} words
 * @returns {Rule}
 */
export const oneOf = (...words) => ({
  wanted: words.map((word) => `"${word}"`).join(" or "),
  fits: (value) => words.some((word) => word === value),
});

/**
 * @param {Rule} rule
 * @returns {Rule}
 */
export const required = (rule) => ({ ...rule, required: true });

/** @type {Rule} */
const record = { wanted: "an object", fits: (value) => typeof value === "object" && !Array.isArray(value) };

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "object") return Array.isArray(value) ? "this array" : "an object";
  return String(value);
}

/**
 * @template Value
 * @param {string} input the argument's name
 * @param {Value} value
 * @param {Rule} rule
 */
export function checked(input, value, rule) {
  if (value === undefined || value === null) {
    if (rule.required) throw new Refusal({ message: `\`${input}\` is missing. It must be ${rule.wanted}.`, input });
  } else if (!rule.fits(value)) {
    throw new Refusal({ message: `\`${input}\` must be ${rule.wanted}, not ${describe(value)}.`, input });
  }
  return value;
}

/**
 * The fields that `rules` name, each read once. A null one counts as absent.
 * @template {object} Fields
 * @param {string} input the argument's name
 * @param {Fields} source
 * @param {Record<keyof Fields, Rule>} rules
 * @returns {Fields}
 */
export function checkedFields(input, source, rules) {
  checked(input, source, required(record));
  const fields = Object.entries(rules).map(([name, rule]) => [name, checked(name, Reflect.get(source, name), rule)]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined && value !== null));
}

/**
 * The answer, with a note on each field of the request that had no part in it.
 * @template {{ advice: import("./index.js").Advice[] }} Answer
 * @param {Answer} answer
 * @param {object} request
 * @param {string[]} known
 * @param {string[]} [harmless]
 */
export function notingUnknown(answer, request, known, harmless = []) {
  for (const name of Object.keys(request).filter((name) => !known.includes(name) && !harmless.includes(name))) {
    const message = `The option \`${name}\` does not exist, and was ignored. The options are \`${known.join("`, `")}\`.`;
    answer.advice.push({ rule: "unknown-option", severity: "note", message });
  }
  return answer;
}
