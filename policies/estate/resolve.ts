import type { DeclaredEnd } from "../jobs/ends";
import type { Declaration } from "../jobs/job";
import { ownDeclarations } from "../jobs/own";
import { isOwnJob, resourceTypes, type Resource } from "../resource";
import { Databases } from "./databases";
import { linkOfficialJobs, officialDirection } from "./links";
import { References } from "./references";

export interface Resolved {
  /** Every direction of every job, with the database at each end and the link that it is part of. */
  declarations: Declaration[];
  databases: Databases;
  references: References;
}

/** Decides, from the resources alone, which database each end is and which jobs form a link. */
export function resolve(resources: readonly Resource[]): Resolved {
  const references = new References(resources);
  // Under `--target`, a resource that is left out and does not exist yet arrives without inputs.
  const declared = resources.filter(({ props }) => Object.keys(props).length > 0);
  const own = declared.filter(isOwnJob).flatMap(ownDeclarations);
  const official = declared
    .filter(({ type }) => type === resourceTypes.officialJob)
    .map((resource) => officialDirection(resource, references));
  const jobs = [...own, ...official.map(({ job }) => job)];
  const ends = [...jobs.map(({ source }) => source), ...jobs.map(({ destination }) => destination)];
  const databases = new Databases(resources, references, ends);
  const resolveEnds = (job: Declaration<DeclaredEnd>): Declaration => {
    // In one resource, the reverse direction's source is the input `destination`.
    const isSwapped = isOwnJob(job.resource) && job.way === "reverse";
    return {
      ...job,
      source: databases.resolve(job, isSwapped ? "destination" : "source", job.source),
      destination: databases.resolve(job, isSwapped ? "source" : "destination", job.destination),
    };
  };
  const declarations = [...own.map(resolveEnds), ...linkOfficialJobs(official, resolveEnds)];
  return { declarations, databases, references };
}

export const declarationsOf = (resources: readonly Resource[]): Declaration[] => resolve(resources).declarations;
