import { listJobs, readJobOfInstance } from "../alicloud/job-reads";
import type { ListedJob } from "../alicloud/live-job";
import { directionsOf } from "../model/direction";
import { UserError } from "../model/errors";
import { markOf, sameDatabase, sameEnds } from "../model/identity";
import { requireSpec, specIn } from "../model/inputs";
import { hasMark, isOwnedBy } from "../model/mark";
import type { Spec } from "../model/spec";
import { effectsIn, type Refusal } from "../plan/change-plan";
import { isRisk } from "../plan/consent";
import { planChange } from "../plan/plan";
import { meetsOldTables } from "../plan/rebuild/destination";
import { planRebuild } from "../plan/rebuild/rebuild";
import { refusalLines } from "../plan/words";
import type { Checked, Command } from "./command";
import { listRegion, paidFirst, readStoredJobs } from "./find-jobs";
import { Operation } from "./operation";
import { idleInstances } from "./purchase";
import { findRival, neighboursOf } from "./rivals";
import type { JobRecord } from "./state";

async function whyNotOn({ dts }: Operation, instanceId: string, stored: Spec): Promise<string | undefined> {
  const job = await readJobOfInstance(dts, instanceId, "forward");
  if (!job) return `${dts.region} has no such instance.`;
  if (job.state === "unconfigured") return undefined;
  if (!isOwnedBy(job, stored.owner)) return `it holds job ${job.id}, which is not this resource's.`;
  return job.subscription ? undefined : "this pay-as-you-go instance is released with the old job. Remove this field.";
}

/**
 * What would stop the new job and only DTS can tell. The rest of a replacement's preconditions are in its plan.
 * `operation` is that of the new job, so its credentials are tried too.
 */
export async function obstaclesToNewJob(operation: Operation, stored: Spec, oldJobId: string): Promise<Refusal[]> {
  const { spec } = operation;
  // For a while after its purchase, a link may be listed by its reverse job alone.
  const isOld = (job: ListedJob): boolean => job.id === oldJobId || (job.isReverse && hasMark(job, markOf(stored)));
  const neighbours = await neighboursOf(operation, async (dts) => (await listJobs(dts)).filter((job) => !isOld(job)));
  const rival = await findRival(spec, neighbours);
  const refusals: Refusal[] = rival ? [{ field: "objects", reason: rival.reason }] : [];

  const reader = neighbours.find(({ job }) => job.paid && sameDatabase(spec.source, job.flat.source))?.job;
  if (spec.checkpoint && reader) {
    const reason = `DTS takes one only if no other job reads the same source, and job ${reader.id} does. Remove this field.`;
    refusals.push({ field: "checkpoint", reason });
  }

  const { dtsInstanceId } = spec;
  const unfit =
    dtsInstanceId && dtsInstanceId !== stored.dtsInstanceId && (await whyNotOn(operation, dtsInstanceId, stored));
  if (unfit) refusals.push({ field: "dtsInstanceId", reason: unfit });

  const instances = neighbours.filter(({ way }) => way === "forward").map(({ job }) => job);
  const [idle] = spec.twoWay && !dtsInstanceId ? idleInstances(spec, instances) : [];
  if (idle) {
    const reason =
      `the unconfigured instance ${idle.instanceId} could not be distinguished from the one that the new link buys. ` +
      `Release or configure it in the DTS console, or build on it with \`dtsInstanceId: "${idle.instanceId}"\`.`;
    refusals.push({ field: "generation", reason });
  }
  return refusals;
}

/**
 * The engine does not say whether a resource without old inputs is new or is replaced by `up --replace`, so the preview
 * cannot refuse. If the resource has a job, it says what would stop a replacement, taking the old inputs to be the new ones.
 */
export async function notesIfReplaced(operation: Operation, retained: boolean): Promise<string[]> {
  const { spec: declared, command } = operation;
  const [first, next] = await neighboursOf(operation, async (dts) =>
    (await listRegion(operation, dts)).filter((job) => isOwnedBy(job, declared.owner)).toSorted(paidFirst),
  );
  if (!first) return [];
  const live = { forward: first.job, reverse: next?.way === "reverse" ? next.job : undefined };
  const load = directionsOf(declared)[0].phases.full ? " that loads all data again" : "";
  const lines = [
    `deletes job ${first.job.id} (cannot be undone) and buys a new one${load}, or refuses as for any rebuild.`,
  ];
  if (sameEnds(declared, first.job.flat)) {
    const stored = { ...declared, checkpoint: undefined };
    const { steps, refusals } = planRebuild({ stored, declared, live, retained, now: command.now });
    refusals.push(...(await obstaclesToNewJob(operation, stored, first.job.id)));
    lines.push(...refusalLines(refusals).map((line) => `will refuse: ${line}`));
    for (const { kind, object, reason } of effectsIn(steps).filter(isRisk))
      lines.push(`needs consent to "${kind} ${object}": ${reason}`);
  }
  return lines.map((line) => `With \`--replace\`, \`up\` ${line}`);
}

/**
 * Under `up --replace`, a resource that an alias renames is checked by its new owner alone. Any other delete comes after
 * every create, so a resource that is still to be created over the same tables is this one.
 */
function renamedSuccessor({ checked }: Command, stored: Spec): Checked | undefined {
  return [...checked.values()].find(({ olds, news }) => {
    const declared = olds ? undefined : specIn(news);
    return declared && meetsOldTables(stored, declared);
  });
}

/** The last moment at which a replacement can be refused, and under `up --replace` the only one. */
export async function requireReplaceable(operation: Operation, record: JobRecord): Promise<void> {
  const { command, spec: stored } = operation;
  if (command.contested.has(record.jobId)) {
    throw new UserError(
      `Job ${record.jobId} was not deleted, because another resource of this program would take its place. Give that resource \`aliases\` with the old name.`,
    );
  }
  const checked = command.checked.get(stored.owner) ?? renamedSuccessor(command, stored);
  if (!checked?.replaces) return;

  const declared = requireSpec(checked.news);
  const { live, ended } = await readStoredJobs(operation, record);
  // A job that was never paid for, and is gone, leaves nothing to lose.
  if (!live.forward && !ended) return;
  const plan = planChange({ stored, declared, live, ended, forced: true, now: operation.clock.now() });
  const next = new Operation(command, "create", declared, { other: stored });
  const refusals = [...plan.refusals, ...(await obstaclesToNewJob(next, stored, record.jobId))];
  if (refusals.length > 0)
    throw new UserError([`Job ${record.jobId} was not replaced.`, ...refusalLines(refusals)].join("\n"));
  command.replaced.add(declared.owner);
}
