import type { Dts } from "../alicloud/dts";
import type { JobRef } from "../alicloud/job-writes";
import type { LiveJob } from "../alicloud/live-job";
import type { Way } from "../model/direction";

/** What a step is sent with: one direction's job during `up`. Every wait ends at the operation's deadline. */
export interface JobClient {
  readonly dts: Dts;
  /** What DTS last said of the job. */
  readonly live: LiveJob;
  readonly instanceId: string;
  readonly ref: JobRef;
  /** How a message names it: "Job abc", "The reverse job abc". */
  readonly title: string;
  /** The job of either direction of the same link. */
  direction(way: Way): JobClient;
  log(text: string): void;
  refresh(): Promise<LiveJob>;
  /** Reads the job until a call that DTS has accepted shows. False if it does not show soon. */
  shows(effect: (live: LiveJob) => boolean): Promise<boolean>;
  /** Waits, as long as the operation may take, until the job is as `goal` says. */
  until(goal: string, reached: (live: LiveJob) => boolean): Promise<void>;
  catchUp(): Promise<void>;
  /** Starts or resumes it. False if it stays as it was. */
  start(): Promise<boolean>;
  /** Throws if the job is in a state that only a person can get it out of. */
  requireHeadway(): void;
}
