import type { Dts } from "../../alicloud/dts";
import { directionsOf, type Way } from "../../model/direction";
import { own } from "../../model/json";
import type { Spec } from "../../model/spec";
import { planOf, type ChangePlan } from "../change-plan";
import { Comparison, type Setting } from "../comparison";
import { hasEnded, hasStarted } from "../job-states";
import type { LiveJobs, PlanRequest } from "../request";
import { alerts } from "./alerts";
import { billing } from "./billing";
import { addresses, passwords } from "./connection";
import { fixedFields } from "./fixed-fields";
import { instanceClass } from "./instance-class";
import { launch } from "./launch";
import { name } from "./name";
import { objects } from "./objects";
import { rateLimits } from "./rate-limits";
import { reserve } from "./reserve";
import { resourceGroup } from "./resource-group";
import { endsPaused, pause, resume, retry } from "./run-state";
import { tags } from "./tags";
import { tuning } from "./tuning";

// To add a setting, give it a field in `model/spec.ts`, write one file in this folder, and list it below: under `instance`
// if a resource has one value, or under `job` if each direction has its own. The second kind also needs a field of
// `Direction` in `model/direction.ts`, and is read from `job.declared`, not from `job.specs`.
// `resource-group.ts` shows one value. `tags.ts` shows several keys, and a value that takes a call of its own to read.
// A new job gets a setting's steps after its launch. Return early on `job.buys` or `job.launches` only if the purchase
// or the configuration in `alicloud/job-writes.ts` sends the value.
// The preview, the pull request comment, `refresh`, `adoptJobId` and recovery after a failure need nothing more.

/** Every setting, in the order in which its steps are sent. */
const settings = {
  /** In both directions before anything that waits, since a job with a stale password or address is failing. */
  urgent: [fixedFields, passwords, name, resume, addresses],
  /** Through the forward job, and before any wait for the lag that a larger class may be meant to cure. */
  instance: [resourceGroup, tags, instanceClass, billing],
  /** All of the forward job's, and then all of the reverse job's. */
  job: [retry("first"), reserve, retry("before-objects"), objects, retry("last"), rateLimits, tuning, alerts],
  last: [pause],
} satisfies Record<string, Setting[]>;

/** Runs every setting over a resource's jobs. A job that is new, or has not started, is launched first. */
export function planSettings(request: PlanRequest, { adopts = false } = {}): ChangePlan {
  const plan = planOf([]);
  function run(chosen: Setting[], jobs: Comparison[]): void {
    for (const setting of chosen) for (const job of jobs) setting.plan(job, job.live?.lookups?.get(setting));
  }
  const forward = new Comparison(request, "forward", plan, adopts);
  const back = request.declared.twoWay ? [new Comparison(request, "reverse", plan, adopts)] : [];
  // The reverse job can start only after the forward job runs.
  const reverse = back.filter(({ launches }) => !launches || forward.launches || !endsPaused(forward));
  run([launch], [forward]);
  run(settings.urgent, [forward, ...reverse]);
  run([...settings.instance, ...settings.job], [forward]);
  run([launch, ...settings.job], reverse);
  run(settings.last, [forward, ...reverse]);
  return plan;
}

/** How the live jobs differ from a spec, and what DTS's replies did not show. */
export function outsideChanges(spec: Spec, live: LiveJobs | undefined): Pick<ChangePlan, "outside" | "unread"> {
  // With nothing declared that is not stored, the time plays no part.
  return planSettings({ stored: spec, declared: spec, live, now: 0 });
}

/** The jobs with the live values that take a call of their own. Each is read only if one of the specs has its input. */
export async function withLookups(dts: Dts, jobs: LiveJobs, specs: Spec[]): Promise<LiveJobs> {
  async function complete(way: Way, chosen: Setting[]): Promise<LiveJobs[Way]> {
    const job = jobs[way];
    if (!job || hasEnded(job) || !hasStarted(job)) return job;
    const inputs = specs.flatMap((spec) => [spec, ...directionsOf(spec).filter((each) => each.way === way)]);
    const lookups = new Map<Setting, unknown>();
    for (const setting of chosen) {
      const { lookup } = setting;
      if (lookup && inputs.some((each) => own(each, lookup.input))) lookups.set(setting, await lookup.read(dts, job));
    }
    return { ...job, lookups };
  }
  const ofEachJob = [...settings.urgent, ...settings.job, ...settings.last];
  return {
    forward: await complete("forward", [...settings.instance, ...ofEachJob]),
    reverse: await complete("reverse", ofEachJob),
  };
}
