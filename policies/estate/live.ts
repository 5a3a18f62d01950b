import type { ListedJob } from "../../alicloud/live-job";
import { decodeJob } from "../../model/codec/job";
import { sides, type Endpoint, type KindName, type Side } from "../../model/endpoints";
import { markOf } from "../../model/identity";
import { splitName } from "../../model/mark";
import { routesOf, type Route } from "../../model/overlap";
import type { JobState } from "../../model/status";
import { cached } from "../collections";
import type { Gap } from "../gap";
import type { Declaration } from "../jobs/job";
import { isOwnJob, type Resource } from "../resource";
import { inScope, matrix } from "../scope";
import type { Databases } from "./databases";
import type { CloudEvidence, RegionJobs } from "./sources";

/** A job that is in the cloud and that the stack does not declare. A link is given by its forward direction. */
export interface OutsideJob {
  name: string;
  /** The keys of its two databases. */
  source: string;
  destination: string;
  /** The database that it connects to at the destination, where a server has several with their own names. */
  destinationDatabase?: string;
  routes: Route[];
  twoWay: boolean;
  /** It carries changes now, or is about to. */
  isActive: boolean;
}

export interface Outside {
  jobs: readonly OutsideJob[];
  /** Set if the cloud was asked and did not answer. */
  gap?: Gap;
}

/** Whether other jobs could carry the changes back: its source can be written to, and its destination can be read. */
export function mayLoop({ source, destination }: Declaration): boolean {
  const isOffered = (from: KindName, to: KindName): boolean =>
    inScope(matrix, { source: from, destination: to, twoWay: false });
  return isOffered("mysql", source.endpoint.kind) && isOffered(destination.endpoint.kind, "mysql");
}

/** A stream has no rows to overwrite, and many tables share one Redis database. */
const withoutTables: readonly KindName[] = ["kafka", "datahub", "redis"];

/** Whether another one-way job could write the same rows. */
export function mayFanIn({ twoWay, destination }: Declaration): boolean {
  return !twoWay && !withoutTables.includes(destination.endpoint.kind);
}

/** The ways in which a resource may name its job. */
function handlesOf(resource: Resource): unknown[] {
  const { id, props } = resource;
  return isOwnJob(resource) ? [markOf(props), props.adoptJobId, id] : [props.dtsInstanceId];
}

/** The first half of the mark; empty if the job has none. */
function ownerOf({ name }: ListedJob): string {
  const { mark = "" } = splitName(name);
  return mark.slice(0, mark.length / 2);
}

const activeStates: JobState[] = ["prechecking", "loading", "synchronizing", "changing", "retrying"];

type Decoded = Record<Side, Endpoint> & { routes: Route[] };

/** An update judges every job beside the same listing, so each row is decoded once. */
const decodedRows = new WeakMap<ListedJob, Decoded>();

function decode({ flat, reverse }: ListedJob): Decoded {
  const { source, destination, objects } = decodeJob(flat, { way: "forward", twoWay: reverse !== undefined });
  return { source, destination, routes: routesOf(objects) };
}

function outsideJob(job: ListedJob, databases: Databases): OutsideJob[] {
  const { routes, ...ends } = cached(decodedRows, job, () => decode(job));
  const [source, destination] = sides.map((side) => databases.keyOf(ends[side]));
  const name = `${splitName(job.name).name} (${job.id})`;
  const [twoWay, isActive] = [job.reverse !== undefined, activeStates.includes(job.state)];
  const destinationDatabase = ends.destination.database;
  return source && destination ? [{ name, source, destination, destinationDatabase, routes, twoWay, isActive }] : [];
}

/** Where DTS lists a job: in the region of its forward direction's destination, in its own account. */
function listingOf({ way, source, destination, account }: Declaration): string {
  return JSON.stringify([(way === "forward" ? destination : source).endpoint.region, account]);
}

/** Lists the region of each job's destination. A job that closes a loop writes to the source, and is listed in its region. */
export async function readLiveJobs(cloud: CloudEvidence | undefined, jobs: readonly Declaration[]): Promise<LiveJobs> {
  const listings = new Map(
    jobs.flatMap((job) => {
      const ends: readonly Side[] = mayLoop(job) ? sides : ["destination"];
      const places = ends.map((side) => [job[side].endpoint.region, job.account] as const);
      return places.map((place) => [JSON.stringify(place), place] as const);
    }),
  );
  const listed = [...listings].flatMap(([key, [region, account]]) =>
    cloud && region ? cloud.jobs(region, account).then((found) => [key, found] as const) : [],
  );
  return new LiveJobs(new Map(await Promise.all(listed)));
}

/** The jobs that run in the regions that were listed, told apart into the stack's own and others'. */
class LiveJobs {
  private readonly byHandle = new Map<unknown, ListedJob>();
  private readonly running: ListedJob[];

  constructor(private readonly regions: ReadonlyMap<string, RegionJobs>) {
    this.running = [...regions.values()].flatMap(({ jobs }) => jobs).filter(({ state }) => state !== "ended");
    for (const job of this.running) {
      for (const handle of [splitName(job.name).mark, job.id, job.instanceId])
        if (handle) this.byHandle.set(handle, job);
    }
  }

  jobStateOf(declaration: Declaration): JobState | "absent" | undefined {
    const { resource, way } = declaration;
    const listed = this.regions.size > 0 && this.regions.get(listingOf(declaration));
    if (!listed || listed.failure) return undefined;
    const job = this.jobOf(resource);
    const direction = way === "forward" ? job : job?.reverse;
    return direction?.state ?? "absent";
  }

  /** The declaration with the topics that its job really writes to, if the job runs and this change keeps it. */
  asRunning(declaration: Declaration): Declaration {
    const { resource, settings, objectsOn } = declaration;
    const isKept = resource.isNew !== true || resource.props.adoptJobId !== undefined;
    const job = objectsOn && isKept ? this.jobOf(resource) : undefined;
    if (!objectsOn || !job || job.lacks.includes("dbList") || job.lacks.includes("reserve")) return declaration;
    return { ...declaration, settings: { ...settings, objects: objectsOn(job.flat) }, hasRunningObjects: true };
  }

  besides(declarations: readonly Declaration[], databases: Databases): Outside {
    const own = new Set(this.running.length > 0 ? declarations.map(({ resource }) => this.jobOf(resource)) : []);
    // A job that a rebuild is about to delete has another mark, but the same owner.
    const owners = new Set(declarations.map(({ resource }) => resource.props.owner));
    const isOthers = (job: ListedJob): boolean => !own.has(job) && !owners.has(ownerOf(job));
    const failure = [...this.regions.values()].find((region) => region.failure)?.failure;
    return {
      jobs: this.running.filter(isOthers).flatMap((job) => outsideJob(job, databases)),
      gap: failure === undefined ? undefined : { missing: "the region's other DTS jobs", remedy: failure },
    };
  }

  private jobOf(resource: Resource): ListedJob | undefined {
    return handlesOf(resource)
      .map((handle) => this.byHandle.get(handle))
      .find((job) => job !== undefined);
  }
}
