import type { Job } from "./jobs/job";
import type { Level, Limit } from "./rule";

/** A limit that no program here can check. */
export interface Note extends Limit {
  /** Narrows the jobs for which it is shown. */
  when?: (job: Job) => boolean;
}

export const notes: readonly Note[] = [];

/** The limits that `dts-guard cutover` checks. */
export const runtimeChecks: readonly (Limit & { level: Level })[] = [
  {
    id: "cutover-zero-latency",
    level: "error",
    scope: ["X→*"],
    evidence: ["runtime"],
    summary:
      "A planned switch of traffic waits until DTS reports no lag; otherwise the new site has wrong or missing rows.",
  },
  {
    id: "cutover-within-rpo",
    level: "warning",
    scope: ["X→*"],
    evidence: ["runtime"],
    summary:
      "An emergency switch may go ahead while the changes not yet applied span less than the recovery point objective; that window is lost and must be repaired.",
  },
  {
    id: "cutover-beyond-rpo",
    level: "error",
    scope: ["X→*"],
    evidence: ["runtime"],
    summary:
      "An emergency switch waits for the failed site if the changes not yet applied span the recovery point objective or more.",
  },
];
