import { readJob } from "../alicloud/job-reads";
import type { ListedJob, LiveJob } from "../alicloud/live-job";
import { decodeObjects } from "../model/codec/db-list";
import { encodeJob, type FlatJob } from "../model/codec/job";
import { directionsOf, type Way } from "../model/direction";
import { UserError } from "../model/errors";
import { sameDatabase, sameEnds } from "../model/identity";
import { firstWriterOf, objectText, overlapIndex, routesOf, type Route } from "../model/overlap";
import type { Spec } from "../model/spec";
import { isOwnedBy, listRegion } from "./find-jobs";
import type { Operation } from "./operation";

// Two jobs must not write the same table from the same source.

/** A table that both jobs would write from the same table. Different row filters may split one between jobs. */
function sharedRoute(spec: Spec, other: FlatJob): Route | undefined {
  if (spec.destination.kind === "kafka" && other.reserve.destTopic !== spec.destination.topic) return undefined;
  const theirs = overlapIndex(routesOf(decodeObjects(other.dbList)), (route) => route.from);
  const sameTarget = (a: Route, b: Route): boolean =>
    a.to.database === b.to.database && (a.to.table ?? b.from.table) === (b.to.table ?? a.from.table);
  return routesOf(directionsOf(spec)[0].objects).find((ours) =>
    theirs(ours.from).some(
      (route) => sameTarget(ours, route) && !(ours.where && route.where && ours.where !== route.where),
    ),
  );
}

/** A resource's earlier job is a rival whatever its source, since the new job is meant to take its place. */
function rivalRoute(spec: Spec, job: LiveJob): Route | undefined {
  if (!isOwnedBy(job, spec.owner)) return sharedRoute(spec, job.flat);
  const written = routesOf(decodeObjects(job.flat.dbList)).map(({ to }) => to);
  return firstWriterOf(written, routesOf(directionsOf(spec)[0].objects));
}

function mayRival(spec: Spec, job: LiveJob): boolean {
  const meets = isOwnedBy(job, spec.owner)
    ? sameDatabase(spec.destination, job.flat.destination)
    : sameEnds(spec, job.flat);
  return job.paid && job.state !== "ended" && meets && (job.lacks.length > 0 || rivalRoute(spec, job) !== undefined);
}

/** A running job that writes what this resource would, and why that stops it. */
export async function findRival(
  { dts, spec }: Operation,
  rows: ListedJob[],
): Promise<{ id: string; reason: string } | undefined> {
  const jobs = rows.flatMap((row): [Way, LiveJob | undefined][] => [
    ["forward", row],
    ["reverse", row.reverse],
  ]);
  for (const [way, listed] of jobs) {
    if (!listed || !mayRival(spec, listed)) continue;
    // The listing may be older than a deletion that this very update made.
    const job = await readJob(dts, listed.id, way);
    const route = job && job.state !== "ended" && rivalRoute(spec, job);
    if (!route) continue;
    const advice = isOwnedBy(job, spec.owner)
      ? "If it is this resource's earlier job, which `retainOnDelete` kept, undo the change in the program, run `pulumi state delete` for the resource, " +
        "and then `pulumi up`, which takes the job back. Remove that option before you replace the job. " +
        "If it belongs to a stack of the same name elsewhere, give this resource another name."
      : "If this resource was renamed or moved, give it `aliases` with its old name. " +
        `To take over a job that no resource manages, set \`adoptJobId: "${job.id}"\`.`;
    return {
      id: job.id,
      reason: `Job ${job.id} ("${job.name}") already replicates ${objectText(route.from)} to this destination. ${advice}`,
    };
  }
  return undefined;
}

/** Stops a create whose job would write what a live job, or another that is being created, writes. */
export async function claimTables(operation: Operation): Promise<void> {
  const { spec, command, region } = operation;
  const rival = await findRival(operation, await listRegion(operation));
  if (rival) {
    command.contested.add(rival.id);
    throw new UserError(`Nothing was created. ${rival.reason}`);
  }
  for (const [owner, { name, flat }] of region.claims) {
    const route = owner !== spec.owner && sameEnds(spec, flat) && sharedRoute(spec, flat);
    if (route)
      throw new UserError(
        `"${name}" in this program also replicates ${objectText(route.from)} between these databases. Remove one of the two.`,
      );
  }
  region.claims.set(spec.owner, { name: operation.name, flat: encodeJob(directionsOf(spec)[0]) });
}
