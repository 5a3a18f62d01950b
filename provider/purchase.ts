import { ifUncertain } from "../alicloud/errors";
import { listJobs, readJobOfInstance } from "../alicloud/job-reads";
import { buyInstance, deleteDraft } from "../alicloud/job-writes";
import type { LiveJob } from "../alicloud/live-job";
import { UserError } from "../model/errors";
import { markOf } from "../model/identity";
import type { Spec } from "../model/spec";
import { fitsPurchase } from "../plan/adoption";
import { draftsOf, searchMarked, withMark } from "./find-jobs";
import type { Operation } from "./operation";
import { findRival, neighboursOf } from "./rivals";
import type { TrackedJob } from "./tracked-job";

// CreateDtsInstance has no idempotency token: two calls buy two instances. So a run first looks for an earlier
// purchase, and calls at most once.

/** The jobs with our mark. It first waits until DTS must have listed any job that a killed run created or paid for. */
async function everyMarkedJob(job: TrackedJob): Promise<LiveJob[]> {
  const { operation } = job;
  let marked: LiveJob[] = [];
  await operation.poll(async () => {
    marked = await searchMarked(operation);
    // If DTS lists this run's job, it lists those that were made before it.
    return marked.some(({ paid }) => paid) || (marked.length === 1 && marked[0]?.id === job.live.id);
  }, operation.command.unlistedMs);
  return marked;
}

/** Buys the instance for a job that is configured. */
export async function buyForJob(job: TrackedJob): Promise<void> {
  const { operation } = job;
  const { dts, spec, journal } = operation;
  const marked = await everyMarkedJob(job);
  const paid = marked.find((each) => each.paid);
  const keep = paid ?? job.live;
  for (const id of new Set([job.live.id, ...draftsOf(operation, marked).map((draft) => draft.id)])) {
    if (id !== keep.id) await deleteDraft(dts, id);
  }
  if (paid) {
    journal.record({ jobId: paid.id, leftBehind: true });
    journal.saw("forward", paid);
    throw new UserError(
      `An interrupted run has paid for job ${paid.id}, so no other was bought. Run \`pulumi up\` again to finish that job.`,
    );
  }

  const outcome = await buyInstance(dts, spec, job.live.id).then(
    ({ instanceId }) => {
      journal.record({ bought: instanceId });
      return `Instance ${instanceId} was bought.`;
    },
    (error: unknown) => ifUncertain(error).message,
  );
  if (await job.shows(({ instanceId }) => instanceId !== undefined)) return;
  throw new UserError(
    `${outcome} ${job.title} shows no instance so far, and the purchase was not repeated. Run \`pulumi up\` again: it looks at the job before it buys.`,
  );
}

/** Unconfigured instances that may have been bought for this spec. */
export function idleInstances(spec: Spec, jobs: LiveJob[]): LiveJob[] {
  return jobs.filter((job) => job.state === "unconfigured" && fitsPurchase(spec, job));
}

async function lookalikes({ dts, spec }: Operation): Promise<LiveJob[] | undefined> {
  const found = idleInstances(spec, await listJobs(dts, { status: "NotConfigured" }));
  return found.length > 0 ? found : undefined;
}

function mightBeOurs(found: LiveJob[]): string {
  const names = found.map((job) => `${job.instanceId} (job ${job.id})`).join(", ");
  return (
    `The unconfigured instance ${names} may have been bought for this resource by an interrupted run, so no other was bought. ` +
    `If it is yours, set \`adoptJobId: "${found[0]?.id}"\` to use it. Otherwise release or configure it in the DTS console, and run \`pulumi up\` again.`
  );
}

/** Buys an instance that has no job yet, which is the only order known to work for two-way. */
export async function buyFirst(job: TrackedJob): Promise<void> {
  const { operation } = job;
  const { dts, spec, clock, command, journal } = operation;
  // A run that is killed here leaves no trace but its purchase.
  const unlistedMs = command.replaced.has(spec.owner) ? 0 : command.unlistedMs;
  if (unlistedMs >= 1000)
    operation.log(
      `Waiting ${Math.ceil(unlistedMs / 1000)} s before buying, until DTS lists any purchase that an earlier run made.`,
    );
  await clock.sleep(unlistedMs);
  const earlier = await lookalikes(operation);
  if (earlier) throw new UserError(mightBeOurs(earlier));
  // That run may also have got as far as configuring its job, perhaps before an edit of the program.
  const own = await neighboursOf(operation, (there) => listJobs(there, { nameContains: spec.owner }));
  const [marked] = withMark(
    own.map((each) => each.job),
    markOf(spec),
  );
  if (marked)
    throw new UserError(
      `An interrupted run has made job ${marked.id}, so nothing was bought. Run \`pulumi up\` again to finish that job.`,
    );
  const rival = await findRival(spec, own);
  if (rival) throw new UserError(`Nothing was bought. ${rival.reason}`);

  const { instanceId, jobId } = await buyInstance(dts, spec).catch(async (error: unknown) => {
    const doubt = ifUncertain(error);
    const found = await operation.poll(() => lookalikes(operation)).catch(() => undefined);
    const unsettled =
      `An unconfigured instance may have been bought in ${dts.region}; none could be found, and the purchase was not repeated. ` +
      "Run `pulumi up` again: it looks for that instance before it buys.";
    throw new UserError(`${doubt.message} ${found ? mightBeOurs(found) : unsettled}`);
  });
  const id =
    jobId ?? (await operation.poll(() => readJobOfInstance(dts, instanceId, "forward")).catch(() => undefined))?.id;
  journal.record({ bought: instanceId, jobId: id });
  if (!id)
    throw new UserError(`Instance ${instanceId} was bought, but DTS shows no job on it. Run \`pulumi up\` again.`);
  await job.track(id);
  journal.saw("forward", Object.assign(job.live, { instanceId }));
}
