import { markOf, swapsEnds } from "../model/identity";
import { hasMark } from "../model/mark";
import { planAdoption } from "./adoption";
import { REBUILD_ADVICE, refused, withEffects, type ChangePlan, type Refusal } from "./change-plan";
import { requireConsent } from "./consent";
import { hasStarted } from "./job-states";
import { correctionRisks } from "./rebuild/destination";
import { planRebuild } from "./rebuild/rebuild";
import { EVERY_PART, type PlanRequest, type UpdateRequest } from "./request";
import { planSettings } from "./settings";

export function generationOf(inputs: { generation?: unknown }): number {
  return typeof inputs.generation === "number" ? inputs.generation : 0;
}

/** What rules out any change in place. */
function obstacleTo({ stored, declared, live, ended }: UpdateRequest): Refusal | undefined {
  if (generationOf(declared) < generationOf(stored))
    return { field: "generation", reason: `it can only rise, and is ${generationOf(stored)} now.` };
  if (ended) {
    const reason = `the job was stopped or deleted outside Pulumi, and DTS cannot start it again. ${REBUILD_ADVICE} Or remove the resource.`;
    return { field: "generation", reason };
  }
  if (stored.twoWay !== declared.twoWay) {
    const why = stored.twoWay
      ? "the reverse job would keep running, and nothing would manage it"
      : "its instance is for one direction";
    return {
      field: "generation",
      reason: `a job cannot change between SyncJob and TwoWaySync in place: ${why}. ${REBUILD_ADVICE}`,
    };
  }
  if (declared.adoptJobId && declared.adoptJobId !== stored.adoptJobId && declared.adoptJobId !== live?.forward?.id)
    return {
      field: "adoptJobId",
      reason: "this resource already has a job. Use a separate resource to adopt the other job.",
    };
  if (swapsEnds(stored, declared) && (live?.forward?.paid ?? true)) {
    const advice = declared.twoWay
      ? "A failover needs no change here: both directions are running already. To rebuild the link from the other side, raise `generation`."
      : REBUILD_ADVICE;
    return { field: "source", reason: `the two ends cannot be swapped. ${advice}` };
  }
  return undefined;
}

function planUpdate(request: UpdateRequest): ChangePlan {
  if (request.forced || generationOf(request.declared) > generationOf(request.stored)) return planRebuild(request);
  const obstacle = obstacleTo(request);
  if (obstacle) return refused(obstacle);
  const isCorrection = request.live && !hasStarted(request.live.forward);
  return withEffects(planSettings(request), isCorrection ? [...correctionRisks(request)] : []);
}

function planCreation(request: PlanRequest): ChangePlan {
  const { declared, live } = request;
  // A run that was killed left this job and no state, so any of its settings may be missing.
  if (hasMark(live?.forward, markOf(declared))) return planSettings({ ...request, unsettled: [EVERY_PART] });
  return declared.adoptJobId ? planAdoption(request, declared.adoptJobId) : planSettings(request);
}

/** The one plan behind the preview, the pull request comment and `up`. It makes no call. */
export function planChange(request: PlanRequest): ChangePlan {
  const { stored } = request;
  return requireConsent(stored ? planUpdate({ ...request, stored }) : planCreation(request), request);
}
