import { sides, type KindName } from "../../model/endpoints";
import { entriesOf, isStale, type FactsEntry } from "../../model/facts/file";
import type { ServerFacts } from "../../model/facts/server";
import { cached, groupBy } from "../collections";
import { declarationsOf } from "../jobs";
import { Job, type Declaration, type DeclaredEnd } from "../jobs/job";
import type { Resource } from "../resource";
import type { Context } from "../rule";
import { LiveJobs } from "./live";
import { Plan } from "./plan";
import { Server, type Identity, type Layer } from "./server";
import type { CloudEvidence, EvidenceOptions, LoadedFacts } from "./sources";

export interface Gathered extends Context {
  /** The entries of the facts file that concern these jobs and are over 30 days old. */
  stale: FactsEntry[];
}

const documentedFacts: Partial<Record<KindName, ServerFacts>> = {
  // A job of this kind names the cluster, and DTS connects to its primary node.
  "polardb-mysql": { flavor: "polardb", readOnly: false },
  "rds-mysql": { flavor: "mysql", logEnabled: true },
};

/** Listing a region takes a call for every 30 jobs, so it is done only for the jobs whose rules use it. */
function needsLiveJobs({ twoWay, source, destination }: Declaration): boolean {
  return twoWay || destination.endpoint.kind === "adb-mysql-3" || ["db2", "polardbx-1"].includes(source.endpoint.kind);
}

async function readLiveJobs(cloud: CloudEvidence | undefined, wanted: readonly Declaration[]): Promise<LiveJobs> {
  if (!cloud) return new LiveJobs(new Map());
  const regions = new Set(wanted.flatMap(({ destination }) => destination.endpoint.region ?? []));
  const listed = [...regions].map(async (region) => [region, await cloud.jobs(region)] as const);
  return new LiveJobs(new Map(await Promise.all(listed)));
}

type Reading = Awaited<ReturnType<CloudEvidence["server"]>>;

async function readServers(cloud: CloudEvidence | undefined, identities: Identity[]): Promise<Map<string, Reading>> {
  if (!cloud) return new Map();
  const existing = identities.filter(({ isNew, unidentified }) => !isNew && !unidentified);
  const readings = [...groupBy(existing, ({ key }) => key)].map(
    async ([key, [{ endpoint }]]) => [key, await cloud.server(endpoint)] as const,
  );
  return new Map(await Promise.all(readings));
}

/** The facts file's entries by id, in the order in which they are believed. */
function filedEntries(facts: LoadedFacts | undefined): (id: string) => FactsEntry[] {
  const byId = groupBy(facts?.file.servers ?? [], ({ id }) => id);
  return (id) => (facts ? entriesOf({ ...facts.file, servers: byId.get(id) ?? [] }, id) : []);
}

function pairUp(jobs: Job[]): Job[] {
  for (const link of groupBy(jobs, ({ declaration }) => declaration.link).values()) {
    for (const job of link) job.opposite = job.twoWay ? link.find(({ way }) => way !== job.way) : undefined;
  }
  return jobs;
}

/** The jobs among the resources, each with what is known of its two ends. */
export async function gather(
  resources: readonly Resource[],
  declared: ReadonlyMap<string, ServerFacts>,
  { cloud, facts, migrate }: EvidenceOptions,
  now: Date,
): Promise<Gathered> {
  const declarations = declarationsOf(resources);
  const plan = new Plan(resources);
  const identities = new Map<DeclaredEnd, Identity>();
  const identify = (resource: Resource, end: DeclaredEnd): Identity =>
    cached(identities, end, () => plan.identify(resource, end));
  for (const declaration of declarations) for (const side of sides) identify(declaration.resource, declaration[side]);

  const [readings, live] = await Promise.all([
    readServers(cloud, [...identities.values()]),
    readLiveJobs(cloud, migrate ? declarations : declarations.filter(needsLiveJobs)),
  ]);

  const entriesFor = filedEntries(facts);
  const stale: FactsEntry[] = [];
  const shared = new Map<string, Layer[]>();
  const readLayers = (identity: Identity): Layer[] => {
    const reading = readings.get(identity.key);
    const entries = entriesFor(identity.key);
    stale.push(...entries.filter((entry) => isStale(entry, now)));
    return [
      ...plan.layersOf(identity),
      ...(reading ? [{ origin: "cloud" as const, evidence: "the cloud API", facts: reading.facts }] : []),
      ...entries.map(({ facts: filed, readAt }) => ({
        origin: "file" as const,
        evidence: `${facts?.name ?? ""}${readAt ? `, read on ${readAt.slice(0, 10)}` : ""}`,
        facts: filed,
      })),
    ];
  };
  const serverOf = (resource: Resource, end: DeclaredEnd): Server => {
    const identity = identify(resource, end);
    const layers = [...plan.addressLayers(resource, end), ...cached(shared, identity.key, () => readLayers(identity))];
    const add = (origin: Layer["origin"], evidence: string, known: ServerFacts | undefined): void => {
      if (known) layers.push({ origin, evidence, facts: known });
    };
    add("declared", "the facts declared on the endpoint", end.endpoint.facts);
    add("declared", "the facts declared in dts-guard.yaml", declared.get(identity.label));
    add("documented", "the vendor's documentation", documentedFacts[end.endpoint.kind]);
    const cloudFailure = cloud
      ? readings.get(identity.key)?.failures[0]
      : "The cloud API was not asked; leave out `--offline`.";
    return new Server({ ...identity, cloudFailure }, layers);
  };

  const today = declarations.map((declaration) => {
    const { resource, source, destination } = declaration;
    return new Job(declaration, serverOf(resource, source), serverOf(resource, destination), live.phaseOf(declaration));
  });
  const migrations = migrate?.(pairUp(today));
  const migrated = (server: Server): Server => {
    const applied = migrations?.get(server.key);
    return applied ? server.after(applied) : server;
  };
  const jobs = migrations
    ? today.map((job) => new Job(job.declaration, migrated(job.source), migrated(job.destination), job.live))
    : today;
  return { jobs: pairUp(jobs), liveLinks: live.linksBesides(declarations), stale };
}
