import { UserError } from "../model/errors";
import type { ChangePlan } from "../plan/change-plan";
import { hasStarted, isMoving } from "../plan/job-states";
import { planChange } from "../plan/plan";
import type { PlanRequest } from "../plan/request";
import { withLookups } from "../plan/settings";
import { refusalLines } from "../plan/words";
import { launch } from "./launch";
import type { Operation } from "./operation";
import { TrackedJob } from "./tracked-job";

// What a create and an update both do once they have found their jobs: settle, plan, send, wait.

function jobsOf(operation: Operation): TrackedJob[] {
  return (["forward", "reverse"] as const)
    .filter((way) => operation.journal.jobs[way])
    .map((way) => new TrackedJob(operation, way));
}

/** Waits for what an earlier run may have set going, so that the plan is made for where the jobs then stand. */
export async function settle(operation: Operation): Promise<void> {
  const { command } = operation;
  for (const job of jobsOf(operation)) {
    const { state, paid } = job.live;
    if (state === "not-started")
      await job.shows((live) => live.state !== state || live.paid !== paid, command.unlistedMs);
    await job.until("finish its last change", (live) => live.state !== "prechecking" && live.state !== "changing");
    const mayBeBought = job.live.paid || job.live.state === "precheck-passed";
    if (mayBeBought && !job.live.instanceId)
      await job.shows((live) => live.instanceId !== undefined, command.unlistedMs);
  }
}

/** Plans again, for the jobs as they are now. Throws if the plan is refused. */
export async function planAgain(
  { dts, spec, journal, clock }: Operation,
  known: Partial<PlanRequest>,
): Promise<ChangePlan> {
  const live = await withLookups(dts, journal.jobs, [known.stored ?? spec, spec]);
  const plan = planChange({ ...known, declared: spec, live, now: clock.now() });
  if (plan.refusals.length > 0) throw new UserError(refusalLines(plan.refusals).join("\n"));
  return plan;
}

/** A create or an update changes a job in no other way. */
export async function sendSteps(operation: Operation, { steps }: ChangePlan): Promise<void> {
  const { journal } = operation;
  journal.record({ planned: steps });
  for (const step of steps) {
    const send = step.kind === "launch" ? launch : step.send;
    if (!send) throw new Error("a replacement reached an update");
    journal.record({ sent: step });
    await send(new TrackedJob(operation, step.way));
    journal.record({ done: step });
  }
}

/** Sends a plan's steps, then waits until the jobs run. `wasLoading` says that an earlier run gave them data to load. */
export async function apply(operation: Operation, plan: ChangePlan, wasLoading: boolean): Promise<void> {
  const { journal, spec } = operation;
  for (const job of jobsOf(operation)) {
    if (["ended", "locked", "unknown"].includes(job.live.state)) job.requireHeadway();
  }
  await sendSteps(operation, plan);
  if (spec.twoWay && !hasStarted(journal.jobs.reverse))
    operation.log("The reverse job is made once the forward job is resumed and has caught up.");
  for (const job of jobsOf(operation)) {
    const sent = journal.steps("sent", job.way);
    const kinds = sent.map(({ kind }) => kind);
    const staysPaused = kinds.includes("pause") || (job.live.state === "paused" && !kinds.includes("resume"));
    if (staysPaused || !hasStarted(job.live)) continue;
    if ((wasLoading || sent.some(({ loads }) => loads)) && spec.waitUntil !== "started") await job.catchUp();
    await job.until("run", isMoving);
  }
}
