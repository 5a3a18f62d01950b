import type { LiveJob } from "../../alicloud/live-job";
import { decodeObjects } from "../../model/codec/db-list";
import { encodeEndpoint } from "../../model/codec/endpoint";
import { directionOf, directionsOf, type Way } from "../../model/direction";
import type { Endpoint } from "../../model/endpoints";
import { failsBack, sameDatabase, swapsEnds } from "../../model/identity";
import { managedPart, normalized } from "../../model/object-comparison";
import type { DatabaseSelection } from "../../model/objects";
import { firstWriterOf, overlapIndex, routesOf } from "../../model/overlap";
import type { Spec } from "../../model/spec";
import type { Risk } from "../change-plan";
import { isRisk } from "../consent";
import { hasStarted } from "../job-states";
import { differencesOf, type Difference } from "../objects/differences";
import { effectsOf, hasTables, keepsTables } from "../objects/effects";
import type { UpdateRequest } from "../request";

// What the tables that an old job has filled may lack once a new job takes over.

const loads = (spec: Spec): boolean => directionsOf(spec)[0].phases.full;

/** One database can have several addresses, and be written as several kinds. So only two ids tell databases apart. */
function mayShareDestination(a: Spec, b: Spec): boolean {
  const [idOfA, idOfB] = [a.destination, b.destination].map(
    ({ instanceId, project }: Endpoint) => instanceId ?? project,
  );
  return idOfA && idOfB ? idOfA === idOfB : hasTables(a) === hasTables(b);
}

/** Whether the new job may write tables that the old one wrote or, with the ends swapped, read. */
export function meetsOldTables(stored: Spec, declared: Spec): boolean {
  const swapped = failsBack(stored, declared);
  if (!swapped && !mayShareDestination(stored, declared)) return false;
  const [before = [], after = []] = [stored, declared].map((spec) => routesOf(directionsOf(spec)[0].objects));
  const oldTables = before.map(({ from, to }) => (swapped ? from : to));
  return firstWriterOf(oldTables, after) !== undefined;
}

/** Whether the job counts on rows that are at the destination already, since it will not load them. */
function buildsOnOldRows(spec: Spec): boolean {
  return !loads(spec) || (hasTables(spec) && keepsTables(spec));
}

/** The time at its source up to which a job is known to have applied every change. */
function reachedBy(job: LiveJob | undefined, now: number): number | undefined {
  // The lag of a job that does not run may be as old as its last report.
  const byLag =
    job?.state === "synchronizing" && job.lagSeconds !== undefined ? now - job.lagSeconds * 1000 : undefined;
  return byLag ?? job?.checkpoint;
}

/** Why the new job may miss changes that the old one had not applied, if it may. */
function whyGap({ stored, declared, live, now }: UpdateRequest): string | undefined {
  const { checkpoint } = declared;
  const reached = reachedBy(live?.[failsBack(stored, declared) ? "reverse" : "forward"], now);
  const limit = reached
    ? `${new Date(reached).toISOString().slice(0, 19)}Z, which the old job has reached`
    : "the old job stops";
  if (!checkpoint || checkpoint === stored.checkpoint) return `Set a new \`checkpoint\` from before ${limit}.`;
  // Without the live job, this is judged again before the old job goes.
  if (!live || Date.parse(checkpoint) <= (reached ?? 0)) return undefined;
  return reached ? `The checkpoint is too late: set it before ${limit}.` : "DTS does not show how far the old job got.";
}

/** What one of the old jobs replicates, including changes made outside Pulumi. */
function oldObjects({ stored, live }: UpdateRequest, way: Way): DatabaseSelection[] {
  const job = live?.[way];
  const isKnown = job && hasStarted(job) && !job.lacks.includes("dbList");
  return isKnown ? decodeObjects(job.flat.dbList) : normalized(directionOf(stored, way).objects);
}

/** Tables that are kept, or are not loaded, take a wider selection no better in a rebuild than in a change in place. */
function selectionRisks(request: UpdateRequest): Risk[] {
  const { stored, declared } = request;
  return directionsOf(declared).flatMap((direction) => {
    const old = directionsOf(stored).find(({ way }) => (way === direction.way) !== failsBack(stored, declared));
    if (!old) return [];
    const wanted = normalized(direction.objects);
    // A load brings the rows that are missing, but leaves those that are there as they are.
    const differences = differencesOf(managedPart(oldObjects(request, old.way), wanted), wanted).map(
      (each): Difference => (each.what === "more-rows" && direction.phases.full ? { ...each, what: "added" } : each),
    );
    return effectsOf(differences, direction, request).filter(isRisk);
  });
}

