import pLimit from "p-limit";
import type { Cloud } from "../../alicloud/cloud";
import { readJob, readListedJob } from "../../alicloud/job-reads";
import type { ListedJob, LiveJob } from "../../alicloud/live-job";
import type { Way } from "../../model/direction";

/** A job to look up in DTS. */
export interface Target {
  name: string;
  /** Absent if the stack has not created it. */
  jobId: string | undefined;
  /** The forward destination's region, where DTS keeps the job. */
  region: string;
  /** Whether the stack declares a way back, which must then exist. */
  twoWay: boolean;
  /** Set for a job of one of this package's resources, which `pulumi up` can repair. */
  ours: boolean;
}

/** One direction of a job at one moment. */
export interface Reading {
  target: Target;
  way: Way;
  /** The name, with the direction if there are two. */
  label: string;
  /** Absent if DTS does not know it. */
  job: (LiveJob & Partial<Pick<ListedJob, "loadedPercent">>) | undefined;
}

const CONCURRENT_CALLS = 8;

export function readingsOf(target: Target, job: (LiveJob & Partial<ListedJob>) | undefined): Reading[] {
  if (!target.twoWay && !job?.reverse) return [{ target, way: "forward", label: target.name, job }];
  return [
    { target, way: "forward", label: `${target.name} (forward)`, job },
    { target, way: "reverse", label: `${target.name} (reverse)`, job: job?.reverse },
  ];
}

async function readTarget(cloud: Cloud, target: Target): Promise<Reading[]> {
  const { jobId, region } = target;
  if (jobId === undefined) return readingsOf(target, undefined);
  const dts = { cloud, region };
  const listed = await readListedJob(dts, jobId);
  if (listed) return readingsOf(target, listed);
  // The list is late to show a new job, and has no row for a reverse one.
  return readingsOf(target, await readJob(dts, jobId));
}

export async function readTargets(cloud: Cloud, targets: readonly Target[]): Promise<Reading[]> {
  const limit = pLimit(CONCURRENT_CALLS);
  return (await Promise.all(targets.map((target) => limit(() => readTarget(cloud, target))))).flat();
}
