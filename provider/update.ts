import { deleteDraft } from "../alicloud/job-writes";
import { UserError } from "../model/errors";
import { markOf } from "../model/identity";
import { bearsOtherMark } from "../model/mark";
import type { Spec } from "../model/spec";
import { apply, planAgain, settle } from "./apply";
import { create } from "./create";
import { readStoredJobs } from "./find-jobs";
import type { Operation } from "./operation";
import type { JobRecord } from "./state";

/** The stored jobs, once they show the instance that an earlier run bought for them. */
async function readOnceBought(operation: Operation, record: JobRecord): ReturnType<typeof readStoredJobs> {
  const { instanceId, jobId } = record;
  const found = await operation.poll(async () => {
    const { live, ended } = await readStoredJobs(operation, record);
    const isUnlisted = live.forward && !ended && instanceId && !live.forward.instanceId;
    return !isUnlisted && { live, ended };
  }, operation.command.unlistedMs);
  if (found) return found;
  throw new UserError(
    `Instance ${instanceId} was bought for job ${jobId}, which does not show it yet. No other was bought. Run \`pulumi up\` again later.`,
  );
}

export async function update(operation: Operation, stored: Spec, record: JobRecord): Promise<void> {
  const { spec, dts, journal } = operation;
  const { marks, unfinished, unsettled, loading } = record.progress;
  const { live, ended } = await readOnceBought(operation, record);
  const { forward } = live;
  if (forward && bearsOtherMark(forward.name, [...marks, markOf(spec)])) {
    throw new UserError(
      `Job ${forward.id} now belongs to another resource ("${forward.name}"), and was left alone. Remove this one; that does not delete the job.`,
    );
  }
  journal.begin(live);
  if (unfinished && !ended) await settle(operation);
  if (forward) journal.record({ accountId: await dts.cloud.accountId() });

  const plan = await planAgain(operation, { stored, ended, unsettled });
  const job = journal.jobs.forward;
  const isRemade = !job?.paid && plan.steps.some(({ kind }) => kind === "delete");
  if (job && !isRemade) return apply(operation, plan, loading);
  // The job was never paid for. It is gone, or the plan makes it anew.
  if (job) await deleteDraft(dts, job.id);
  operation.dts = { ...dts, region: spec.destination.region };
  await create(operation);
}
