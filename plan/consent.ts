import { failsBack } from "../model/identity";
import { groupBy, listText } from "../model/lists";
import { shortHash } from "../model/mark";
import { effectsIn, type ChangePlan, type Effect, type Refusal, type Risk } from "./change-plan";
import type { PlanRequest } from "./request";

export function isRisk(effect: Effect): effect is Risk {
  return "reason" in effect;
}

/**
 * The entry of `accept` that allows a risk. Its code depends on the stored `accept`, so once an `up` has stored an
 * entry, that entry allows nothing more. It also depends on the owner, so it holds for one resource in one stack.
 * In a failback "destination" is the other database, so the code differs there.
 */
export function consentTo(
  { kind, object, basis }: { kind: string; object: string; basis?: string },
  { stored, declared }: PlanRequest,
): string {
  const spent = (stored?.accept ?? []).toSorted();
  const tiedTo = [declared.owner, stored?.generation ?? 0, spent, kind, object, basis];
  return `${kind} ${object} ${shortHash(stored && failsBack(stored, declared) ? [...tiedTo, "swapped"] : tiedTo)}`;
}

/** The plan with a refusal for each risk that `accept` does not allow. */
export function requireConsent(plan: ChangePlan, request: PlanRequest): ChangePlan {
  const given = new Set(request.declared.accept);
  const risks = effectsIn(plan.steps).filter(isRisk);
  const open = risks.filter((risk) => !given.has(consentTo(risk, request)));
  // `up --replace` is planned once without the stored inputs and once with them, and each plan may need its own entry.
  const where = given.size > 0 ? "add to this resource, beside the entries that it has" : "add to this resource";
  const refusals = [...groupBy(open, ({ field, reason }) => field + reason).values()].map((group): Refusal => {
    const [{ field, reason }] = group;
    const names = field.endsWith("objects") ? `${listText(group.map(({ object }) => object))}: ` : "";
    const entries = group.map((risk) => JSON.stringify(consentTo(risk, request))).join(", ");
    return { field, reason: `${names}${reason} To go ahead as it is, ${where}: accept: [${entries}]` };
  });
  return { ...plan, refusals: [...plan.refusals, ...refusals] };
}
