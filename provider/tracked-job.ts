import type { Dts } from "../alicloud/dts";
import { unlessWrongState } from "../alicloud/errors";
import { readJob, readListedJob } from "../alicloud/job-reads";
import { startJob, type JobRef } from "../alicloud/job-writes";
import { required, type LiveJob } from "../alicloud/live-job";
import type { Way } from "../model/direction";
import { UserError } from "../model/errors";
import type { JobState } from "../model/status";
import { REBUILD_ADVICE } from "../plan/change-plan";
import type { JobClient } from "../plan/job-client";
import { CAUGHT_UP_SECONDS, hasExpired, isWithin, LONGEST_PAUSE_DAYS } from "../plan/job-states";
import type { Operation } from "./operation";

/** States that no wait will end, with what to do. */
const deadEnds: Partial<Record<JobState, string>> = {
  failed: "Remove the cause, then run `pulumi up --refresh` to resume it.",
  "precheck-failed": "See the precheck in the DTS console, then run `pulumi up` again.",
  paused: 'Resume it in the console or with `state: "running"`, then run `pulumi up` again.',
  locked:
    "DTS locks an instance that has expired or is unpaid, and releases it after 7 days. Pay, then run `pulumi up` again.",
  ended: `It was stopped or deleted outside Pulumi, and DTS cannot start it again. ${REBUILD_ADVICE}`,
  unknown: "This release does not know that status. See the job in the DTS console, then run `pulumi up` again.",
};

const EXPIRED = `It has not run for over ${LONGEST_PAUSE_DAYS} days, after which DTS cannot resume a job. ${REBUILD_ADVICE}`;

const QUIET_MS = 3_000;
const PROGRESS_EVERY_MS = 15_000;
/** A small lag that lasts this long counts as caught up. */
const STEADY_MS = 60_000;

/** Reads and waits on one direction's job during a create or an update. Each reading goes into the journal. */
export class TrackedJob implements JobClient {
  readonly dts: Dts;

  constructor(
    readonly operation: Operation,
    readonly way: Way,
  ) {
    this.dts = operation.dts;
  }

  get live(): LiveJob {
    const reading = this.operation.journal.jobs[this.way];
    if (!reading) throw new Error(`the ${this.way} job has not been read`);
    return reading;
  }

  get instanceId(): string {
    return required(this.live, "instanceId");
  }

  get ref(): JobRef {
    return { id: this.live.id, instanceId: this.live.instanceId, way: this.way };
  }

  get title(): string {
    return `${this.way === "reverse" ? "The reverse job" : "Job"} ${this.live.id}`;
  }

  direction(way: Way): TrackedJob {
    return new TrackedJob(this.operation, way);
  }

  log(text: string): void {
    this.operation.log(text);
  }

  async refresh(): Promise<LiveJob> {
    const found = await readJob(this.dts, this.live.id, this.way);
    return this.operation.journal.saw(this.way, found ?? { ...this.live, status: "Finished", state: "ended" });
  }

  /** Reads a job that DTS has only just made, and may not show at once. */
  async track(jobId: string): Promise<void> {
    const live = await this.operation.poll(() => readJob(this.dts, jobId, this.way));
    if (!live) throw new UserError(`DTS made job ${jobId} but does not show it. Run \`pulumi up\` again.`);
    this.operation.journal.saw(this.way, live);
  }

  requireHeadway(): void {
    const { status, error } = this.live;
    const advice = hasExpired(this.live) ? EXPIRED : deadEnds[this.live.state];
    if (advice) throw new UserError(`${this.title} is ${status}${error ? ` (${error})` : ""}. ${advice}`);
  }

  async shows(effect: (live: LiveJob) => boolean, limitMs?: number): Promise<boolean> {
    return (await this.operation.poll(async () => effect(await this.refresh()), limitMs)) ?? false;
  }

  async until(goal: string, reached: (live: LiveJob) => boolean): Promise<void> {
    const report = this.reporter();
    const done = await this.operation.poll(async (waitedMs) => {
      if (waitedMs > 0) await this.refresh();
      if (reached(this.live)) return true;
      this.requireHeadway();
      if (waitedMs >= QUIET_MS) await report();
      return false;
    }, Infinity);
    if (done) return;
    throw new UserError(
      `Timed out waiting for job ${this.live.id} to ${goal}; it is ${this.live.status}. It keeps running in DTS, and the next ` +
        `\`pulumi up\` continues from there. \`timeouts.${this.operation.kind}\` allows more time.`,
    );
  }

  async catchUp(): Promise<void> {
    let steadySince: number | undefined;
    await this.until("catch up", (live) => {
      const now = this.operation.clock.now();
      steadySince = isWithin(CAUGHT_UP_SECONDS.busy, live) ? (steadySince ?? now) : undefined;
      return isWithin(CAUGHT_UP_SECONDS.idle, live) || now - (steadySince ?? now) >= STEADY_MS;
    });
  }

  async start(): Promise<boolean> {
    const before = this.live.state;
    await startJob(this.dts, this.ref).catch(unlessWrongState);
    return this.shows(({ state }) => state !== before);
  }

  /** Makes a function that prints the job's progress when it has changed. */
  private reporter(): () => Promise<void> {
    let reported = { status: "", detail: "", at: 0 };
    return async () => {
      const { id, status, state, lagSeconds } = this.live;
      const at = this.operation.clock.now();
      if (status === reported.status && at - reported.at < PROGRESS_EVERY_MS) return;
      // Only the job list has it, and it is not worth failing for.
      const row = state === "loading" ? await readListedJob(this.dts, id).catch(() => undefined) : undefined;
      const detail = row?.loadedPercent
        ? `, ${row.loadedPercent}% loaded`
        : lagSeconds
          ? `, ${Math.round(lagSeconds)} s behind`
          : "";
      if (status !== reported.status || detail !== reported.detail) this.log(`${this.title} is ${status}${detail}`);
      reported = { status, detail, at };
    };
  }
}
