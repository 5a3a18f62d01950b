import { canRepoint } from "./codec/endpoint";
import { encodeJob, reserveAfter } from "./codec/job";
import { directionsOf, type Direction } from "./direction";
import { databaseId, sides, type Endpoint, type Side } from "./endpoints";
import { messageOf } from "./errors";
import { differingKeys, own, sameJson } from "./json";
import { objectChanges } from "./object-changes";
import { normalized } from "./object-comparison";
import { overlapIndex, routesOf } from "./overlap";
import { changedRebuildFields } from "./rebuilds";
import { instanceClass, type Billing } from "./settings";
import type { Spec } from "./spec";

/** A change that cannot be made. No reason quotes a value that could be a secret. */
export interface Refusal {
  field: string;
  reason: string;
  /** What it is bound to: a job that has not started, or has no instance yet, can still take it. */
  fixedBy?: "forward-start" | "reverse-start" | "purchase";
}

export const REBUILD_ADVICE =
  "That takes a rebuild: the job is deleted, a new one is bought, and all data is loaded again. To accept that cost, raise `generation`.";

export function generationOf(inputs: { generation?: unknown }): number {
  return typeof inputs.generation === "number" ? inputs.generation : 0;
}

/** An instance bought elsewhere keeps its class and billing unless they are given. */
export function instanceOf(spec: Spec): { instanceClass: Spec["instanceClass"]; billing: Billing | undefined } {
  if (spec.dtsInstanceId) return { instanceClass: spec.instanceClass, billing: spec.billing };
  return { instanceClass: spec.instanceClass ?? "small", billing: spec.billing ?? { type: "pay-as-you-go" } };
}

export function downgradeReason(from: string | undefined, to: string | undefined): string | undefined {
  const [was, next] = [from, to].map((name) => instanceClass.options.findIndex((each) => each === name));
  if (to === undefined || (was ?? -1) <= (next ?? -1)) return undefined;
  return `the API cannot downgrade an instance from ${from} to ${to}. Set it to "${from}", or downgrade in the console and refresh.`;
}

function* instanceRefusals(before: Spec, after: Spec): Iterable<Refusal> {
  const [was, next] = [instanceOf(before), instanceOf(after)];
  const refusal = (field: string, reason: string): Refusal => ({ field, reason, fixedBy: "purchase" });
  const downgrade = downgradeReason(was.instanceClass, next.instanceClass);
  if (downgrade) yield refusal("instanceClass", downgrade);
  if (next.billing?.type === "subscription" && was.billing) {
    if (was.billing.type === "pay-as-you-go" && !next.billing.autoRenew) {
      yield refusal(
        "billing",
        "DTS turns on renewal when an instance becomes a subscription. Accept that with `autoRenew: true`.",
      );
    }
    if (
      was.billing.type === "subscription" &&
      !sameJson({ autoRenew: false, ...was.billing }, { autoRenew: false, ...next.billing })
    ) {
      yield refusal(
        "billing",
        "the term and renewal of a subscription can change only in the billing console. Leave them as they were bought.",
      );
    }
  }
  if (before.resourceGroupId && !after.resourceGroupId) {
    yield refusal("resourceGroupId", "an instance is always in some group. Name the one to move it to.");
  }
}

function* directionRefusals(before: Direction, after: Direction, staysPaused: boolean): Iterable<Refusal> {
  const prefix = after.way === "reverse" ? "reverse." : "";
  const refusal = (field: string, reason: string): Refusal => ({
    field: prefix + field,
    reason,
    fixedBy: `${after.way}-start`,
  });
  const [was, next] = [encodeJob(before), encodeJob(after)];
  const reserve = reserveAfter(before, after);
  const removed = Object.keys(was.reserve).filter((key) => own(reserve, key) === undefined);
  if (removed.length > 0 && before.destination.kind === after.destination.kind) {
    yield refusal(
      "reserve",
      `DTS can overwrite a Reserve key but not remove one (${removed.join(", ")}). Set it to the value that you want.`,
    );
  }

  const onlyUserChanges = (side: Side): boolean =>
    was[side].UserName !== next[side].UserName && was[side].Password === next[side].Password;
  for (const side of after.way === "forward" ? sides : []) {
    if (was[side].Password && !next[side].Password) {
      yield refusal(`${side}.password`, `DTS cannot take an account off a job. ${REBUILD_ADVICE}`);
    } else if (onlyUserChanges(side) && !canRepoint(next[side])) {
      yield refusal(`${side}.user`, "for this kind, DTS takes a new user only together with a new password.");
    }
  }

  let objectsChange = true;
  try {
    objectsChange = objectChanges(normalized(before.objects), normalized(after.objects)).length > 0;
  } catch (error) {
    yield refusal("objects", `${messageOf(error)}. ${REBUILD_ADVICE}`);
  }
  const needRunning = {
    objects: objectsChange,
    reserve: differingKeys(was.reserve, next.reserve).length > 0,
    tuning: !sameJson(before.tuning ?? {}, after.tuning ?? {}),
    user: sides.some(onlyUserChanges),
    address: sides.some((side) => was[side].IP !== next[side].IP || was[side].Port !== next[side].Port),
  };
  for (const [field, changes] of Object.entries(needRunning)) {
    if (staysPaused && changes)
      yield refusal(field, 'DTS cannot make this change while the job is paused. Set `state: "running"` with it.');
  }
}

