import type { LiveJob } from "../alicloud/live-job";
import { purchaseEngineOf, sameName } from "../model/codec/endpoint";
import { directionsOf } from "../model/direction";
import { sides } from "../model/endpoints";
import { valueAt } from "../model/json";
import { splitName } from "../model/mark";
import { asWritten } from "../model/object-comparison";
import type { Spec } from "../model/spec";
import { planOf, refused, withEffects, type ChangePlan, type Effect, type OutsideChange } from "./change-plan";
import { hasStarted } from "./job-states";
import type { PlanRequest } from "./request";
import { planSettings } from "./settings";
import { jobName, rename } from "./settings/name";

/** Whether an unconfigured instance is what this spec would buy. A blank field is not a mismatch. */
export function fitsPurchase(spec: Spec, { flat }: LiveJob): boolean {
  const fits = (found: string | undefined, wanted: string | undefined): boolean => !found || sameName(found, wanted);
  return sides.every(
    (side) => fits(flat[side].Region, spec[side].region) && fits(flat[side].EngineName, purchaseEngineOf(spec[side])),
  );
}

function describe(spec: Spec, { path, live }: OutsideChange): string {
  // The provider is not told which values the program marked as secret, and these may well be.
  if (path.includes("reserve") || path.includes("host")) return `  ${path.join(".")} differs`;
  const [forward, reverse] = directionsOf(spec).map((each) => ({ ...each, objects: asWritten(each.objects) }));
  const declared = valueAt({ ...spec, ...forward, reverse }, path);
  const show = (value: unknown): string => (value === undefined ? "not set" : JSON.stringify(value).slice(0, 2000));
  return `  ${path.join(".")}\n    here:   ${show(declared)}\n    in DTS: ${show(live)}`;
}

function obstacleTo(request: PlanRequest, forward: LiveJob, reverse: LiveJob | undefined): string | undefined {
  const { declared } = request;
  if (forward.state === "ended") return "it was stopped or deleted, and DTS cannot start it again.";
  if (declared.dtsInstanceId && declared.dtsInstanceId !== forward.instanceId)
    return `it runs on ${forward.instanceId}, not on \`dtsInstanceId\`.`;
  if (forward.state === "unconfigured")
    return fitsPurchase(declared, forward) ? undefined : "its instance was bought for other engines or regions.";
  const hasWayBack = reverse !== undefined && reverse.state !== "unconfigured" && reverse.state !== "ended";
  if (declared.twoWay !== hasWayBack)
    return hasWayBack
      ? "it is two-way. Adopt it with a TwoWaySync."
      : "it has no reverse job. Adopt it with a SyncJob.";

  // A job that has not started is compared as if it had, since it is about to be configured anew.
  const started = (job: LiveJob): LiveJob => (hasStarted(job) ? job : { ...job, state: "synchronizing" });
  const live = { forward: started(forward), reverse: reverse && started(reverse) };
  const { outside, unread } = planSettings({ ...request, stored: declared, live }, { adopts: true });
  if (unread.length > 0) return `DTS's reply lacks ${unread.join(", ")}. Run \`pulumi up\` again.`;
  if (outside.length === 0) return undefined;
  const command = `dts-guard adopt --region ${declared.destination.region} --job ${forward.id}`;
  const list = outside.map((change) => describe(declared, change)).join("\n");
  return `it differs from this resource.\n${list}\n\`${command}\` prints a resource that matches.`;
}

function takeover({ id, name }: LiveJob): Effect[] {
  const { mark } = splitName(name);
  const reason =
    `job ${id} ("${name}") belongs to another Pulumi resource, perhaps in another stack, and destroying this one would delete it. ` +
    "If this is a copy of that program, remove `adoptJobId`. If the resource was renamed, give it `aliases`.";
  return mark ? [{ kind: "takeover", object: id, field: "adoptJobId", reason, basis: mark }] : [];
}

/** Takes over a job that someone else made. For one that has started, writing the mark is the only change. */
export function planAdoption(request: PlanRequest, jobId: string): ChangePlan {
  const { declared, live } = request;
  const renames = directionsOf(declared).map(({ way }) => ({
    way,
    says: way === "forward" ? `adopts job ${jobId} and writes this resource's mark into its name` : "is adopted too",
    parts: [way === "forward" ? "mark" : "reverse.mark"],
    send: rename(jobName(declared, way)),
  }));
  if (!live) return planOf(renames);

  const { forward, reverse } = live;
  const refusal = (why: string): ChangePlan =>
    refused({ field: "adoptJobId", reason: `Job ${jobId} was not adopted: ${why}` });
  if (!forward)
    return refusal(`${declared.destination.region} has no such job. DTS keeps a job in its destination's region.`);
  const obstacle = obstacleTo(request, forward, reverse);
  if (obstacle) return refusal(obstacle);

  const plan = hasStarted(forward) ? planOf(renames) : planSettings(request);
  return withEffects(plan, takeover(forward));
}
