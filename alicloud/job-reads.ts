import * as z from "zod";
import type { Way } from "../model/direction";
import { ask, wireDirection, type Dts } from "./dts";
import { CloudError, ifNotFound } from "./errors";
import { jobDetail, listedJob, type ListedJob, type LiveJob } from "./live-job";
import { readAllPages, rowsOf, totalCount } from "./paging";
import { products } from "./products";

/** Undefined if DTS knows no such job. A deleted job may also still be found, as ended. */
export function readJob(dts: Dts, jobId: string, way: Way = "forward"): Promise<LiveJob | undefined> {
  return readDetail(dts, { DtsJobId: jobId }, way);
}

export function readJobOfInstance(dts: Dts, instanceId: string, way: Way): Promise<LiveJob | undefined> {
  return readDetail(dts, { DtsInstanceID: instanceId }, way);
}

async function readDetail(dts: Dts, id: object, way: Way): Promise<LiveJob | undefined> {
  const params = { ...id, SynchronizationDirection: wireDirection[way] };
  const job = await ask(dts, "DescribeDtsJobDetail", params, jobDetail).catch(ifNotFound);
  redactError(dts, job);
  return job;
}

function redactError({ cloud }: Dts, job: LiveJob | undefined): void {
  if (job?.error) job.error = cloud.redact(job.error);
}

/** The largest page that every edition of the API's description allows. */
const PAGE_SIZE = 30;

const jobPage = z
  .object({ TotalRecordCount: totalCount, DtsJobList: rowsOf(listedJob) })
  .transform((page) => ({ rows: page.DtsJobList, total: page.TotalRecordCount }));

/**
 * The region's sync jobs, ended ones included. `nameContains` is a fuzzy search, so check what it returns.
 * `onPage` gets rows early, in any order and perhaps twice.
 */
export function listJobs(
  dts: Dts,
  filter: { jobId?: string; nameContains?: string; status?: string } = {},
  onPage?: (jobs: ListedJob[]) => void,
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
  return readAllPages({
    action: "dts:DescribeDtsJobs",
    async readPage(PageNumber) {
      const page = await ask(dts, "DescribeDtsJobs", { ...params, PageNumber }, jobPage);
      for (const job of page.rows.flatMap((row) => [row, row.reverse])) redactError(dts, job);
      onPage?.(page.rows);
      return page;
    },
    keyOf: (job) => job.id,
    pagesAtOnce: products.dts.rateLimits.DescribeDtsJobs.calls,
  }).catch((error: unknown) => {
    // "Not found" is an answer only to a question about one job.
    if (filter.jobId && error instanceof CloudError && error.notFound) return [];
    throw error;
  });
}

/** One job with its tags and its reverse job, in one call. A new job may be listed late. */
export async function readListedJob(dts: Dts, jobId: string): Promise<ListedJob | undefined> {
  return (await listJobs(dts, { jobId })).find((job) => job.id === jobId);
}

/** The reverse job on a forward job's instance, if it has one yet. */
export async function readReverse(dts: Dts, forward: LiveJob): Promise<LiveJob | undefined> {
  const found = forward.instanceId ? await readJobOfInstance(dts, forward.instanceId, "reverse") : undefined;
  return found?.id === forward.id ? undefined : found;
}
