import { sides } from "../model/endpoints";
import { argumentsIn, specIn } from "../model/inputs";
import { differingKeys, isObject, own, valueAt } from "../model/json";
import { rebuildFields } from "../model/rebuilds";
import { isTwoWay } from "../model/tokens";
import { fillUnknown, hasUnknown, UNKNOWN } from "../model/unknown";
import { REBUILD_ADVICE, refused, type ChangePlan } from "./change-plan";
import { generationOf, planChange } from "./plan";
import type { PlanRequest } from "./request";

// Plans from raw inputs, as a preview has them: some values may be unknown.

/** Inputs that steer the provider or the policy pack, and that DTS never sees. */
const local = new Set([
  "accept",
  "waivers",
  "timeouts",
  "waitUntil",
  "skipPrecheck",
  ...sides.flatMap((side) => [`${side}.facts`, `${side}.id`]),
]);

/** What a refresh writes in `condition` when the job can never run again. */
export const ENDED = "ended outside Pulumi";

export function changedFields(olds: object, news: object): string[] {
  return differingKeys(argumentsIn(olds), argumentsIn(news)).flatMap((field) => {
    const [before, after] = [own(olds, field), own(news, field)];
    const nested = ["source", "destination", "reverse"].includes(field) && isObject(before) && isObject(after);
    return nested ? differingKeys(before, after).map((key) => `${field}.${key}`) : [field];
  });
}

/** Whether the step from one set of inputs to another needs no call to DTS. */
export function isLocalChange(olds: object, news: object): boolean {
  const namesAccount = !("account" in olds) && Object.keys(own(news, "account") ?? {}).join() === "id";
  const isLocal = (field: string): boolean =>
    local.has(field) || (field === "adoptJobId" && !(field in news)) || (field === "account" && namesAccount);
  const sameResource = ["owner", "__provider"].every((key) => own(olds, key) === own(news, key));
  return sameResource && !("condition" in olds) && changedFields(olds, news).every(isLocal);
}

/** The changed fields whose values a preview cannot know. A plan takes them to be as stored. */
export function unknownFields(olds: object, news: object): string[] {
  return changedFields(olds, news).filter((field) => !local.has(field) && hasUnknown(valueAt(news, field.split("."))));
}

/** Undefined if the inputs are malformed, or too little of them is known. `olds` is empty for a new resource. */
export function planInputs(
  olds: object,
  news: object,
  known: Omit<PlanRequest, "stored" | "declared">,
  twoWay = isTwoWay(news),
): ChangePlan | undefined {
  const stored = specIn(olds, isTwoWay(olds) ?? twoWay);
  if (stored && own(news, "generation") === UNKNOWN)
    return refused({ field: "generation", reason: "it must be known at preview." });

  // An id is unknown when its database is being replaced. If we waited for the id, Pulumi would buy the new database
  // before we could refuse.
  const isRebuild = known.forced === true || generationOf(news) > generationOf(olds);
  const isFixed = stored && !isRebuild && (known.live?.forward?.paid ?? true);
  const unknown = (isFixed ? rebuildFields(stored) : []).filter((field) => hasUnknown(valueAt(news, field.split("."))));
  const reason = `its new value is not known yet, as when a database is replaced, and DTS cannot change it on a job that has started. ${REBUILD_ADVICE}`;
  if (unknown.length > 0) return refused(...unknown.map((field) => ({ field, reason })));

  // An unknown id of a rebuild or a new job stays as it is, since it is most likely another database's.
  const asGiven = !stored || isRebuild || !hasUnknown(news) ? specIn(news, twoWay) : undefined;
  const declared = asGiven ?? specIn(fillUnknown(news, olds) as object, twoWay);
  return declared && planChange({ ended: own(olds, "condition") === ENDED, ...known, stored, declared });
}
