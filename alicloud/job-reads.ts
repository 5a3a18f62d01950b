import * as z from "zod";
import type { Way } from "../model/direction";
import { ask, wireDirection, type Dts } from "./dts";
import { ifNotFound } from "./errors";
import { jobDetail, listedJob, type ListedJob, type LiveJob } from "./live-job";
import { optionalText } from "./reply";

/** Undefined if DTS knows no such job. A deleted job may also still be found, as ended. */
export function readJob(dts: Dts, jobId: string, way: Way = "forward"): Promise<LiveJob | undefined> {
  const params = { DtsJobId: jobId, SynchronizationDirection: wireDirection[way] };
  return ask(dts, "DescribeDtsJobDetail", params, jobDetail).catch(ifNotFound);
}

export function readJobOfInstance(dts: Dts, instanceId: string, way: Way): Promise<LiveJob | undefined> {
  const params = { DtsInstanceID: instanceId, SynchronizationDirection: wireDirection[way] };
  return ask(dts, "DescribeDtsJobDetail", params, jobDetail).catch(ifNotFound);
}

/** The largest page that every edition of the API's description allows. */
const PAGE_SIZE = 30;

const jobPage = z.object({ TotalRecordCount: z.coerce.number(), DtsJobList: z.array(listedJob).nullish() });

/** The region's sync jobs, ended ones included. `nameContains` is a fuzzy search, so check what it returns. */
export async function listJobs(
  dts: Dts,
  filter: { jobId?: string; nameContains?: string; status?: string } = {},
): Promise<ListedJob[]> {
  const params = {
    // Without JobType the call lists migration jobs.
    JobType: "SYNC",
    Region: dts.region,
    PageSize: PAGE_SIZE,
    DtsJobId: filter.jobId,
    Status: filter.status,
    ...(filter.nameContains && { Type: "name", Params: filter.nameContains }),
  };
  const jobs = new Map<string, ListedJob>();
  for (let PageNumber = 1; ; PageNumber++) {
    const page = await ask(dts, "DescribeDtsJobs", { ...params, PageNumber }, jobPage).catch(ifNotFound);
    const before = jobs.size;
    for (const job of page?.DtsJobList ?? []) jobs.set(job.id, job);
    if (!page || jobs.size === before || jobs.size >= page.TotalRecordCount) return [...jobs.values()];
  }
}

/** One job with its tags and its reverse job, in one call. A new job may be listed late. */
export async function readListedJob(dts: Dts, jobId: string): Promise<ListedJob | undefined> {
  return (await listJobs(dts, { jobId })).find((job) => job.id === jobId);
}

export interface PrecheckFailure {
  item: string;
  /** DTS's texts, which are often only message keys. */
  details: string[];
  canSkip: boolean;
}

const precheckPage = z.object({
  JobId: optionalText,
  TotalRecordCount: z.coerce.number().catch(0),
  JobProgress: z
    .array(
      z.object({
        Item: z.string(),
        State: optionalText,
        CanSkip: optionalText,
        ErrMsg: optionalText,
        ErrDetail: optionalText,
        Logs: z.array(z.object({ ErrData: optionalText, ErrMsg: optionalText })).nullish(),
      }),
    )
    .nullish(),
});

export async function readPrecheck(
  dts: Dts,
  jobId: string,
): Promise<{ precheckId: string | undefined; failures: PrecheckFailure[] }> {
  const failures: PrecheckFailure[] = [];
  for (let PageNo = 1, seen = 0; ; PageNo++) {
    const params = { DtsJobId: jobId, JobCode: "01", StructType: "before", PageNo };
    const page = await ask(dts, "DescribePreCheckStatus", params, precheckPage);
    const items = page.JobProgress ?? [];
    for (const { Item, State, CanSkip, ErrMsg, ErrDetail, Logs } of items) {
      const texts = [ErrMsg, ErrDetail, ...(Logs ?? []).flatMap((log) => [log.ErrMsg, log.ErrData])];
      const details = [...new Set(texts)].filter((text) => text !== undefined);
      if (State?.toLowerCase() === "failed") failures.push({ item: Item, details, canSkip: CanSkip !== "false" });
    }
    seen += items.length;
    if (items.length === 0 || seen >= page.TotalRecordCount) return { precheckId: page.JobId, failures };
  }
}

/** The reverse job on a forward job's instance, if it has one yet. */
export async function readReverse(dts: Dts, forward: LiveJob): Promise<LiveJob | undefined> {
  const found = forward.instanceId ? await readJobOfInstance(dts, forward.instanceId, "reverse") : undefined;
  return found?.id === forward.id ? undefined : found;
}
