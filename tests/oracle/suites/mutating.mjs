// One request under MutatingAdmissionPolicies, as a dry run. The control plane needs the feature's gate and API, and
// has to be new: once its last policy with ConfigMaps as parameters is deleted, it never sees new ones again.
import { setTimeout as sleep } from "node:timers/promises";
import { canonical } from "../lib.mjs";
import { defineGizmos } from "./applies.mjs";
import { CONTENT_TYPES, must } from "./fixtures.mjs";

/** @typedef {Record<string, any>} Json */
/** @typedef {ReturnType<typeof import("../lib.mjs").connect>} Cluster */

/** The server reads its policies again a second after one has changed, and then has them in another order. */
const REFRESH_MS = 2500;
const ROUNDS = 8;

/** @type {(cluster: Cluster, object: Json) => Promise<string>} */
const collectionOf = async ({ locate }, object) => (await locate(object)).path(object.metadata.namespace);

/** @type {(cluster: Cluster, object: Json, query?: string) => ReturnType<Cluster["http"]>} */
const create = async (cluster, object, query = "") =>
  cluster.http("POST", `${await collectionOf(cluster, object)}?fieldManager=test${query}`, object);

/** @type {(cluster: Cluster, c: Json) => Promise<Json>} */
async function ask(cluster, { object, patch }) {
  const path = `${await collectionOf(cluster, object)}/${object.metadata.name}?fieldManager=test&dryRun=All`;
  const reply = patch
    ? cluster.http("PATCH", path, patch, CONTENT_TYPES.merge)
    : create(cluster, object, "&dryRun=All");
  try {
    const { code, body } = await reply;
    return code < 300 ? { result: body } : { code, reason: body.reason, error: body.message };
  } catch (error) {
    if (/** @type {Json} */ (error).code !== "ECONNRESET") throw error;
    return { crashes: true };
  }
}

/** Without the uid, the times and the generated name, which differ each time. */
const essence = (/** @type {Json} */ answer) =>
  canonical(answer).replace(/"(uid|\w*[tT]ime\w*)":"[^"]*"|web-\w{5}/g, "");

/** @type {(cluster: Cluster, cases: Json[]) => Promise<(Json | undefined)[]>} */
export async function mutating(cluster, cases) {
  await defineGizmos(cluster);
  const created = [];
  /** @type {Json[]} */
  const refusals = [];
  for (const c of cases) {
    for (const object of c.objects) await must(create(cluster, object));
    /** @type {Json} */
    const refused = {};
    for (const policy of c.policies) {
      const { code, body } = await create(cluster, policy);
      if (code < 300) created.push(`${await collectionOf(cluster, policy)}/${policy.metadata.name}`);
      else refused[`${policy.kind} ${policy.metadata.name}`] = body.message;
    }
    refusals.push(refused);
  }
  /** @type {Json[][]} */
  const answers = cases.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    await cluster.http("PATCH", created[0], { metadata: { labels: { round: `${round}` } } }, CONTENT_TYPES.merge);
    await sleep(REFRESH_MS);
    for (const [i, c] of cases.entries()) {
      if (round === 0 || c.policies.length > 2) answers[i].push(await ask(cluster, c));
    }
  }
  for (const path of created) await cluster.http("DELETE", path);
  return cases.map((c, i) =>
    new Set(answers[i].map(essence)).size === 1 ? { ...c, refused: refusals[i], ...answers[i][0] } : undefined,
  );
}
