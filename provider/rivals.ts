import type { Dts } from "../alicloud/dts";
import { readJob } from "../alicloud/job-reads";
import type { ListedJob, LiveJob } from "../alicloud/live-job";
import { decodeObjects } from "../model/codec/db-list";
import { encodeJob, type FlatJob } from "../model/codec/job";
import { directionsOf, type Way } from "../model/direction";
import type { Endpoint } from "../model/endpoints";
import { UserError } from "../model/errors";
import { markOf, sameDatabase, sameEnds } from "../model/identity";
import { hasMark, isOwnedBy } from "../model/mark";
import { objectText, overlapIndex, routesOf, type Route } from "../model/overlap";
import type { Spec } from "../model/spec";
import { hasEnded } from "../plan/job-states";
import { listRegion } from "./find-jobs";
import type { Operation } from "./operation";

// Two jobs must not write the same table from the same source, and a resource must not have two jobs.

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

/**
 * Whether the new job is meant to take the place of this one, whatever tables the two have. A stack of the same name
 * elsewhere has the same owner, and may read the same source into another database.
 */
function isPredecessor(spec: Spec, job: LiveJob): boolean {
  // A paid job with the present mark is not replaced but finished.
  if (!isOwnedBy(job, spec.owner) || (job.paid && hasMark(job, markOf(spec)))) return false;
  const { source, destination } = job.flat;
  const { instanceId }: Endpoint = spec.destination;
  const meets = sameDatabase(spec.destination, destination) || sameDatabase(spec.destination, source);
  // One database can have several addresses, so only two ids tell destinations apart.
  const goesElsewhere = instanceId && destination.InstanceID;
  return meets || sameDatabase(spec.source, destination) || (sameDatabase(spec.source, source) && !goesElsewhere);
}

/** A job as it was listed, and where to read it again. */
export interface Neighbour {
  dts: Dts;
  way: Way;
  job: LiveJob;
}

/** The jobs of the new job's region, and this resource's own in its source's region, where they are before a failback. */
export async function neighboursOf(
  { dts, spec }: Operation,
  list: (dts: Dts) => Promise<ListedJob[]>,
): Promise<Neighbour[]> {
  const found: Neighbour[] = [];
  for (const region of new Set([dts.region, spec.source.region])) {
    const there = { ...dts, region };
    for (const row of await list(there)) {
      if (region !== dts.region && !isOwnedBy(row, spec.owner)) continue;
      found.push({ dts: there, way: row.isReverse ? "reverse" : "forward", job: row });
      if (row.reverse) found.push({ dts: there, way: "reverse", job: row.reverse });
    }
  }
  return found.filter(({ job }) => !hasEnded(job));
}

function whyRival(spec: Spec, job: LiveJob): string | undefined {
  if (isPredecessor(spec, job))
    return (
      "already replicates from or to one of these databases. " +
      "If it is this resource's earlier job, which `retainOnDelete` kept or an interrupted run made, undo the change in the program, " +
      "run `pulumi state delete` if the state has the resource, and then `pulumi up`, which takes the job back. Remove that option before you replace the job. " +
      "If it belongs to a stack of the same name elsewhere, give this resource another name."
    );
  const route = sharedRoute(spec, job.flat);
  return (
    route &&
    `already replicates ${objectText(route.from)} to this destination. If this resource was renamed or moved, give it \`aliases\` with its old name. ` +
      `To take over a job that no resource manages, set \`adoptJobId: "${job.id}"\`.`
  );
}

/** A paid job that the new one must not run beside, and why. */
export async function findRival(
  spec: Spec,
  neighbours: Neighbour[],
): Promise<{ id: string; reason: string } | undefined> {
  for (const { dts, way, job: listed } of neighbours) {
    const mayRival =
      listed.paid &&
      (isPredecessor(spec, listed) ||
        (sameEnds(spec, listed.flat) && (listed.lacks.length > 0 || sharedRoute(spec, listed.flat))));
    // The listing may be older than a deletion that this very command made.
    const job = mayRival ? await readJob(dts, listed.id, way) : undefined;
    const why = job && !hasEnded(job) && whyRival(spec, job);
    if (why) return { id: job.id, reason: `Job ${job.id} ("${job.name}") ${why}` };
  }
  return undefined;
}

/** A killed run may just have paid for an earlier job of this resource, and DTS may not show that yet. */
async function awaitPurchase(operation: Operation, unpaid: Neighbour): Promise<void> {
  const { dts, way, job } = unpaid;
  const isSettled = await operation.poll(async () => {
    unpaid.job = (await readJob(dts, job.id, way)) ?? { ...job, state: "ended" };
    return hasEnded(unpaid.job) || unpaid.job.paid;
  }, operation.command.unlistedMs);
  // It is not deleted: it may be in another stack's state, or DTS's reply may only lack its instance.
  if (!isSettled)
    operation.log(
      `Job ${job.id} in ${dts.region} shows no instance, and is left as it is. If an interrupted run of this stack made it, you can delete it in the DTS console.`,
    );
}

/** Stops a create whose job would run beside a rival, or beside another such job that is being created. */
export async function claimTables(operation: Operation): Promise<void> {
  const { spec, command, accountKey } = operation;
  const neighbours = await neighboursOf(operation, (dts) => listRegion(operation, dts));
  for (const each of neighbours) {
    if (!each.job.paid && isPredecessor(spec, each.job)) await awaitPurchase(operation, each);
  }
  const rival = await findRival(spec, neighbours);
  if (rival) {
    command.contested.add(rival.id);
    throw new UserError(`Nothing was created. ${rival.reason}`);
  }
  for (const [owner, { name, flat, ...claim }] of command.claims) {
    const route =
      owner !== spec.owner && claim.accountKey === accountKey && sameEnds(spec, flat) && sharedRoute(spec, flat);
    if (route)
      throw new UserError(
        `"${name}" in this program also replicates ${objectText(route.from)} between these databases. Remove one of the two.`,
      );
  }
  command.claims.set(spec.owner, { name: operation.name, accountKey, flat: encodeJob(directionsOf(spec)[0]) });
}
