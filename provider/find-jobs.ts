import type { Dts } from "../alicloud/dts";
import { listJobs, readJob, readReverse } from "../alicloud/job-reads";
import { required, type ListedJob, type LiveJob } from "../alicloud/live-job";
import { declaredAccountId } from "../model/account";
import { UserError } from "../model/errors";
import { markOf, sameEnds } from "../model/identity";
import { hasMark } from "../model/mark";
import { hasEnded } from "../plan/job-states";
import type { LiveJobs } from "../plan/request";
import type { Operation } from "./operation";
import type { JobRecord } from "./state";

// A resource's jobs are found by the ids in its state or, where there is no state, by the mark in their names.

const LISTING_LIFE_MS = 60_000;

/** Every job in a region. Jobs that are created together share one listing. */
export function listRegion({ command, accountKey }: Operation, dts: Dts): Promise<ListedJob[]> {
  const key = `${dts.region} ${accountKey}`;
  const known = command.listings.get(key);
  if (known && command.now <= known.expires) return known.jobs;
  const jobs = listJobs(dts);
  command.listings.set(key, { jobs, expires: command.now + LISTING_LIFE_MS });
  jobs.catch(() => command.listings.delete(key));
  return jobs;
}

export function withMark<Row extends LiveJob>(jobs: Row[], mark: string | undefined): Row[] {
  return jobs.filter((job) => !hasEnded(job) && hasMark(job, mark));
}

/** A killed run may have left an unpaid job beside the resource's own. */
export function paidFirst(a: LiveJob, b: LiveJob): number {
  return Number(b.paid) - Number(a.paid);
}

export async function searchMarked({ dts, spec }: Operation, mark = markOf(spec)): Promise<LiveJob[]> {
  return withMark(await listJobs(dts, { nameContains: mark }), mark);
}

/** Of the jobs with our mark, those that are not paid for. The mark leaves addresses out, so the ends are compared too. */
export function draftsOf({ spec }: Operation, marked: LiveJob[]): LiveJob[] {
  return marked.filter((job) => !job.paid && sameEnds(spec, job.flat));
}

/** The reverse job of a link, if it has one yet. */
export function readWayBack(dts: Dts, forward: LiveJob): Promise<LiveJob | undefined> {
  if (forward.paid) required(forward, "instanceId");
  return readReverse(dts, forward);
}

/** DTS also says "not found" if the credentials are for another account. State of format 1 does not say which account is right. */
export function requireKnownAccount({ spec, dts }: Operation, { jobId, instanceId, progress }: JobRecord): void {
  if (!instanceId || progress.accountId || declaredAccountId(spec.account)) return;
  throw new UserError(
    `These credentials find no job ${jobId} in ${dts.region}, and the state does not say which account owns it. ` +
      'Run the command again with that account\'s credentials. If the job was deleted, add `account: { id: "…" }` with the id of its account ' +
      "to the resource, and run `pulumi up` with no other change to it. After that you can rebuild or destroy it.",
  );
}

/** The jobs that the state names, and whether one of them can never run again. */
export async function readStoredJobs(
  operation: Operation,
  stored: JobRecord,
): Promise<{ live: LiveJobs; ended: boolean }> {
  const { dts, spec } = operation;
  const forward = await readJob(dts, stored.jobId);
  // A job that was never paid for has moved no data, so it is simply made again.
  if (hasEnded(forward) && !stored.instanceId && !forward?.paid) return { live: {}, ended: false };
  if (!forward) requireKnownAccount(operation, stored);
  if (!stored.reverseJobId) {
    const reverse = spec.twoWay && forward ? await readWayBack(dts, forward) : undefined;
    return { live: { forward, reverse }, ended: hasEnded(forward) };
  }
  const reverse = await readJob(dts, stored.reverseJobId, "reverse");
  return { live: { forward, reverse }, ended: hasEnded(forward) || hasEnded(reverse) };
}
