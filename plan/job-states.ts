import type { LiveJob } from "../alicloud/live-job";

/** A job that is this close to its source has caught up. A busy or distant one never shows less than `busy`. */
export const CAUGHT_UP_SECONDS = { idle: 2, busy: 30 };

/** DTS changes objects only under this lag. */
export const MAX_LAG_SECONDS = 600;

export const LONGEST_PAUSE_DAYS = 7;

/** Whether DTS has begun to move data, or will by itself. The job cannot be configured again after that. */
export function hasStarted(job: LiveJob | undefined): boolean {
  if (!job) return false;
  if (job.state === "prechecking" || job.state === "precheck-passed") return job.paid;
  // A change of objects has a precheck too.
  return !["unconfigured", "not-started", "precheck-failed"].includes(job.state) || job.incrementalBegan;
}

export function isMoving({ state }: LiveJob): boolean {
  return state === "loading" || state === "synchronizing";
}

export function isWithin(seconds: number, { state, caughtUp, lagSeconds = Infinity }: LiveJob): boolean {
  return state === "synchronizing" && (caughtUp || lagSeconds < seconds);
}

export function hasFailed(job: LiveJob | undefined): boolean {
  return job?.state === "failed" || job?.state === "precheck-failed";
}

/** While a job does not run, its lag grows with the clock. */
export function hasExpired({ state, lagSeconds = 0 }: LiveJob): boolean {
  return (state === "failed" || state === "paused") && lagSeconds > LONGEST_PAUSE_DAYS * 86_400;
}

/** DTS may show a deleted job as ended, or not at all. */
export function hasEnded(job: LiveJob | undefined): boolean {
  return !job || job.state === "ended";
}
