import type { Reading } from "../../alicloud/database-facts";
import { isStale, type FactsEntry } from "../../model/facts/file";
import type { Config } from "../config";
import { Job, type Declaration } from "../jobs/job";
import type { Resource } from "../resource";
import type { Context } from "../rule";
import { toolOf } from "../tool";
import type { Database } from "./databases";
import { Facts } from "./facts";
import { Graph } from "./graph";
import { mayFanIn, mayLoop, readLiveJobs } from "./live";
import { afterMigrations } from "./replication";
import { resolve } from "./resolve";
import type { CloudEvidence, EvidenceOptions } from "./sources";

/** The jobs of a stack and the databases at their ends, as they will be after the change. */
export interface Estate extends Context {
  /** The entries of the facts file that concern these jobs and are over 30 days old. */
  stale: FactsEntry[];
  /** A sentence for each required fact on which two sources disagree, where either may be right. */
  disagreements: string[];
}

/** Listing a region takes a call for every 30 jobs, so it is done only for the jobs whose rules use it. */
function needsLiveJobs(job: Declaration): boolean {
  const { twoWay, source, objectsOn } = job;
  if (objectsOn || mayLoop(job) || mayFanIn(job)) return true;
  return twoWay || ["db2", "polardbx-1"].includes(source.endpoint.kind);
}

async function readDatabases(cloud: CloudEvidence, jobs: readonly Declaration[]): Promise<Map<Database, Reading>> {
  const databases = new Set(jobs.flatMap(({ source, destination }) => [source.database, destination.database]));
  const readings = [...databases].flatMap((database) => {
    const { endpoint, account } = database.cloudName ?? {};
    return endpoint ? cloud.server(endpoint, account).then((reading) => [database, reading] as const) : [];
  });
  return new Map(await Promise.all(readings));
}

/** Resolves the resources, reads the evidence and applies the migrations. */
export async function estateOf(
  resources: readonly Resource[],
  config: Pick<Config, "facts" | "connections">,
  { cloud, facts: file, migrate }: EvidenceOptions,
  now: Date,
): Promise<Estate> {
  const resolved = resolve(resources);
  const { declarations } = resolved;
  const [readings, live] = await Promise.all([
    cloud && readDatabases(cloud, declarations),
    readLiveJobs(cloud, cloud ? declarations.filter((job) => migrate !== undefined || needsLiveJobs(job)) : []),
  ]);

  const facts = new Facts({ resolved, readings, file, config });
  const jobs = declarations.map((each) => {
    const tool = toolOf(each.resource);
    const source = facts.serverOf(each.source, tool, false);
    const destination = facts.serverOf(each.destination, tool, each.settings.phases.schema);
    return new Job(live.asRunning(each), source, destination, live.jobStateOf(each));
  });
  const today = new Graph(jobs, live.besides(declarations, resolved.databases));
  const graph = migrate ? afterMigrations(today, migrate(jobs)) : today;
  const stale = [...facts.entriesUsed].filter((entry) => isStale(entry, now));
  return { jobs: graph.jobs, graph, stale, disagreements: [...facts.disagreements] };
}
