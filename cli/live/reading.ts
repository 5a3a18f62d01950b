import type { Dts } from "../../alicloud/dts";
import { listJobs, readJob, readListedJob, readReverse } from "../../alicloud/job-reads";
import type { ListedJob, LiveJob } from "../../alicloud/live-job";
import { decodeObjects } from "../../model/codec/db-list";
import type { Way } from "../../model/direction";
import { UserError } from "../../model/errors";
import type { DatabaseSelection } from "../../model/objects";
import { groupBy } from "../../policies/collections";
import { forEach } from "../concurrency";
import type { StoredJob } from "./stored";

/** A one-way job or a two-way link to look up in DTS. */
export interface Target extends Pick<StoredJob, "name" | "jobId" | "reverseJobId" | "twoWay" | "ours"> {
  /** Its account and region. Targets that share both share this object, and are listed together. */
  dts: Dts;
  /** Absent if it was found by its region. */
  stored?: StoredJob;
}

/** A job that DTS does not list yet is read by its id, which tells less. */
export type FoundJob = LiveJob & Partial<Pick<ListedJob, "loadedPercent" | "vitals">> & { reverse?: FoundJob };

/** One direction of a job at one moment. */
export interface Reading {
  target: Target;
  way: Way;
  /** The name, with the direction if there are two. */
  label: string;
  /** Absent if DTS does not know it, or did not answer. */
  job: FoundJob | undefined;
  /** Why DTS did not answer. */
  failure?: string;
  /** The time just before the call. */
  at: number;
}

/** For `.catch`: one region or job that cannot be read must not hide the others. */
export function asFailure(error: unknown): { failure: string } {
  if (error instanceof UserError) return { failure: error.message };
  throw error;
}

export function readingsOf(target: Target, found: { job?: FoundJob; failure?: string }, at: number): Reading[] {
  const { job, failure } = found;
  const forward: Reading = { target, way: "forward", label: target.name, job, failure, at };
  if (!target.twoWay && !job?.reverse) return [forward];
  return [
    { ...forward, label: `${target.name} (forward)` },
    { ...forward, way: "reverse", label: `${target.name} (reverse)`, job: job?.reverse },
  ];
}

/** The list is late to show a new job, and has no row for a reverse one. */
async function readUnlisted({ dts, jobId, twoWay }: Target): Promise<FoundJob | undefined> {
  const job = jobId === undefined ? undefined : await readJob(dts, jobId);
  return job && twoWay ? Object.assign(job, { reverse: await readReverse(dts, job) }) : job;
}

/** This many calls by id go out at once. More jobs take fewer calls as pages of their region's list. */
const MOST_READ_BY_ID = 5;

async function listRows(dts: Dts, ids: string[]): Promise<Map<string | undefined, ListedJob>> {
  const rows = ids.length > MOST_READ_BY_ID ? await listJobs(dts) : await forEach(ids, (id) => readListedJob(dts, id));
  return new Map(rows.flatMap((row) => (row ? [[row.id, row]] : [])));
}

async function readRegion(dts: Dts, targets: Target[]): Promise<Reading[]> {
  const at = dts.cloud.options.clock.now();
  const ids = targets.flatMap(({ jobId }) => jobId ?? []);
  const rows = await listRows(dts, ids).catch(asFailure);
  const readings = await forEach(targets, async (target) => {
    if ("failure" in rows) return readingsOf(target, rows, at);
    const row = rows.get(target.jobId);
    const found = row ? { job: row } : await readUnlisted(target).then((job) => ({ job }), asFailure);
    return readingsOf(target, found, at);
  });
  return readings.flat();
}

/** Every direction of the targets, in their order. */
export async function readTargets(targets: readonly Target[]): Promise<Reading[]> {
  const regions = await Promise.all([...groupBy(targets, ({ dts }) => dts)].map((entry) => readRegion(...entry)));
  const byTarget = groupBy(regions.flat(), ({ target }) => target);
  return targets.flatMap((target) => byTarget.get(target) ?? []);
}

/** What a job replicates. Undefined if DTS's reply left that out or garbled it. */
export function objectsOf(job: LiveJob | undefined): DatabaseSelection[] | undefined {
  try {
    return job && decodeObjects(job.flat.dbList);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
