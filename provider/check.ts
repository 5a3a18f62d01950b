import { listJobs } from "../alicloud/job-reads";
import type { ListedJob } from "../alicloud/live-job";
import { refusalsOfChange } from "../model/changes";
import { inputProblems } from "../model/inputs";
import { valueAt } from "../model/json";
import { splitName } from "../model/mark";
import { UNKNOWN } from "../model/unknown";
import type { Host } from "./operation";
import { binds } from "./readings";
import type { Props } from "./state";

/** `check` is given no outputs, so a resource's job is found by its owner's half of the mark. */
async function jobsOf({ cloud }: Host, olds: Props, news: Props): Promise<ListedJob[]> {
  const owner = String(olds.owner);
  const regions = new Set([olds, news].map((inputs) => valueAt(inputs, ["destination", "region"])));
  const lists = [...regions].map(async (region) =>
    typeof region === "string" && region !== UNKNOWN ? listJobs({ cloud, region }, { nameContains: owner }) : [],
  );
  return (await Promise.all(lists))
    .flat()
    .filter((job) => job.phase !== "ended" && splitName(job.name).mark?.startsWith(owner));
}

/** Why these inputs are malformed, or cannot be reached from the stored ones. */
export async function check(host: Host, olds: Props, news: Props, twoWay: boolean): Promise<string[]> {
  const problems = inputProblems(news, twoWay);
  if (problems.length > 0) return problems;

  const refusals = refusalsOfChange(olds, news, twoWay);
  // A refusal stands unless DTS shows that the job never got far enough for it to matter.
  const jobs = refusals.some(({ fixedBy }) => fixedBy) ? await jobsOf(host, olds, news).catch(() => []) : [];
  return refusals
    .filter((refusal) => jobs.length === 0 || jobs.some((job) => binds(refusal, job, job.reverse)))
    .map(({ field, reason }) => `${field}: ${reason}`);
}
