import { memoize } from "./cache";
import { kindOf, type Endpoint } from "./endpoints";
import type { JsonObject } from "./json";
import { withObjectDefaults } from "./object-defaults";
import { isWholeDatabase, type DatabaseSelection, type TableSelection } from "./objects";
import type { Alerts, RateLimits, Tuning, Verification } from "./settings";
import type { Spec } from "./spec";

export type Way = "forward" | "reverse";

export interface Phases {
  schema: boolean;
  full: boolean;
}

/** One job as DTS sees it: a one-way resource has one, a two-way resource two. */
export interface Direction extends Pick<
  Spec,
  "existingTables" | "onConflict" | "copyTriggers" | "replicateDdl" | "checkpoint"
> {
  way: Way;
  twoWay: boolean;
  source: Endpoint;
  destination: Endpoint;
  objects: DatabaseSelection[];
  phases: Phases;
  /** Reserve keys that no field covers. */
  reserve: JsonObject;
  verification?: Verification;
  rateLimits?: RateLimits;
  alerts?: Alerts;
  tuning?: Tuning;
}

/** Each phase is on unless the user turns it off, or DTS does not offer it between these kinds. */
export function phasesOf(declared: Spec["phases"], ends: Pick<Endpoint, "kind">[]): Phases {
  const lacking = ends.flatMap((end) => kindOf(end).lacksPhases ?? []);
  return { schema: declared?.schema ?? !lacking.includes("schema"), full: declared?.full ?? !lacking.includes("full") };
}

function swapNames<T extends { name: string; as?: string }>(item: T): T {
  return item.as === undefined ? item : { ...item, name: item.as, as: item.name };
}

function mirrorTable({ ddl, ...table }: TableSelection): TableSelection {
  return { ...swapNames(table), ...(table.columns && { columns: table.columns.map(swapNames) }) };
}

/** The same tables, seen from the destination. DDL never flows back, so neither do views and routines. */
export function mirror(objects: readonly DatabaseSelection[]): DatabaseSelection[] {
  return objects
    .filter((selection) => isWholeDatabase(selection) || selection.tables)
    .map(({ database, as, ddl, views, procedures, functions, tables, ...rest }) => ({
      ...rest,
      ...(as === undefined ? { database } : { database: as, as: database }),
      ...(tables && { tables: tables.map(mirrorTable) }),
    }));
}

type Directions = readonly [forward: Direction, ...reverse: Direction[]];

/** Many steps ask for the directions of one spec, and each object's defaults are worked out for them. */
export const directionsOf = memoize(makeDirections);

function makeDirections(spec: Spec): Directions {
  const { twoWay, source, destination, objects, existingTables, onConflict, copyTriggers, replicateDdl } = spec;
  const { checkpoint, verification, rateLimits, alerts, tuning, reverse = {} } = spec;
  const forward: Direction = {
    way: "forward",
    twoWay,
    source,
    destination,
    objects: withObjectDefaults(objects, spec),
    existingTables,
    onConflict,
    copyTriggers,
    replicateDdl,
    checkpoint,
    verification,
    rateLimits,
    alerts,
    tuning,
    phases: phasesOf(spec.phases, [source, destination]),
    reserve: { ...spec.exactlyOnce?.reserve, ...spec.reserve },
  };
  if (!twoWay) return [forward];

  const phases = { schema: reverse.phases?.schema ?? false, full: reverse.phases?.full ?? false };
  const back: Direction = {
    way: "reverse",
    twoWay,
    source: destination,
    destination: source,
    objects: reverse.objects ?? mirror(objects),
    phases,
    // A job that loads nothing can only write into tables that exist.
    existingTables: phases.schema || phases.full ? existingTables : "keep",
    onConflict: reverse.onConflict ?? onConflict,
    replicateDdl: false,
    rateLimits: reverse.rateLimits ?? rateLimits,
    alerts: reverse.alerts ?? alerts,
    tuning: reverse.tuning ?? tuning,
    // The forward job's own keys are not shared, since many of them name a side.
    reserve: { ...spec.exactlyOnce?.reserve, ...reverse.reserve },
  };
  return [forward, back];
}

/** A one-way resource has only its forward job. */
export function directionOf(spec: Spec, way: Way): Direction {
  const [forward, reverse = forward] = directionsOf(spec);
  return way === "forward" ? forward : reverse;
}
