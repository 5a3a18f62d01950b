import { CloudError } from "../alicloud/errors";
import { listJobs, readJob, readJobOfInstance, readReverse } from "../alicloud/job-reads";
import { deleteJob, resetJob } from "../alicloud/job-writes";
import type { LiveJob } from "../alicloud/live-job";
import type { Way } from "../model/direction";
import { UserError } from "../model/errors";
import { splitName } from "../model/mark";
import type { Operation } from "./operation";
import { bearsOtherMark } from "./readings";
import type { Standing } from "./state";

/** Removes one job, waiting out a state in which DTS will not. A reset leaves the instance with an unconfigured job. */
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
      if (now.phase === "unconfigured") return how === "reset";
      // A stopped job reads as ended too, though it may hold its instance; only DTS's own refusal settles that.
      return now.phase === "ended" && (error.wrongState || job.phase !== "ended");
    }
  }, Infinity);
  if (!removed)
    throw new UserError(
      `Job ${job.id} could not be removed in time, and may still be billed. ${obstacle} Run the command again.`,
    );
}

/** Unpaid jobs that runs cut short may have left beside the stored one. */
async function removeDrafts(operation: Operation, { jobId, progress }: Standing): Promise<void> {
  for (const mark of progress.marks) {
    for (const job of await listJobs(operation.dts, { nameContains: mark })) {
      const stray = job.id !== jobId && !job.instanceId && job.phase !== "ended" && splitName(job.name).mark === mark;
      if (stray) await remove(operation, job, "forward", "delete");
    }
  }
}

export async function destroy(operation: Operation, stored: Standing): Promise<void> {
  const { dts, spec } = operation;
  if (stored.progress.unfinished) await removeDrafts(operation, stored);
  // After a reset in the console the instance holds another job than ours, and is still billed.
  const onInstance = stored.instanceId ? await readJobOfInstance(dts, stored.instanceId, "forward") : undefined;
  const forward = onInstance ?? (await readJob(dts, stored.jobId));
  if (!forward) {
    operation.log(
      `DTS knows no job ${stored.jobId} in ${dts.region} under these credentials, so it counts as deleted.`,
    );
    return;
  }
  if (
    bearsOtherMark(forward, stored.progress.marks) ||
    (forward.id !== stored.jobId && forward.phase !== "unconfigured" && forward.phase !== "ended")
  ) {
    operation.log(
      `Job ${forward.id} ("${forward.name}") belongs to another resource now. It and instance ${forward.instanceId} were left as they are.`,
    );
    return;
  }

  const keepsInstance = forward.instanceId !== undefined && (spec.dtsInstanceId !== undefined || forward.subscription);
  const reverse = spec.twoWay ? await readReverse(operation.dts, forward) : undefined;
  for (const [way, job] of [
    ["reverse", reverse],
    ["forward", forward],
  ] as const) {
    // An unconfigured job has nothing to remove but its instance, and the forward job holds that.
    const empty = job?.phase === "unconfigured" && (keepsInstance || way === "reverse");
    if (job && !empty) await remove(operation, job, way, keepsInstance ? "reset" : "delete");
  }
  if (!keepsInstance) return;
  operation.log(
    spec.dtsInstanceId
      ? `The job is gone. Instance ${forward.instanceId} was bought elsewhere, so it remains, and is billed until it is released there.`
      : `The job is gone. Instance ${forward.instanceId} remains: it is a subscription, which the API cannot release. Unsubscribe, or turn off its renewal, in the billing console.`,
  );
}
