import { differingKeys } from "../../model/json";
import type { ChangePlan } from "../../plan/change-plan";
import { changedFields, isLocalChange, planInputs, unknownFields } from "../../plan/inputs";
import { actionsOf, cautionsOf, refusalLines } from "../../plan/words";
import { listText } from "../../policies/collections";
import { isOwnJob, resourceTypes, type Resource } from "../../policies/resource";
import type { Step } from "../plans/plan";

/** The most serious first. */
const effects = ["delete", "rebuild", "refused", "abandon", "pause", "resume", "in-place", "create", "none"] as const;

/** What a plan does to a job. */
export interface JobChange {
  resource: Resource;
  effect: (typeof effects)[number];
  /** As a sentence. */
  detail: string;
  /** A sentence for each removal, risk to data, and thing that cannot be undone. */
  cautions?: string[];
}

type Outcome = Omit<JobChange, "resource">;

/** Whether replication stops permanently, or starts again with an initial load. */
export function isDestructive({ effect }: JobChange): boolean {
  return effect === "delete" || effect === "rebuild";
}

/** The change with its cautions, for a format that has no place of its own for them. */
export function fullDetail({ detail, cautions = [] }: JobChange): string {
  return [detail, ...cautions.map((caution) => `Caution: ${caution}`)].join(" ");
}

export function needsAttention(change: JobChange): boolean {
  return isDestructive(change) || (change.cautions ?? []).length > 0;
}

const rank = ({ effect }: Pick<JobChange, "effect">): number => effects.indexOf(effect);

const HIDDEN: Outcome = { effect: "in-place", detail: "A value that the plan does not show changes." };

function officialUpdate(before: Resource["props"], after: Resource["props"]): Outcome {
  const fields = differingKeys(before, after);
  if (fields.length === 0) return HIDDEN;
  const changed = `Changes ${listText(fields, 6)}.`;
  if (!fields.includes("status")) return { effect: "in-place", detail: changed };
  return after.status === "Suspending"
    ? { effect: "pause", detail: `Replication stops until it is resumed, which DTS allows for 7 days. ${changed}` }
    : { effect: "resume", detail: `Replication goes on from where it stopped. ${changed}` };
}

function rebuild(causes: readonly string[]): Outcome {
  const cause = causes.length > 0 ? ` Caused by ${listText(causes)}.` : "";
  return { effect: "rebuild", detail: `The job is deleted, and a new one starts from its initial load.${cause}` };
}

/** The provider's own plan, without the live job: a saved preview does not have that. */
function planOf({ type, props }: Resource, before: Resource["props"], forced = false): ChangePlan | undefined {
  return isOwnJob({ type })
    ? planInputs(before, props, { forced, now: Date.now() }, type === resourceTypes.twoWaySync)
    : undefined;
}

function inWords(effect: Outcome["effect"], plan: ChangePlan, more: string[] = []): Outcome {
  const actions = [...actionsOf(plan), ...more].join("; ");
  return { effect, detail: `${actions.charAt(0).toUpperCase()}${actions.slice(1)}.`, cautions: cautionsOf(plan) };
}

function update(resource: Resource, before: Resource["props"]): Outcome {
  const plan = planOf(resource, before);
  if (!plan) return officialUpdate(before, resource.props);
  if (plan.refusals.length > 0) return { effect: "refused", detail: refusalLines(plan.refusals).join(" ") };
  const fields = changedFields(before, resource.props);
  if (fields.length > 0 && isLocalChange(before, resource.props))
    return { effect: "none", detail: `Changes ${listText(fields, 6)}. DTS is not called.` };

  const unknown = unknownFields(before, resource.props);
  const more = unknown.length > 0 ? [`may change ${listText(unknown)}, which the preview cannot know`] : [];
  if (plan.steps.length + more.length === 0) {
    const detail = `Changes ${listText(fields, 6)} in the program. The plan shows no change to the job.`;
    return fields.length > 0 ? { effect: "in-place", detail } : HIDDEN;
  }
  const sends = (wanted: string): boolean => plan.steps.some(({ kind }) => kind === wanted);
  return inWords(
    sends("delete")
      ? "rebuild"
      : sends("pause") && fields.includes("state")
        ? "pause"
        : sends("resume")
          ? "resume"
          : "in-place",
    plan,
    more,
  );
}

function ofJob(step: Step): Outcome {
  switch (step.action) {
    case "create": {
      const plan = planOf(step.resource, {});
      return plan ? inWords("create", plan) : { effect: "create", detail: "A new job." };
    }
    case "update":
      return update(step.resource, step.before);
    case "replace": {
      const { resource, causes } = step;
      const plan = resource.before && planOf(resource, resource.before, true);
      return plan?.steps.length
        ? inWords("rebuild", plan, [`caused by ${listText(causes) || "--replace"}`])
        : rebuild(causes);
    }
    case "delete":
      return {
        effect: "delete",
        detail: "Replication stops permanently. Another job would start from its initial load.",
      };
    case "abandon":
      return {
        effect: "abandon",
        detail: "The job is removed from the state, but it keeps running and is still billed.",
      };
  }
}

function outcomeOf(step: Step): Outcome | undefined {
  const { type } = step.resource;
  if (isOwnJob({ type }) || type === resourceTypes.officialJob) return ofJob(step);
  const isInstance = type === resourceTypes.officialSyncInstance || type === resourceTypes.officialInstance;
  if (!isInstance || (step.action !== "delete" && step.action !== "replace")) return undefined;
  const effect = step.action === "delete" ? "delete" : "rebuild";
  return { effect, detail: "This DTS instance is released, which ends any job on it." };
}

export function changesOf(steps: readonly Step[]): JobChange[] {
  return steps
    .flatMap((step) => {
      const outcome = outcomeOf(step);
      return outcome ? [{ resource: step.resource, ...outcome }] : [];
    })
    .sort(
      (a, b) =>
        Number(needsAttention(b)) - Number(needsAttention(a)) ||
        rank(a) - rank(b) ||
        (a.resource.address < b.resource.address ? -1 : 1),
    );
}
