import { ifRejected, ifUncertain } from "../alicloud/errors";
import { configureJob } from "../alicloud/job-writes";
import { explainPrecheck, readPrecheck, skipPrecheckItems, type PrecheckFailure } from "../alicloud/precheck";
import { directionOf } from "../model/direction";
import { UserError } from "../model/errors";
import { jobName } from "../plan/settings/name";
import { draftsOf, searchMarked } from "./find-jobs";
import { buyFirst, buyForJob } from "./purchase";
import type { TrackedJob } from "./tracked-job";

/** How long to look for what a call may have made, before taking it to have made nothing. */
const LISTING_MS = 15_000;

/** Writes a job's definition: on its job or instance, or with neither as a new job that is not paid for. */
async function configure(job: TrackedJob, on: { id?: string; instanceId?: string }): Promise<void> {
  const { dts, spec, journal } = job.operation;
  const jobId = await configureJob(dts, directionOf(spec, job.way), jobName(spec, job.way), on, spec.resourceGroupId);
  if (job.way === "forward") journal.record({ jobId });
  await job.track(jobId);
}

/** Makes a job that costs nothing yet. If the reply is lost, the job is found by its name. */
async function draft(job: TrackedJob, attemptsLeft = 3): Promise<void> {
  const { operation } = job;
  const doubt = await configure(job, {}).catch(ifUncertain);
  if (!doubt) return;
  // The job was made, and it was the reading of it that failed.
  if (operation.journal.latest("jobId")) throw doubt;
  const found = await operation
    .poll(async () => draftsOf(operation, await searchMarked(operation))[0], LISTING_MS)
    .catch(() => undefined);
  // It may be an earlier run's, with another definition.
  if (found) return configure(job, operation.journal.saw("forward", found));
  if (attemptsLeft > 1) return draft(job, attemptsLeft - 1);
  throw new UserError(
    `${doubt.message} An unpaid job named "${jobName(operation.spec, "forward")}" may exist; the next \`pulumi up\` uses it.`,
  );
}

/** Passwords cannot be read back, so a job that an earlier run configured is configured again. */
async function define(job: TrackedJob): Promise<void> {
  const { spec, journal, command } = job.operation;
  if (job.way === "reverse") {
    const forward = job.direction("forward");
    // The reverse job has no initial load, so each of its tables must have arrived at the destination first.
    await forward.catchUp();
    return configure(job, { id: journal.jobs.reverse?.id, instanceId: forward.instanceId });
  }
  if (journal.jobs.forward) return configure(job, job.ref);
  if (!spec.twoWay) return draft(job);
  await command.oneAtATime(async () => {
    await buyFirst(job);
    await configure(job, job.ref);
  });
}

async function mustStart(job: TrackedJob): Promise<void> {
  if (!(await job.start()))
    throw new UserError(`${job.title} was told to start but is still ${job.live.status}. Run \`pulumi up\` again.`);
}

/** Starts the precheck of a job that is not paid for. Only one source says that DTS does this, so it may not. */
async function precheckUnpaid(job: TrackedJob): Promise<void> {
  if ((await job.start().catch(ifRejected)) === true) return;
  job.log(
    `DTS did not run the precheck of job ${job.live.id} before its purchase. The instance is bought first, and the precheck follows.`,
  );
  await buyForJob(job);
  await job.shows(({ state }) => state !== "not-started");
}

/** Skips what stops a job's precheck if the user has accepted it all, and otherwise explains it. */
async function skipOrExplain(
  { operation: { dts, spec }, way, live, title }: TrackedJob,
  maySkip: boolean,
): Promise<void> {
  const { precheckId, failures, warnings, causes } = await readPrecheck(dts, live.id);
  const isAccepted = ({ item, canSkip }: PrecheckFailure): boolean =>
    maySkip && canSkip && (spec.skipPrecheck ?? []).includes(item);
  const open = causes.filter((cause) => !isAccepted(cause));
  if (causes.length > 0 && open.length === 0) {
    const items = [...failures, ...warnings].filter(isAccepted).map(({ item }) => item);
    return skipPrecheckItems(dts, live.id, precheckId, items);
  }
  const why =
    failures.length === 0 && warnings.length > 0 ? ". No item failed, but DTS does not pass these warnings" : "";
  const list = await explainPrecheck(dts, directionOf(spec, way), open, { skippable: true });
  const cost = live.instanceId ? `Instance ${live.instanceId} is kept for it.` : "Nothing was bought.";
  throw new UserError(
    `${title} failed its precheck${why}:\n${list}\n${cost} Fix the cause and run \`pulumi up\` again to finish the same job.`,
  );
}

/** The job runs by now, so a precheck that cannot be read is not worth failing for. */
async function showWarnings(job: TrackedJob): Promise<void> {
  const { dts, spec } = job.operation;
  const precheck = await readPrecheck(dts, job.live.id).catch(() => undefined);
  if (!precheck) {
    job.log(`The warnings of the precheck of job ${job.live.id} could not be read. The DTS console has them.`);
    return;
  }
  if (precheck.warnings.length === 0) return;
  const list = await explainPrecheck(dts, directionOf(spec, job.way), precheck.warnings);
  job.log(`${job.title} passed its precheck with warnings:\n${list}`);
}

/** Takes a job that has not started through its precheck and its purchase, to where it moves data. */
export async function launch(job: TrackedJob): Promise<void> {
  await define(job);
  if (job.live.state === "precheck-failed") await job.start();

  for (let skips = 0; ;) {
    const { state, paid } = job.live;
    if (state === "not-started" || state === "unconfigured") {
      await (paid ? mustStart(job) : precheckUnpaid(job));
    } else if (state === "prechecking") {
      await job.until("finish its precheck", (live) => live.state !== state);
    } else if (state === "precheck-failed") {
      // Failures, then warnings; and the precheck may run once more after the purchase.
      await skipOrExplain(job, skips++ < 3);
      await job.start();
    } else if (state !== "precheck-passed") {
      return showWarnings(job);
    } else if (!paid) {
      await buyForJob(job);
    } else if (!(await job.shows((live) => live.state !== state))) {
      await mustStart(job);
    }
  }
}
