import { objectText } from "../../../model/overlap";
import { cached, memoize } from "../../collections";
import { claimsIndex, type Claims } from "../../estate/claims";
import type { Graph } from "../../estate/graph";
import { mayFanIn } from "../../estate/live";
import type { Job } from "../../jobs/job";
import { pages } from "../../pages";
import { notApplicable, type Rule } from "../../rule";
import { anyPair } from "../../scope";

/** A job that the stack does not declare has only a name. */
type Writers = Claims<{ job?: Job; writer: string }, string | undefined>;

const indexes = memoize((_graph: Graph) => new Map<string, Writers | undefined>());

/** Which one-way jobs write each object at a job's destination, by row filter. Nothing if no two share a database. */
function writersBeside({ destination, endpoints }: Job, graph: Graph): Writers | undefined {
  // A PostgreSQL instance has several databases, each with its own names.
  const { database = "" } = endpoints.destination;
  return cached(indexes(graph), `${destination.key} ${database}`, () => {
    const jobs = graph
      .into(destination)
      .filter((job) => !job.twoWay && job.knows("objects") && (job.endpoints.destination.database ?? "") === database);
    // An update shows a job before the later ones of its stack, so those are among the live jobs too.
    const live = graph
      .outsideInto(destination)
      .filter(({ destinationDatabase = "" }) => destinationDatabase === database)
      .flatMap(({ name, routes }) =>
        routes.map(({ to, where }) => ({ writer: `the live job ${name}`, name: to, where })),
      );
    const targets = jobs.flatMap(({ objects }) => objects.map((each) => (each.as ?? each.database).toLowerCase()));
    if (live.length === 0 && new Set(targets).size === targets.length) return undefined;
    const writes = jobs.flatMap((job) =>
      job.routes.map(({ to, where }) => ({ job, writer: job.resource.name, name: to, where })),
    );
    return claimsIndex([...writes, ...live], ({ where }) => where, graph.namesOn(destination));
  });
}

export const fanInOverlap: Rule = {
  id: "fan-in-overlap",
  level: "warning",
  scope: anyPair,
  evidence: ["stack"],
  summary: "One-way jobs that share a destination table never write the same row.",
  consequence: "If both write one row, the result depends on which is later.",
  fix: "Map them to different tables, or give each its own row filter. If their keys cannot collide, waive this rule.",
  url: pages.topologies,
  check(job, { graph }) {
    if (!mayFanIn(job.declaration)) return notApplicable;
    const gaps = graph.outside.gap ? [{ ...graph.outside.gap, optional: true as const }] : [];
    if (graph.into(job.destination).length === 1 && graph.outsideInto(job.destination).length === 0) return gaps;
    const { routes } = job;
    const writersOf = writersBeside(job, graph);
    if (!writersOf) return gaps;
    const overlaps = routes.flatMap(({ from, to, where }) => {
      const byFilter = writersOf(to);
      for (const rivals of where === undefined ? byFilter.values() : [byFilter.get(undefined), byFilter.get(where)]) {
        const other = rivals?.find((write) => write.job !== job);
        if (other === undefined) continue;
        const found = `${objectText(to)} on ${job.destination.label} is also written by ${other.writer}.`;
        return [{ found, object: from, evidence: other.job ? "the stack's jobs" : "the cloud API" }];
      }
      return [];
    });
    return [...overlaps, ...gaps];
  },
};
