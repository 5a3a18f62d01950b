import { CloudError } from "../alicloud/errors";
import { readJob, readJobOfInstance } from "../alicloud/job-reads";
import { required, type LiveJob } from "../alicloud/live-job";
import { directionsOf } from "../model/direction";
import { UserError } from "../model/errors";
import { markOf, sameEnds } from "../model/identity";
import { sameJson } from "../model/json";
import { hasMark } from "../model/mark";
import type { Spec } from "../model/spec";
import { hasEnded, hasStarted } from "../plan/job-states";
import type { LiveJobs } from "../plan/request";
import { outsideChanges } from "../plan/settings";
import { apply, planAgain, sendSteps, settle } from "./apply";
import { listRegion, paidFirst, readWayBack, withMark } from "./find-jobs";
import type { Operation } from "./operation";
import { claimTables } from "./rivals";

function hasDefinition(spec: Spec, forward: LiveJob): boolean {
  const otherObjects = outsideChanges(spec, { forward }).outside.some(({ part }) => part === "objects");
  return !otherObjects && sameJson(forward.flat.phases, directionsOf(spec)[0].phases);
}

/** The job that an earlier run of this create left behind without saving it. */
async function findEarlierJob(operation: Operation): Promise<LiveJob | undefined> {
  const { spec, dts } = operation;
  const marked = withMark(await listRegion(operation, dts), markOf(spec)).filter(({ isReverse }) => !isReverse);
  for (const { id } of marked.toSorted(paidFirst)) {
    let live: LiveJob | undefined;
    // A job that has just been paid for may run before it shows its instance, and with it its class and billing.
    await operation.poll(async () => {
      live = await readJob(dts, id);
      return !live?.paid || live.instanceId !== undefined;
    });
    if (!live || hasEnded(live)) continue;
    // The mark leaves addresses out, since they change in place. So this may be ours from before an edit.
    if (sameEnds(spec, live.flat) && (!hasStarted(live) || hasDefinition(spec, live))) return live;
    if (!live.paid) continue;
    throw new UserError(
      `Job ${live.id} has this resource's mark in its name, but has other objects, phases or addresses, so nothing was created. ` +
        "If an interrupted run made it, put those back as they were, run `pulumi up`, and change them after that. " +
        "If it belongs to a stack of the same name elsewhere, give this resource another name.",
    );
  }
  return undefined;
}

async function jobOnInstance({ dts, spec }: Operation, instanceId: string): Promise<LiveJob> {
  const live = await readJobOfInstance(dts, instanceId, "forward");
  if (!live)
    throw new UserError(
      `dtsInstanceId: ${dts.region} has no instance ${instanceId}. DTS keeps an instance in its destination's region.`,
    );
  if (live.state === "unconfigured" || withMark([live], markOf(spec)).length > 0) return live;
  throw new UserError(
    `dtsInstanceId: ${instanceId} already holds job ${live.id}, which is ${live.status}. Take that over with \`adoptJobId\`, or reset it in the DTS console.`,
  );
}

/** The jobs that a create begins from: one to adopt, one that an earlier run left, or that of the given instance. */
export async function findJobsToCreateFrom(operation: Operation): Promise<LiveJobs> {
  const { dts, spec } = operation;
  const forward = spec.adoptJobId
    ? await readJob(dts, spec.adoptJobId)
    : ((await findEarlierJob(operation)) ??
      (spec.dtsInstanceId ? await jobOnInstance(operation, spec.dtsInstanceId) : undefined));
  if (!forward || !(spec.twoWay || spec.adoptJobId)) return { forward };
  const reverse = await readWayBack(dts, forward).catch((error: unknown) => {
    // What DTS answers when a one-way instance is asked for its reverse job is not documented.
    if (spec.twoWay || !(error instanceof CloudError && error.rejected)) throw error;
    return undefined;
  });
  return { forward, reverse };
}

export async function create(operation: Operation): Promise<void> {
  const { spec, dts, journal, command } = operation;
  journal.record({ accountId: await dts.cloud.accountId() });
  const { forward, reverse } = await findJobsToCreateFrom(operation);
  // A state without an instance would look like that of an unpaid job, which a later run may create again.
  if (forward?.paid) required(forward, "instanceId");
  const isOurs = forward && hasMark(forward, markOf(spec));
  journal.begin({ forward, reverse });
  if (isOurs) {
    journal.record({ jobId: forward.id, leftBehind: true });
    await settle(operation);
  } else if (!spec.adoptJobId) {
    await claimTables(operation);
  }
  const plan = await planAgain(operation, { isSuccessor: command.replaced.has(spec.owner) });
  // A job that is adopted is left in whatever state it is.
  const isAdopted = spec.adoptJobId && !isOurs && hasStarted(forward);
  await (isAdopted ? sendSteps(operation, plan) : apply(operation, plan, true));
}
