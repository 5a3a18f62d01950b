import { Cloud } from "../../alicloud/cloud";
import type { Dts } from "../../alicloud/dts";
import { listJobs, readJob } from "../../alicloud/job-reads";
import { required, type ListedJob } from "../../alicloud/live-job";
import { UserError } from "../../model/errors";
import { splitName } from "../../model/mark";
import { readAlerts } from "../../plan/settings/alerts";
import { readTags } from "../../plan/settings/tags";
import type { AdoptFlags } from "../commands/adopt";
import { forEach } from "../concurrency";
import { loadRegionSettings } from "../plans/load";
import { note, print } from "../terminal";
import { argumentsFor, type Existing } from "./arguments";
import { program } from "./program";

function whyNot(job: ListedJob, named: boolean): string | undefined {
  if (job.state === "ended") return "it has ended";
  if (job.state === "unconfigured") return "it is not configured";
  if (!job.instanceId) return "it was never paid for";
  return !named && splitName(job.name).mark ? "a resource manages it already" : undefined;
}

/** Only a job's detail names another account's role, or counts PolarDB-X storage. */
async function inFull(dts: Dts, row: ListedJob): Promise<Existing> {
  const reverse = row.reverse?.state === "unconfigured" || row.reverse?.state === "ended" ? undefined : row.reverse;
  const [detail, tags, alerts, reverseAlerts] = await Promise.all([
    readJob(dts, row.id),
    row.tags ?? readTags(dts, required(row, "instanceId")),
    readAlerts(dts, row.id),
    reverse && readAlerts(dts, reverse.id),
  ]);
  return { forward: detail ?? row, tags, alerts, reverse, reverseAlerts };
}

export async function adopt({ region, job: jobId, stack }: AdoptFlags): Promise<void> {
  const dts = { cloud: new Cloud(await loadRegionSettings(stack)), region };
  const rows = (await listJobs(dts, { jobId })).filter(
    (row) => jobId === undefined || [row.id, row.reverse?.id].includes(jobId),
  );
  const adoptable = [];
  for (const row of rows) {
    const reason = whyNot(row, jobId !== undefined);
    if (!reason) adoptable.push(row);
    else if (jobId !== undefined || row.state !== "ended") note(`Left out ${row.id} ("${row.name}"): ${reason}.`);
  }
  if (adoptable.length === 0) {
    throw new UserError(
      `${region} has no job${jobId ? ` ${jobId}` : ""} to adopt. DTS keeps a job in its destination's region.`,
    );
  }
  print(program(await forEach(adoptable, async (row) => argumentsFor(await inFull(dts, row)))));
}
