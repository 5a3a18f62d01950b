import { sides } from "../../model/endpoints";
import { overlapIndex, routesOf } from "../../model/overlap";
import { groupBy } from "../collections";
import { hiddenAs } from "../hidden";
import type { DeclaredEnd } from "../jobs/ends";
import type { Declaration } from "../jobs/job";
import { architectureOf, officialDeclaration, wayOf } from "../jobs/official";
import { resourceTypes, type Resource } from "../resource";
import type { ResolvedEnd } from "./databases";
import type { References } from "./references";

/** One job of the official provider, and the DTS instance that it runs on. */
interface Direction<End = ResolvedEnd> {
  job: Declaration<End>;
  /** The instance's resource, if the stack declares it. */
  instance: Resource | undefined;
  /** Whether the plan shows which instance it is. */
  isPlaced: boolean;
}

const isInstance = ({ type }: Resource): boolean =>
  type === resourceTypes.officialSyncInstance || type === resourceTypes.officialInstance;

const isReverse = ({ job }: Direction): boolean => job.way === "reverse";

function sharesObjects(forward: Declaration, reverse: Declaration): boolean {
  const written = overlapIndex(routesOf(forward.settings.objects), ({ to }) => to, { ignoreCase: true });
  return routesOf(reverse.settings.objects).some(({ from }) => written(from).length > 0);
}

/** Pairs each reverse job that is alone with a forward job between the same two databases, unless their instances differ. */
function pairMirrored(alone: readonly Direction[]): void {
  if (!alone.some(isReverse)) return;
  const ordered = alone.toSorted((a, b) => (a.job.resource.address < b.job.resource.address ? -1 : 1));
  const forwards = groupBy(
    ordered.filter((each) => !isReverse(each) && architectureOf(each.instance) !== "oneway"),
    ({ job }) => `${job.source.database.key}\n${job.destination.database.key}`,
  );
  for (const reverse of ordered.filter(isReverse)) {
    const mirrored = forwards.get(`${reverse.job.destination.database.key}\n${reverse.job.source.database.key}`);
    const possible = mirrored?.filter(({ isPlaced }) => !isPlaced || !reverse.isPlaced) ?? [];
    const forward = possible.find(({ job }) => sharesObjects(job, reverse.job)) ?? possible[0];
    if (!forward) continue;
    mirrored?.splice(mirrored.indexOf(forward), 1);
    reverse.job.link = forward.job.link;
  }
}

/** The two directions of a link join the same two databases, so an end that one of them does not show is the other's. */
function shareEnds(forward: Declaration, reverse: Declaration): void {
  for (const side of sides) {
    const ends = [forward[side], reverse[side === "source" ? "destination" : "source"]];
    const { database } = ends.find((end) => !end.database.unidentified) ?? forward[side];
    for (const end of ends) if (end.database.unidentified) end.database = database;
  }
}

/** Reads a job of the official provider, and finds its DTS instance. */
export function officialDirection(resource: Resource, references: References): Direction<DeclaredEnd> {
  const { dtsInstanceId } = resource.props;
  const instance = references.ownerOf(dtsInstanceId, resource, ["dtsInstanceId"], isInstance);
  const id = typeof dtsInstanceId === "string" && !hiddenAs(dtsInstanceId) ? dtsInstanceId : instance?.id;
  const link = id ?? instance?.address;
  const twoWay = wayOf(resource) === "reverse" || architectureOf(instance) === "bidirectional";
  const job = officialDeclaration(resource, link ?? resource.address, twoWay, instance);
  return { job, instance, isPlaced: link !== undefined };
}

/** Decides which of the official provider's jobs are the two directions of one link. */
export function linkOfficialJobs(
  declared: readonly Direction<DeclaredEnd>[],
  resolveEnds: (job: Declaration<DeclaredEnd>) => Declaration,
): Declaration[] {
  const directions = declared.map((each): Direction => ({ ...each, job: resolveEnds(each.job) }));
  const byLink = (): Direction[][] => [...groupBy(directions, ({ job }) => job.link).values()];
  pairMirrored(
    byLink()
      .filter(({ length }) => length === 1)
      .flat(),
  );

  for (const link of byLink()) {
    const reverse = link.find(isReverse);
    if (!reverse) continue;
    if (architectureOf(reverse.instance) === "oneway") {
      const problem = `This is a reverse job, and its DTS instance ${reverse.instance?.name ?? ""} is not bidirectional`;
      reverse.job.problems = [...reverse.job.problems, problem];
    }
    for (const forward of link.filter((each) => !isReverse(each))) {
      const { resource, twoWay } = forward.job;
      // Some settings are read differently in a link.
      if (!twoWay) forward.job = resolveEnds(officialDeclaration(resource, reverse.job.link, true, forward.instance));
      shareEnds(forward.job, reverse.job);
    }
  }
  return directions.map(({ job }) => job);
}
