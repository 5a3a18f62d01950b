import { spelling } from "../../model/codec/bindings";
import { KEEP_TABLES, TABLE_MODE } from "../../model/codec/job";
import type { Direction } from "../../model/direction";
import type { JsonObject } from "../../model/json";
import { groupBy, listText } from "../../model/lists";
import { overlapIndex, routesOf } from "../../model/overlap";
import type { Spec } from "../../model/spec";
import type { Effect } from "../change-plan";
import type { Difference } from "./differences";

/** A stream takes every row that it is sent, so it has no table that could be in the way or out of date. */
export function hasTables({ destination }: Pick<Spec, "destination"> | Direction): boolean {
  return destination.kind !== "kafka" && destination.kind !== "datahub";
}

export function reserveKeepsTables(reserve: JsonObject = {}): boolean {
  return spelling(reserve[TABLE_MODE] ?? "") === KEEP_TABLES;
}

/** Whether a load goes on over a table that exists. It then skips each row whose key is there, however old that row is. */
export function keepsTables({ existingTables, reserve, skipPrecheck = [] }: Spec): boolean {
  const skipped = skipPrecheck.some((item) => item === "CHECK_SAME_OBJ" || item === "CHECK_DEST_TABLE_EMPTY");
  return existingTables === "keep" || reserveKeepsTables(reserve) || skipped;
}

const RELOAD_ADVICE =
  "To load the table again, remove it from `objects` and run `pulumi up`, drop it at the destination, and add it back.";

const reasons = {
  "missing-rows": `DTS loads nothing when a filter, \`dml\` or a row's key changes, so the destination may lack rows that the new setting takes. ${RELOAD_ADVICE}`,
  "missing-columns": `DTS loads nothing when the columns change, so rows that are there already get no value in a new column. ${RELOAD_ADVICE}`,
  "stale-rows":
    "if the table is at the destination already, the load keeps its rows, and they miss every change made while it was not replicated. " +
    'With `existingTables: "fail"`, and without skipping that precheck, DTS makes sure that the table is not there.',
};

const NO_LOAD =
  "this job has no full phase, so the destination gets neither the rows that exist nor the changes made before now. That is safe only if the table is equal at both ends, and nothing writes to it yet.";

export function effectsOf(
  differences: Difference[],
  declared: Direction,
  specs: Record<"stored" | "declared", Spec>,
): Effect[] {
  const { way } = declared;
  const field = way === "reverse" ? "reverse.objects" : "objects";
  const arrivedEarlier = overlapIndex(routesOf(specs.stored.objects), ({ to }) => to);

  return differences.flatMap(({ object: name, place, hasRows, what }): Effect[] => {
    const object = way === "reverse" ? `reverse:${name}` : name;
    const risk = (kind: keyof typeof reasons, reason = reasons[kind]): Effect[] =>
      hasRows ? [{ kind, object, field, reason }] : [];
    if (what === "more-rows") return risk("missing-rows");
    if (what === "more-columns") return risk("missing-columns");
    if (what === "settings") return [];
    if (what !== "added" && what !== "renamed") return [{ kind: "stops-replicating", object }];
    if (!hasRows) return [];

    const unverified: Effect[] = isVerified(declared) ? [{ kind: "unverified", object }] : [];
    if (declared.phases.full) {
      const stale = hasTables(declared) && keepsTables(specs.declared) ? risk("stale-rows") : [];
      return [{ kind: what === "added" ? "loads" : "reloads", object }, ...stale, ...unverified];
    }
    // The reverse job needs no load for a table that the forward job brings only now.
    if (
      way === "reverse" &&
      !arrivedEarlier(place).some(({ to }) => place.table !== undefined || to.table === undefined)
    )
      return [];
    return [
      ...(hasTables(declared) ? risk("missing-rows", NO_LOAD) : [{ kind: "not-loaded" as const, object }]),
      ...unverified,
    ];
  });
}

function isVerified({ verification }: Direction): boolean {
  return Boolean(verification?.full) || Boolean(verification?.incremental);
}

const NAMES_SHOWN = 8;

export function namesText(objects: string[]): string {
  const noun = objects.every((object) => object.includes(".")) ? "tables" : "objects";
  return `${objects.length > NAMES_SHOWN ? `${objects.length} ${noun}: ` : ""}${listText(objects, NAMES_SHOWN)}`;
}

const verbs: Record<Difference["what"], string> = {
  added: "adds",
  removed: "stops replicating",
  renamed: "gives a new destination name to",
  "more-rows": "takes other rows of",
  "fewer-rows": "takes fewer rows of",
  "more-columns": "takes other columns of",
  "fewer-columns": "takes fewer columns of",
  settings: "changes the settings of",
};

/** "adds shop.refunds (loads it); stops replicating shop.carts". Without the `direction`, it says nothing of loads. */
export function describeObjects(differences: Difference[], direction?: Direction): string {
  const phrases = [...groupBy(differences, ({ what }) => what)].map(([what, group]) => {
    const phrase = `${verbs[what]} ${namesText(group.map(({ object }) => object))}`;
    if (!direction || (what !== "added" && what !== "renamed")) return phrase;
    const load = `loads ${group.length > 1 ? "them" : "it"}${what === "renamed" ? " again" : ""}`;
    return `${phrase} (${direction.phases.full ? load : "new changes only"}${isVerified(direction) ? "; not verified" : ""})`;
  });
  return phrases.join("; ") || "rewrites the object list";
}
