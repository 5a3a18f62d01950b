import { readReverse } from "../alicloud/job-reads";
import type { Job } from "./job";
import { configure, launch } from "./launch";
import { hasObjects, hasStarted } from "./readings";
import type { Run } from "./run";
import { ensureAccounts, ensureAddresses } from "./steps/connection";
import { ensureName, ensureObjects, ensureReserve } from "./steps/definition";
import { ensureInstance } from "./steps/instance";
import { ensureAlerts, ensureRateLimits, ensureTuning } from "./steps/operations";
import { ensurePaused, ensureRunning, isCaughtUp } from "./steps/run-state";

/** With `state` left out, a pause that we did not make is respected. */
function endsPaused({ operation, previous }: Run, job: Job): boolean {
  const { state } = operation.spec;
  return state === "paused" || (state === undefined && previous?.state !== "paused" && job.live.phase === "paused");
}

async function catchUp(job: Job): Promise<void> {
  await job.until("catch up", isCaughtUp);
}

/** Brings one started job to its declared settings. Each step reads what is there and acts only on a difference. */
async function converge(run: Run, job: Job, paused: boolean): Promise<void> {
  await ensureReserve(job);
  await ensureObjects(job);
  // A failed job is resumed only now, since the changes above may be its cure.
  if (!paused || (job.stirred && job.live.phase !== "paused")) await ensureRunning(job);
  await ensureRateLimits(job, run.interrupted.unfinished);
  await ensureTuning(job);
  await ensureAlerts(job);
}

/**
 * Creates, updates and resumes alike: takes a resource's jobs from wherever they stand to what it declares.
 * So a run that is cut short anywhere is finished by the next.
 */
export async function reconcile(run: Run, found: Job): Promise<void> {
  const { operation } = run;
  const { spec } = operation;
  const forward = await launch(run, found);
  const foundReverse = spec.twoWay ? await readReverse(operation.dts, forward.live) : undefined;
  let reverse = foundReverse && hasStarted(foundReverse) ? run.track("reverse", foundReverse) : undefined;

  const started = reverse ? [forward, reverse] : [forward];
  const paused = new Set(started.filter((job) => endsPaused(run, job)));
  for (const job of started) {
    if (["ended", "locked", "unknown"].includes(job.live.phase)) job.requireHeadway();
  }
  await ensureAccounts(run, started);
  for (const job of started) {
    await ensureName(job, run.mark);
    if (job.live.phase === "paused" && !paused.has(job)) await ensureRunning(job);
  }
  await ensureAddresses(run, started);
  await converge(run, forward, paused.has(forward));

  if (spec.twoWay) {
    // The way back loads nothing, so whatever it covers must have arrived first.
    if (!reverse || (!hasObjects(reverse.live, reverse.desired.objects) && reverse.live.phase !== "paused"))
      await catchUp(forward);
    if (!reverse) {
      const unstarted = foundReverse
        ? run.track("reverse", foundReverse)
        : await configure(run, "reverse", { instanceId: forward.live.instanceId });
      reverse = await launch(run, unstarted);
      if (spec.state === "paused") paused.add(reverse);
    }
    await converge(run, await launch(run, reverse), paused.has(reverse));
  }
  await ensureInstance(forward, run.previous);

  for (const job of Object.values(run.jobs)) {
    const loads = (job.loading || run.interrupted.loading) && job.live.phase !== "paused";
    if (loads && spec.waitUntil !== "started") await catchUp(job);
    await (paused.has(job) ? ensurePaused(job) : ensureRunning(job));
  }
}
