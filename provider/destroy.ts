import { CloudError } from "../alicloud/errors";
import { readJob, readJobOfInstance } from "../alicloud/job-reads";
import { deleteJob, resetJob } from "../alicloud/job-writes";
import { required, type LiveJob } from "../alicloud/live-job";
import type { Way } from "../model/direction";
import { UserError } from "../model/errors";
import { bearsOtherMark } from "../model/mark";
import { draftsOf, readWayBack, requireKnownAccount, searchMarked } from "./find-jobs";
import type { Operation } from "./operation";
import type { JobRecord } from "./state";

/** Removes one job, and first waits while its state does not allow that. A reset leaves the instance with an unconfigured job. */
async function remove(operation: Operation, job: LiveJob, way: Way, how: "delete" | "reset"): Promise<void> {
  const { dts } = operation;
  const ref = { id: job.id, instanceId: job.instanceId, way };
  let obstacle = "";
  const removed = await operation.poll(async () => {
    try {
      await (how === "delete" ? deleteJob(dts, ref) : resetJob(dts, ref));
      return true;
    } catch (error) {
      if (!(error instanceof CloudError && (error.notFound || error.wrongState || error.uncertain))) throw error;
      obstacle = error.message;
      if (error.notFound) return true;
      const now = await readJob(dts, job.id, way);
      if (!now) return true;
      if (now.state === "unconfigured") return how === "reset";
      // A stopped job reads as ended too, though it may hold its instance; only DTS's own refusal settles that.
      return now.state === "ended" && (error.wrongState || job.state !== "ended");
    }
  }, Infinity);
  if (!removed)
    throw new UserError(
      `Job ${job.id} could not be removed in time, and may still be billed. ${obstacle} Run the command again.`,
    );
}

/** Unpaid jobs that interrupted runs may have left, besides the stored one. */
async function removeDrafts(operation: Operation, { jobId, progress }: JobRecord): Promise<void> {
  for (const mark of progress.marks) {
    for (const job of draftsOf(operation, await searchMarked(operation, mark))) {
      if (job.id !== jobId) await remove(operation, job, "forward", "delete");
    }
  }
}

/** Removes an instance's jobs, and with them the instance, unless it is not ours to release. */
async function removeJobs(operation: Operation, first: LiveJob, jobs: [Way, LiveJob | undefined][]): Promise<void> {
  const boughtElsewhere = operation.spec.dtsInstanceId !== undefined;
  const instanceId = first.paid ? required(first, "instanceId") : undefined;
  // DTS may say little of a job that has ended.
  const isSubscription = (): boolean =>
    first.state === "ended"
      ? (first.subscription ?? operation.spec.billing?.type === "subscription")
      : required(first, "subscription");
  const keepsInstance = instanceId !== undefined && (boughtElsewhere || isSubscription());
  for (const [way, job] of jobs) {
    // An unconfigured job has nothing to remove but its instance, and the forward job holds that.
    const empty = job?.state === "unconfigured" && (keepsInstance || way === "reverse");
    if (job && !empty) await remove(operation, job, way, keepsInstance ? "reset" : "delete");
  }
  if (!keepsInstance) return;
  operation.log(
    boughtElsewhere
      ? `The job is gone. Instance ${instanceId} was bought elsewhere, so it remains, and is billed until it is released there.`
      : `The job is gone. Instance ${instanceId} remains: it is a subscription, which the API cannot release. Unsubscribe, or turn off its renewal, in the billing console.`,
  );
}

export async function destroy(operation: Operation, stored: JobRecord): Promise<void> {
  const { dts, spec } = operation;
  if (stored.progress.unfinished) await removeDrafts(operation, stored);
  // After a reset in the console the instance holds another job than ours, and is still billed.
  const onInstance = stored.instanceId ? await readJobOfInstance(dts, stored.instanceId, "forward") : undefined;
  const forward = onInstance ?? (await readJob(dts, stored.jobId));
  if (!forward) {
    // The reverse job can outlive a forward job that was deleted in the console, and keep the instance billed.
    const orphan = stored.reverseJobId ? await readJob(dts, stored.reverseJobId, "reverse") : undefined;
    if (orphan && !bearsOtherMark(orphan.name, stored.progress.marks))
      return removeJobs(operation, orphan, [["reverse", orphan]]);
    requireKnownAccount(operation, stored);
    operation.log(`DTS knows no job ${stored.jobId} in ${dts.region}, so it counts as deleted.`);
    return;
  }
  if (
    bearsOtherMark(forward.name, stored.progress.marks) ||
    (forward.id !== stored.jobId && forward.state !== "unconfigured" && forward.state !== "ended")
  ) {
    operation.log(
      `Job ${forward.id} ("${forward.name}") belongs to another resource now. It and instance ${forward.instanceId} were left as they are.`,
    );
    return;
  }

  const reverse = spec.twoWay || stored.reverseJobId ? await readWayBack(dts, forward) : undefined;
  await removeJobs(operation, forward, [
    ["reverse", reverse],
    ["forward", forward],
  ]);
}
