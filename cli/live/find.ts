import type { Clock } from "../../alicloud/clock";
import { Cloud } from "../../alicloud/cloud";
import type { Dts } from "../../alicloud/dts";
import { listJobs } from "../../alicloud/job-reads";
import type { ListedJob } from "../../alicloud/live-job";
import { UserError } from "../../model/errors";
import { splitName } from "../../model/mark";
import { suggestion } from "../../model/problems";
import { cached } from "../../policies/collections";
import type { JobFlags } from "../options";
import { loadPlan, loadRegionSettings, loadSettings } from "../plans/load";
import { note } from "../terminal";
import { asFailure, readingsOf, readTargets, type Reading, type Target } from "./reading";
import { storedJobs, type StoredJob } from "./stored";

export interface Found {
  targets: Target[];
  /** A first reading of them. It may still be under way. */
  readings: Promise<Reading[]>;
}

interface Search {
  clock: Clock;
  /** Is given targets as soon as they are known, which is before all have been read. */
  onTargets?: (targets: Target[]) => void;
}

function handlesOf({ name, jobId, reverseJobId }: Pick<Target, "name" | "jobId" | "reverseJobId">): string[] {
  return [name, jobId, reverseJobId].filter((handle) => handle !== undefined);
}

function withNames<Job extends Parameters<typeof handlesOf>[0]>(jobs: Job[], names: readonly string[]): Job[] {
  const wanted = new Set(names);
  return names.length === 0 ? jobs : jobs.filter((job) => handlesOf(job).some((handle) => wanted.has(handle)));
}

function named<Job extends Parameters<typeof handlesOf>[0]>(jobs: Job[], names: readonly string[]): Job[] {
  const known = new Set(jobs.flatMap(handlesOf));
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined) throw new UserError(`There is no job "${unknown}".${suggestion(unknown, [...known])}`);
  return withNames(jobs, names);
}

function targetOf(job: ListedJob, dts: Dts): Target {
  const { name, mark } = splitName(job.name);
  const ids = { jobId: job.id, reverseJobId: job.reverse?.id };
  return { name, ...ids, dts, twoWay: job.reverse !== undefined, ours: mark !== undefined };
}

async function inRegion(
  region: string,
  names: readonly string[],
  flags: JobFlags,
  { clock, onTargets }: Search,
): Promise<Found> {
  const dts = { cloud: new Cloud(await loadRegionSettings(flags.stack), { clock }), region };
  const at = clock.now();
  const byTarget = (jobs: ListedJob[]): Map<Target, ListedJob> =>
    new Map(
      jobs.filter(({ id, state }) => state !== "ended" || names.includes(id)).map((job) => [targetOf(job, dts), job]),
    );
  const jobs = byTarget(await listJobs(dts, {}, (page) => onTargets?.(withNames([...byTarget(page).keys()], names))));
  const targets = named([...jobs.keys()], names);
  return {
    targets,
    readings: Promise.resolve(targets.flatMap((target) => readingsOf(target, { job: jobs.get(target) }, at))),
  };
}

/** After a refresh only the program says what a job should be. A preview is slow, so it is run only then. */
async function asDeclared(jobs: StoredJob[], flags: JobFlags): Promise<StoredJob[]> {
  if (flags.plan !== undefined || !jobs.some(({ refreshed }) => refreshed)) return jobs;
  const preview = await loadPlan(flags, "preview").catch(asFailure);
  if ("failure" in preview) {
    note(preview.failure);
    return jobs;
  }
  const declared = new Map(storedJobs(preview).map((job) => [job.jobId, job]));
  return jobs.map((job) => {
    const { spec, directions, refreshed, isPreview } = (job.refreshed ? declared.get(job.jobId) : undefined) ?? job;
    return { ...job, spec, directions, refreshed, isPreview };
  });
}

/** When nothing at all could be read, as with wrong credentials, the cause is said once. */
async function readFirst(targets: Target[]): Promise<Reading[]> {
  const readings = await readTargets(targets);
  const [failure, ...others] = new Set(readings.map((reading) => reading.failure));
  if (failure !== undefined && others.length === 0) throw new UserError(failure);
  return readings;
}

async function inStack(flags: JobFlags, names: readonly string[], { clock, onTargets }: Search): Promise<Found> {
  const [state, settings] = await Promise.all([loadPlan(flags, "state"), loadSettings(flags)]);
  const all = storedJobs(state);
  const jobs = await asDeclared(named(all, names), flags);
  const cloud = new Cloud(settings, { clock, secrets: [...new Set(all.flatMap(({ secrets }) => secrets))] });
  const regions = new Map<string, Dts>();
  const targets = jobs.map((stored): Target => {
    const { name, jobId, reverseJobId, twoWay, ours, account, region } = stored;
    const place = JSON.stringify([account.id, account.profile, account.roleArn, region]);
    const dts = cached(regions, place, () => ({ cloud: cloud.forAccount(account), region }));
    return { name, jobId, reverseJobId, twoWay, ours, dts, stored };
  });
  const readings = readFirst(targets);
  onTargets?.(targets);
  return { targets, readings };
}

/** The jobs of a region, a saved plan or the stack; all of them, or those named. */
export function findJobs(names: readonly string[], flags: JobFlags, search: Search): Promise<Found> {
  return flags.region === undefined ? inStack(flags, names, search) : inRegion(flags.region, names, flags, search);
}

/** For a command that gives a verdict, which must not pass because it looked at nothing. */
export async function requireJobs(names: readonly string[], flags: JobFlags, search: Search): Promise<Found> {
  const found = await findJobs(names, flags, search);
  if (found.targets.length === 0)
    throw new UserError("No DTS jobs were found. Check the stack, the plan or the region.");
  return found;
}