function swapsEnds(before: Spec, after: Spec): boolean {
  const [source, destination] = sides.map((side) => databaseId(before[side]));
  return source !== destination && databaseId(after.source) === destination && databaseId(after.destination) === source;
}

function* inPlaceRefusals(before: Spec, after: Spec): Iterable<Refusal> {
  for (const field of changedRebuildFields(before, after)) {
    const bought = /\.(kind|region|engine|overrides|storageCount)$|^dtsInstanceId/.test(field);
    const fixedBy = bought ? "purchase" : field.startsWith("reverse.") ? "reverse-start" : "forward-start";
    yield { field, reason: `DTS cannot change this on a job that has started. ${REBUILD_ADVICE}`, fixedBy };
  }
  if (after.adoptJobId && after.adoptJobId !== before.adoptJobId) {
    yield {
      field: "adoptJobId",
      reason: "this resource has a job already. Adopt the other with a resource of its own.",
    };
  }
  yield* instanceRefusals(before, after);
  const earlier = directionsOf(before);
  for (const [index, direction] of directionsOf(after).entries()) {
    yield* directionRefusals(
      earlier[index] ?? direction,
      direction,
      before.state === "paused" && after.state === "paused",
    );
  }
}

export const SECOND_SUBSCRIPTION: Refusal = {
  field: "generation",
  reason:
    "the API cannot release a subscription, so a rebuild would pay for two. Set `dtsInstanceId` to this resource's instance to reuse it, or make `billing` pay-as-you-go first.",
};

/** A self-managed destination at another address may well be the same database. */
function writesSameTables(before: Spec, after: Spec): boolean {
  const place = ({ kind, instanceId, project }: Endpoint): unknown => [kind, instanceId, project];
  const written = overlapIndex(routesOf(before.objects), (route) => route.to);
  return (
    sameJson(place(before.destination), place(after.destination)) &&
    routesOf(after.objects).some(({ to }) => written(to).length > 0)
  );
}

/** The old job is deleted first, so whatever would stop the new one must be said now. */
function* rebuildRefusals(before: Spec, after: Spec, ended: boolean): Iterable<Refusal> {
  if (after.adoptJobId)
    yield { field: "adoptJobId", reason: "a rebuild deletes the job and makes a new one. Remove this field." };
  // An ended subscription may have expired; to ask for pay-as-you-go then is to say that it is not wanted.
  const givenUp = ended && after.billing?.type !== "subscription";
  if (before.billing?.type === "subscription" && !before.dtsInstanceId && !after.dtsInstanceId && !givenUp)
    yield SECOND_SUBSCRIPTION;
  if (!writesSameTables(before, after)) return;

  const { phases } = directionsOf(after)[0];
  if (phases.schema && after.existingTables !== "keep") {
    const reason =
      'the old job has made its tables, so the new one would fail its precheck after the old one is gone. Set "keep"; rows that are there stay as they are, so empty the tables for a fresh copy.';
    const wayBack = " Stop writes at the destination until the new reverse job runs: it carries none made before.";
    yield { field: "existingTables", reason: after.twoWay ? reason + wayBack : reason, fixedBy: "forward-start" };
  }
  if (!phases.full && (!after.checkpoint || after.checkpoint === before.checkpoint)) {
    const reason =
      "with no full phase, the new job would miss every change since the old one stopped. Set this to a time before that.";
    yield { field: "checkpoint", reason, fixedBy: "forward-start" };
  }
}

/** Why a job cannot go from one spec to another. `ended` says that it was stopped or deleted outside. */
export function refusalsOf(before: Spec, after: Spec, ended = false): Refusal[] {
  const rise = generationOf(after) - generationOf(before);
  if (swapsEnds(before, after) && (after.twoWay || rise <= 0)) {
    const reason = after.twoWay
      ? "the two ends cannot be swapped. A failover needs no change here: both directions are running already."
      : `the two ends cannot be swapped. ${REBUILD_ADVICE}`;
    return [{ field: "source", reason, fixedBy: "purchase" }];
  }
  if (rise > 0) return [...rebuildRefusals(before, after, ended)];
  if (rise < 0) return [{ field: "generation", reason: `it can only rise, and is ${generationOf(before)} now.` }];
  if (ended)
    return [
      {
        field: "generation",
        reason: `the job was stopped or deleted outside Pulumi, and DTS cannot start it again. ${REBUILD_ADVICE} Or remove the resource.`,
      },
    ];
  return [...inPlaceRefusals(before, after)];
}
