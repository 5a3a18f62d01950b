// Whether tables that were added to a job have been loaded. A sub-job loads them, and only the job's detail shows it.
import pLimit from "p-limit";
import type { Dts } from "../../alicloud/dts";
import { readJob } from "../../alicloud/job-reads";
import type { Way } from "../../model/direction";
import type { JobState } from "../../model/status";
import { cached, listText } from "../../policies/collections";
import { CALLS_AT_ONCE } from "../concurrency";
import type { Problem } from "./problems";
import { asFailure, type Reading, type Target } from "./reading";

/** A sub-job that has loaded its objects catches up, and ends when it is merged into the job. */
const pendingStates: readonly JobState[] = [
  "not-started",
  "prechecking",
  "precheck-passed",
  "loading",
  "synchronizing",
];

async function readLoadProblem(dts: Dts, jobId: string, way: Way): Promise<Problem | undefined> {
  const detail = await readJob(dts, jobId, way).catch(asFailure);
  if (!detail || "failure" in detail) {
    return { code: "unreadable", text: `The job's detail could not be read. ${detail?.failure ?? ""}`.trim() };
  }
  if (!detail.subJobStates) {
    return {
      code: "unreadable",
      text: "DTS's reply does not say whether added tables are still loading (SubSyncJob).",
    };
  }
  // A change that failed its precheck added nothing, which the comparison with the program shows.
  const open = detail.subJobStates.filter((state) => state !== "ended" && state !== "precheck-failed");
  if (open.length === 0) return undefined;
  return open.every((state) => pendingStates.includes(state))
    ? { code: "state", text: "Tables that were added to the job are still loading.", temporary: true }
    : { code: "state", text: `The load of tables that were added to the job is ${listText(open)}.` };
}

/** As many details as DTS allows while a large region is listed. More would be wasted if that region does not answer. */
const MOST_READ_AHEAD = 80;

/** Reads each job's detail once. These calls are what a large stack waits for, so they start as early as they can. */
export class Loads {
  private readonly limit = pLimit(CALLS_AT_ONCE);
  private readonly problems = new Map<string, Promise<Problem | undefined>>();

  /** Starts on jobs while their region is still being listed. */
  readAhead(targets: readonly Target[]): void {
    for (const { dts, jobId } of targets) {
      if (jobId && this.problems.size < MOST_READ_AHEAD) void this.read(dts, jobId, "forward");
    }
  }

  start(readings: readonly Reading[]): void {
    for (const reading of readings) void this.problemOf(reading);
  }

  async problemOf({ target, way, job }: Reading): Promise<Problem | undefined> {
    return job && this.read(target.dts, job.id, way);
  }

  private read(dts: Dts, jobId: string, way: Way): Promise<Problem | undefined> {
    return cached(this.problems, jobId, () => this.limit(readLoadProblem, dts, jobId, way));
  }
}
