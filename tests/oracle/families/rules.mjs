// One rule of the API server a case, for rules that random edits seldom reach. For `record.mjs server`.
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../lib.mjs";
import { SCHEMA_CASES } from "./rules-custom.mjs";
import { EXPRESSION_CASES } from "./rules-expressions.mjs";
import { KIND_CASES } from "./rules-kinds.mjs";
import { POD_CASES } from "./rules-pod.mjs";

const RULES = [...POD_CASES, ...KIND_CASES, ...SCHEMA_CASES, ...EXPRESSION_CASES];

/** Installs the definitions that the cases need. `manifest` stays in the recording, to check creation by. */
export async function rules(dir) {
  for (const definition of new Set(RULES.flatMap(({ schema }) => schema ?? []))) {
    await connect(dir).http("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", definition);
  }
  await sleep(3_000);
  return (index) => ({ ...RULES[index % RULES.length], manifest: RULES[index % RULES.length].object });
}