/** A failback that loads anew has the old source's tables dropped, and with them whatever the old job left out. */
function failbackRisks(request: UpdateRequest): Risk[] {
  const had = oldObjects(request, "forward");
  const whole = had.map(({ dml, tables, ...database }) => ({
    ...database,
    tables: tables?.map(({ where, dml: _, ...table }) => ({ ...table, all: true })),
  }));
  const reloaded = overlapIndex(routesOf(directionsOf(request.declared)[0].objects), ({ to }) => to);
  const reason =
    "the old job took only part of the table, so the rest exists only in the table that you would have to drop. " +
    "Keep the tables instead: turn off both `phases` and set a new `checkpoint`.";
  return differencesOf(had, whole).flatMap(({ what, object, place }): Risk[] => {
    const kind = what === "more-rows" ? "missing-rows" : what === "more-columns" ? "missing-columns" : undefined;
    return kind && reloaded(place).length > 0 ? [{ kind, object, field: "objects", reason }] : [];
  });
}

/** A job without a load needs the very tables that the old job filled, so here a doubt counts the other way. */
function emptyDestination({ stored, declared, live }: UpdateRequest): Risk[] {
  if (loads(declared) || !hasTables(declared)) return [];
  const reported = live?.forward?.flat.destination;
  const filled =
    reported?.InstanceID || reported?.IP ? reported : encodeEndpoint(stored.destination, "destination").flat;
  const isSame = swapsEnds(stored, declared) || sameDatabase(declared.destination, filled);
  if (isSame && meetsOldTables(stored, declared)) return [];
  const reason =
    "the new job has no full phase and writes to another database or to other tables, so those must hold every row already, " +
    "as a promoted replica does. For an empty database, turn the full phase on.";
  return [{ kind: "missing-rows", object: "destination", field: "phases", reason, basis: "address" }];
}

/** DTS does not document whether a job with a full load reads from its checkpoint, or only from its own start. */
const UNPROVEN_CHECKPOINT: Risk = {
  kind: "stale-rows",
  object: "destination",
  field: "checkpoint",
  reason:
    "the load keeps the rows that are there, and DTS does not document that a job with a full load reads from its `checkpoint`. " +
    "If it does not, those rows miss the changes made between the two jobs. To avoid that, turn off both `phases`.",
  basis: "full load",
};

export function* destinationRisks(request: UpdateRequest): Iterable<Risk> {
  const { stored, declared } = request;
  yield* emptyDestination(request);
  if (!meetsOldTables(stored, declared)) return;
  if (buildsOnOldRows(declared)) yield* selectionRisks(request);
  else if (failsBack(stored, declared)) yield* failbackRisks(request);
  const { phases } = directionsOf(declared)[0];
  const gap = whyGap(request);
  const object = "destination";
  if (!phases.full && gap) {
    const reason = `with no full phase, the new job would miss the changes between the old job's end and its own start. ${gap}`;
    yield { kind: "missing-rows", object, field: "checkpoint", reason };
  }
  if (!hasTables(declared) || !(phases.schema || phases.full)) return;

  if (!keepsTables(declared)) {
    const when = stored.twoWay
      ? "Drop them only after the old link is gone, or it would carry the deletes to the other side."
      : "Drop them once the old job is gone.";
    const reason =
      "the old job has made its tables, so the new one will wait at its precheck until you drop them and run `pulumi up` again. " +
      `${when} To keep them instead, turn off both \`phases\` and set a new \`checkpoint\`.`;
    yield { kind: "outage", object, field: "existingTables", reason };
  } else if (phases.full && gap) {
    const reason = `the load keeps the rows that are there, so they would miss the changes made between the two jobs. ${gap} Turn off both \`phases\` too.`;
    yield { kind: "stale-rows", object, field: "checkpoint", reason };
  } else if (phases.full) {
    yield UNPROVEN_CHECKPOINT;
  }
}

/**
 * A job that has not started can still be corrected. If it may take the place of an earlier job, the correction must
 * not open the gap that the rebuild was checked for.
 */
export function* correctionRisks(request: UpdateRequest): Iterable<Risk> {
  const { stored, declared } = request;
  const followsJob =
    stored.generation || stored.checkpoint || stored.accept?.some((entry) => entry.startsWith("outage "));
  if (!followsJob || !buildsOnOldRows(declared)) return;
  yield* emptyDestination({ ...request, live: undefined });
  if (!meetsOldTables(stored, declared)) return;
  const startOf = ({ checkpoint }: Spec): number => (checkpoint ? Date.parse(checkpoint) : Infinity);
  if (!buildsOnOldRows(stored) || startOf(declared) > startOf(stored)) {
    const reason =
      "rows that an earlier job left at the destination are not loaded again, and miss the changes between that job's end and this job's start. " +
      "Take this edit back, or set a `checkpoint` from before that job was deleted and then accept this.";
    yield { kind: loads(declared) ? "stale-rows" : "missing-rows", object: "destination", field: "checkpoint", reason };
  } else if (loads(declared) && !loads(stored)) {
    yield UNPROVEN_CHECKPOINT;
  }
  yield* selectionRisks(request);
}
