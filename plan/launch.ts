import { withEffects, type ChangePlan, type Risk } from "./change-plan";
import { linksExistingTables, noWrites } from "./rebuild/link";
import type { PlanRequest } from "./request";
import { planSettings } from "./settings";

/** The plan for a job that is new, or has not started. */
export function planLaunch(request: PlanRequest, risks: Risk[] = []): ChangePlan {
  const { stored, declared, isSuccessor, now } = request;
  const plan = planSettings(request);
  if (declared.checkpoint && Date.parse(declared.checkpoint) > now) {
    const reason = "it is in the future, so the job would skip every change until then.";
    plan.refusals.unshift({ field: "checkpoint", reason });
  }
  const wasAsked = isSuccessor ?? (stored !== undefined && linksExistingTables(stored));
  const writes = linksExistingTables(declared) && !wasAsked ? [noWrites("existingTables")] : [];
  return withEffects(plan, [...risks, ...writes]);
}
