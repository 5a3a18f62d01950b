import { readJob } from "../alicloud/job-reads";
import type { LiveJob } from "../alicloud/live-job";
import { directionsOf, type Direction, type Way } from "../model/direction";
import type { Side } from "../model/endpoints";
import { UserError } from "../model/errors";
import type { Spec } from "../model/spec";
import { Job } from "./job";
import type { Operation } from "./operation";
import type { Standing } from "./state";

/** What a create or an update has learnt and done so far. If it fails, this is what the state is written from. */
export class Run {
  readonly jobs: Partial<Record<Way, Job>> = {};
  /** The ids of what exists, noted as soon as DTS gives them. */
  readonly ids: { jobId?: string; instanceId?: string } = {};
  /** Sides whose new password was sent, and whether it is sure to be in force in every direction. */
  readonly passwords = new Map<Side, "doubtful" | "set">();

  /** Whether every setting is in place, and only waiting and pausing are left. */
  converged = false;
  /** Whether a refresh has shown the user that billing was changed outside. */
  billingDriftShown = false;

  /** `previous` is absent for a new job, and for one whose creation left no state. */
  constructor(
    readonly operation: Operation,
    readonly mark: string,
    public previous: Spec | undefined,
    /** What the last run left undone. */
    readonly interrupted: Pick<Standing["progress"], "unfinished" | "loading">,
  ) {}

  direction(way: Way): Direction {
    const [forward, reverse = forward] = directionsOf(this.operation.spec);
    return way === "forward" ? forward : reverse;
  }

  track(way: Way, live: LiveJob): Job {
    const applied = this.previous && directionsOf(this.previous).find((direction) => direction.way === way);
    if (way === "forward") Object.assign(this.ids, { jobId: live.id, instanceId: live.instanceId });
    return (this.jobs[way] = new Job(this.operation, this.direction(way), applied, live));
  }

  /** Tracks a job that DTS has only just made, and may not show at once. */
  async trackNew(way: Way, jobId: string): Promise<Job> {
    if (way === "forward") this.ids.jobId = jobId;
    const live = await this.operation.poll(() => readJob(this.operation.dts, jobId, way));
    if (!live) throw new UserError(`DTS made job ${jobId} but does not show it. Run \`pulumi up\` again.`);
    return this.track(way, live);
  }
}
