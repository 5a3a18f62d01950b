import type { Dts } from "../alicloud/dts";
import { ifNotFound } from "../alicloud/errors";
import { readJob } from "../alicloud/job-reads";
import { deleteJob } from "../alicloud/job-writes";
import { UserError } from "../model/errors";
import { changedRebuildFields } from "../model/rebuilds";
import { refusalsOf } from "../model/refusals";
import type { Spec } from "../model/spec";
import { create } from "./create";
import { bearsOtherMark, binds, hasEnded } from "./readings";
import { reconcile } from "./reconcile";
import type { Region } from "./region";
import type { Run } from "./run";
import type { Standing } from "./state";

export async function update(run: Run, region: Region, previous: Spec, stored: Standing): Promise<void> {
  const { spec } = run.operation;
  const dts: Dts = { ...run.operation.dts, region: stored.progress.region };
  const forward = await readJob(dts, stored.jobId);
  const reverse = stored.reverseJobId ? await readJob(dts, stored.reverseJobId, "reverse") : undefined;
  // A job that was never paid for has moved no data, so nothing is lost by making it anew.
  const wasDraft = stored.progress.unfinished && !stored.instanceId && !forward?.instanceId;
  if (wasDraft && (hasEnded(forward) || changedRebuildFields(previous, spec).length > 0)) {
    if (forward && !hasEnded(forward))
      await deleteJob(dts, { id: forward.id, instanceId: undefined, way: "forward" }).catch(ifNotFound);
    run.previous = undefined;
    return create(run, region);
  }

  const ended = hasEnded(forward) || (stored.reverseJobId !== undefined && hasEnded(reverse));
  const refusals = refusalsOf(previous, spec, ended).filter((refusal) => !forward || binds(refusal, forward, reverse));
  if (!forward || refusals.length > 0)
    throw new UserError(refusals.map(({ field, reason }) => `${field}: ${reason}`).join("\n"));
  if (bearsOtherMark(forward, [...stored.progress.marks, run.mark])) {
    throw new UserError(
      `Job ${forward.id} now belongs to another resource ("${forward.name}"), and was left alone. Remove this one; that does not delete the job.`,
    );
  }
  if (stored.instanceId && !forward.instanceId) {
    throw new UserError(
      `Instance ${stored.instanceId} was bought for job ${forward.id}, which does not show it yet. No other was bought. Run \`pulumi up\` again later.`,
    );
  }
  for (const side of stored.progress.doubtfulPasswords) run.passwords.set(side, "doubtful");
  await reconcile(run, run.track("forward", forward));
}
