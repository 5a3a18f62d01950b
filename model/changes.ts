import { sides } from "./endpoints";
import { argumentsIn, specIn } from "./inputs";
import { differingKeys, isObject, valueAt } from "./json";
import { rebuildFields } from "./rebuilds";
import { generationOf, REBUILD_ADVICE, refusalsOf, type Refusal } from "./refusals";
import { fillUnknown, hasUnknown, UNKNOWN } from "./unknown";

export interface Effect {
  field: string;
  effect: "in-place" | "pause" | "resume" | "rebuild" | "refused" | "none";
  reason?: string;
}

/** Inputs that steer the provider or the policy pack, and that DTS never sees. */
const local = new Set([
  "waivers",
  "timeouts",
  "waitUntil",
  "skipPrecheck",
  "adoptJobId",
  ...sides.flatMap((side) => [`${side}.facts`, `${side}.id`]),
]);

/** What a refresh writes in `condition` when the job can never run again. */
export const ENDED = "ended outside Pulumi";

function changedFields(olds: object, news: object): string[] {
  return differingKeys(argumentsIn(olds), argumentsIn(news)).flatMap((field) => {
    const [before, after] = [valueAt(olds, [field]), valueAt(news, [field])];
    const nested = ["source", "destination", "reverse"].includes(field) && isObject(before) && isObject(after);
    return nested ? differingKeys(before, after).map((key) => `${field}.${key}`) : [field];
  });
}

/** Whether the step from one set of inputs to another needs no call to DTS. */
export function isLocalChange(olds: object, news: object): boolean {
  const sameOwner = valueAt(olds, ["owner"]) === valueAt(news, ["owner"]);
  return sameOwner && !("condition" in olds) && changedFields(olds, news).every((field) => local.has(field));
}

/** Why a resource cannot go from its stored inputs to new ones, as far as a preview can tell. */
export function refusalsOfChange(olds: object, news: object, twoWay: boolean): Refusal[] {
  const before = specIn(olds, twoWay);
  if (!before) return [];
  if (valueAt(news, ["generation"]) === UNKNOWN)
    return [{ field: "generation", reason: "it must be known at preview." }];

  // An id is unknown when its database is being replaced. To wait and see would buy the new database first.
  const mayChange = generationOf(news) > generationOf(before) ? [] : rebuildFields(before);
  const unknown = mayChange
    .filter((field) => hasUnknown(valueAt(news, field.split("."))))
    .map((field): Refusal => ({
      field,
      reason: `its new value is not known yet, as when a database is replaced, and DTS cannot change it on a job that has started. ${REBUILD_ADVICE}`,
      fixedBy: "purchase",
    }));
  if (unknown.length > 0) return unknown;

  const after = specIn(fillUnknown(news, olds) as object, twoWay);
  return after ? refusalsOf(before, after, valueAt(olds, ["condition"]) === ENDED) : [];
}

/** What a change of inputs does to a running job, field by field. */
export function effectsOfChange(olds: object, news: object, twoWay = !specIn(olds, false)): Effect[] {
  const refusals = refusalsOfChange(olds, news, twoWay);
  if (refusals.length > 0) return refusals.map(({ field, reason }) => ({ field, effect: "refused", reason }));
  if (generationOf(news) > generationOf(olds)) return [{ field: "generation", effect: "rebuild" }];
  return changedFields(olds, news).map((field) => {
    if (field !== "state") return { field, effect: local.has(field) ? "none" : "in-place" };
    return { field, effect: valueAt(news, ["state"]) === "paused" ? "pause" : "resume" };
  });
}
