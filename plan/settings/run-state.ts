import { tell } from "../../alicloud/dts";
import { unlessWrongState } from "../../alicloud/errors";
import { target } from "../../alicloud/job-writes";
import { UserError } from "../../model/errors";
import type { Step } from "../change-plan";
import type { Comparison, Setting } from "../comparison";
import type { JobClient } from "../job-client";
import { hasExpired, hasFailed, isMoving, LONGEST_PAUSE_DAYS, MAX_LAG_SECONDS } from "../job-states";

function isPaused({ live, launches, specs }: Comparison): boolean {
  return !launches && (live ?? specs.stored).state === "paused";
}

/** Whether the program asks for a state now. Otherwise a pause or a resume made in the console is kept. */
function isAsked(job: Comparison): boolean {
  const [before, after] = job.both((_, spec) => spec.state);
  const edited = before !== after && (after !== undefined || before === "paused");
  return edited || job.isUnsettled(job.part("state")) || hasFailed(job.live);
}

export function endsPaused(job: Comparison): boolean {
  return isAsked(job) ? job.specs.declared.state === "paused" : isPaused(job);
}

export function staysPaused(job: Comparison): boolean {
  return isPaused(job) && endsPaused(job);
}

/** Adds a step that DTS takes only from a job that is not paused, or its refusal. */
export function whileRunning(job: Comparison, field: string, step: Omit<Step, "way">): void {
  if (!staysPaused(job)) {
    job.step(step);
    return;
  }
  const how =
    job.specs.declared.state === "running"
      ? "Run `pulumi up --refresh`, which resumes it."
      : 'Set `state: "running"` with it.';
  job.refuse(job.part(field), `DTS cannot make this change while the job is paused. ${how}`);
}

/** An earlier step may have set the job running already. */
async function sendResume(job: JobClient): Promise<void> {
  if (job.live.state !== "paused" && !hasFailed(job.live)) return;
  if (!(await job.start())) job.requireHeadway();
}

/** A failed job is resumed only after all changes that DTS accepts in that state, because one of them may fix the failure. */
export function retry(point: "first" | "before-objects" | "last"): Setting {
  return {
    plan(job) {
      if (job.launches || !hasFailed(job.live) || endsPaused(job)) return;
      const lag = job.live?.lagSeconds;
      const due = lag === undefined ? "first" : lag < MAX_LAG_SECONDS ? "last" : "before-objects";
      if (due === point) job.step({ kind: "resume", says: "resumes the failed job", parts: [], send: sendResume });
    },
  };
}

export const resume: Setting = {
  plan(job) {
    const part = job.part("state");
    const { state } = job.specs.declared;
    if (isPaused(job) && !endsPaused(job)) {
      job.step({ kind: "resume", says: "resumes the job", parts: [part], send: sendResume });
    } else if (state && job.live && !isAsked(job) && isPaused(job) !== (state === "paused")) {
      job.changedOutside(part, ["state"], isPaused(job) ? "paused" : "running");
    }
  },
};

async function sendPause(job: JobClient, afterLoad: boolean): Promise<void> {
  if (afterLoad) await job.catchUp();
  if (hasFailed(await job.refresh()) && !hasExpired(job.live)) {
    const advice = '`state: "running"` resumes it.';
    job.log(`${job.title} is ${job.live.status}, so it writes nothing and cannot be paused. ${advice}`);
    return;
  }
  await job.until("be ready to pause", (live) => isMoving(live) || ["retrying", "paused"].includes(live.state));
  if (job.live.state === "paused") return;
  await tell(job.dts, "SuspendDtsJob", target(job.ref)).catch(unlessWrongState);
  if (!(await job.shows(({ state }) => state === "paused")))
    throw new UserError(`${job.title} was told to pause but is ${job.live.status}. Run \`pulumi up\` again.`);
  const end = new Date(job.dts.cloud.options.clock.now() + LONGEST_PAUSE_DAYS * 86_400_000);
  const lastDay = end.toISOString().slice(0, 16).replace("T", " ");
  job.log(
    `${job.title} is paused, and still billed. DTS cannot resume it after ${lastDay} UTC, ${LONGEST_PAUSE_DAYS} days from now.`,
  );
}

export const pause: Setting = {
  plan(job) {
    // After one of these, DTS may run a job that was paused.
    const mayWake = job.planned.some(({ kind }) => kind === "password" || kind === "repoint");
    if (!endsPaused(job) || (isPaused(job) && !mayWake)) return;
    const isStopped = isPaused(job) || (!job.launches && hasFailed(job.live));
    const afterLoad = job.planned.some(({ loads }) => loads) && job.specs.declared.waitUntil !== "started";
    job.step({
      kind: "pause",
      says: isStopped ? "keeps the job stopped" : `pauses the job (DTS can resume it for ${LONGEST_PAUSE_DAYS} days)`,
      parts: isPaused(job) ? [] : [job.part("state")],
      send: (client) => sendPause(client, afterLoad),
    });
  },
};
