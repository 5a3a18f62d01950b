import type { Names } from "../../model/facts/names";
import type { ObjectName, Route } from "../../model/overlap";
import { cached, groupBy } from "../collections";
import type { Job } from "../jobs/job";
import { components, type Edge } from "./components";
import type { OutsideJob } from "./live";

/** One direction of a job of the stack, or of a job outside it. */
interface Direction {
  job?: Job;
  outsider?: OutsideJob;
  /** The keys of its two servers. */
  servers: Edge;
  twoWay: boolean;
  /** Undefined if the plan hides them. */
  routes: Route[] | undefined;
}

interface Flow {
  direction: Direction;
  edge: Edge;
}

function declared(job: Job): Direction {
  const routes = job.knows("objects") ? job.routes : undefined;
  return { job, servers: [job.source.key, job.destination.key], twoWay: job.twoWay, routes };
}

function directionsOf(outsider: OutsideJob): Direction[] {
  const { source, destination, twoWay, routes } = outsider;
  const forward: Direction = { outsider, servers: [source, destination], twoWay, routes };
  if (!twoWay) return [forward];
  const back = routes.map((route) => ({ ...route, from: route.to, to: route.from }));
  return [forward, { ...forward, servers: [destination, source], routes: back }];
}

/**
 * The flows that make a ring a loop. DTS stops a change from returning through the link that brought it, so a link
 * counts only if something other than its own opposite direction reverses it. A longer ring of links alone is for
 * `two-way-pair-only` to report.
 */
function atFault<Item extends Flow>(ring: readonly Item[]): Item[] {
  const oneWay = ring.filter(({ direction }) => !direction.twoWay);
  // A finding needs a job of the stack.
  if (oneWay.length > 0 && oneWay.every(({ direction }) => direction.outsider)) return [...ring];
  const links = groupBy(
    ring.filter(({ direction }) => direction.twoWay),
    ({ edge }) => edge.join("\n"),
  );
  const isReversed = ({ direction: { job }, edge: [from, to] }: Flow): boolean | undefined =>
    job && links.get(`${to}\n${from}`)?.some(({ direction }) => direction.job && direction.job !== job.opposite);
  return ring.filter((flow) => !flow.direction.twoWay || isReversed(flow));
}

/** The groups of flows that lead to each other and may loop. */
function ringsOf<Item extends Flow>(flows: readonly Item[]): Item[][] {
  // Most flows start where no other ends, and so are on no ring.
  const ends = new Set(flows.map(({ edge }) => edge[1]));
  const fed = flows.filter(({ edge }) => ends.has(edge[0]));
  const names = components(fed.map(({ edge }) => edge));
  const inside = fed.filter(({ edge: [from, to] }) => names.get(from) === names.get(to));
  return [...groupBy(inside, ({ edge: [from] }) => names.get(from)).values()].filter(
    (ring) => atFault(ring).length > 0,
  );
}

/**
 * The objects that jobs carry round in a circle. A ring of tables lies on a ring of databases, and that lies on a ring
 * of servers, so each search is made only within the results of the one before.
 */
export class Loops {
  private readonly looping = new Map<Job, Set<ObjectName>>();
  private readonly unsure = new Map<Job, Job>();
  private readonly outsiders = new Map<Job, string>();

  constructor(
    jobs: readonly Job[],
    outside: readonly OutsideJob[],
    private readonly namesOn: (server: string) => Names,
  ) {
    const directions = [...jobs.map(declared), ...outside.filter(({ isActive }) => isActive).flatMap(directionsOf)];
    for (const ring of ringsOf(directions.map((direction): Flow => ({ direction, edge: direction.servers })))) {
      const hidden = ring.find(({ direction }) => !direction.routes)?.direction.job;
      for (const { job } of atFault(ring).map(({ direction }) => direction))
        if (job && hidden) this.unsure.set(job, hidden);
      const flows = ring.flatMap(({ direction }) =>
        [...groupBy(direction.routes ?? [], ({ from, to }) => `${from.database}\0${to.database}`).values()].map(
          (routes) => ({ direction, routes, edge: this.edgeOf(direction, routes[0]) }),
        ),
      );
      for (const databases of ringsOf(flows)) this.search(databases);
    }
  }

  /** The objects of a job that come back to its source, by their names there. */
  objectsOf(job: Job): ObjectName[] {
    return [...(this.looping.get(job) ?? [])];
  }

  /** A job on the same ring of servers whose objects the plan hides. It may be the job itself. */
  hiddenBeside(job: Job): Job | undefined {
    return this.unsure.get(job);
  }

  /** The name of a job outside the stack that is on the same loop. */
  outsiderBeside(job: Job): string | undefined {
    return this.outsiders.get(job);
  }

  /** A whole database carries each table that some job on the ring names, and all the others as one. */
  private search(ring: readonly (Flow & { routes: Route[] })[]): void {
    const routes = ring.flatMap(({ direction, routes }) => routes.map((route) => ({ direction, route })));
    const named = new Set(routes.flatMap(({ route }) => [route.from.table ?? "", route.to.table ?? ""]));
    const flows = routes.flatMap(({ direction, route }) => {
      const flow = (from: string, to = from): Flow & { route: Route } => ({
        direction,
        route,
        edge: this.edgeOf(direction, route, from, to),
      });
      const { from, to } = route;
      return from.table === undefined ? [...named].map((table) => flow(table)) : flow(from.table, to.table);
    });
    for (const loop of ringsOf(flows)) {
      const outsider = loop.find(({ direction }) => direction.outsider)?.direction.outsider;
      for (const { direction, route } of atFault(loop)) {
        const { job } = direction;
        if (!job) continue;
        cached(this.looping, job, () => new Set<ObjectName>()).add(route.from);
        if (outsider) this.outsiders.set(job, outsider.name);
      }
    }
  }

  private edgeOf({ servers }: Direction, { from, to }: Route, fromTable = "", toTable = ""): Edge {
    return [this.nodeOf(servers[0], from.database, fromTable), this.nodeOf(servers[1], to.database, toTable)];
  }

  /** No name holds a NUL. */
  private nodeOf(server: string, database: string, table: string): string {
    return `${server}\0${this.namesOn(server).key(`${database}\0${table}`)}`;
  }
}
