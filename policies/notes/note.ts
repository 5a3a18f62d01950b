import type { Job } from "../jobs/job";
import type { Limit } from "../rule";

/** A limit that no program here can check. */
export interface Note extends Limit {
  /** Narrows the jobs for which it is shown. */
  when?: (job: Job) => boolean;
}

export const loads = (job: Job): boolean => !job.knows("phases") || job.phases.full;
