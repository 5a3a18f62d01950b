import { UserError } from "./errors";
import { sameObjects } from "./object-comparison";
import { isWholeDatabase, objectLists, type DatabaseSelection } from "./objects";

/** One call that replaces a job's object list. */
export interface ObjectChange {
  objects: DatabaseSelection[];
  /** Whether it brings objects that DTS has to load. */
  adds: boolean;
}

type List = (typeof objectLists)[number];
type Named = NonNullable<DatabaseSelection["views"]>[number];

function sameTarget(a: DatabaseSelection, b: DatabaseSelection): boolean {
  return (a.as ?? a.database) === (b.as ?? b.database) && a.indexNaming === b.indexNaming;
}

/** Says under which name a selection delivers an object, or undefined if it does not take it. */
function targetsIn(selection: DatabaseSelection, list: List): (name: string) => string | undefined {
  const listed = new Map(selection[list]?.map(({ name, as = name }) => [name, as]));
  return (name) => listed.get(name) ?? (isWholeDatabase(selection) ? name : undefined);
}

/** `base` with the lists that `choose` gives, or undefined if they are all empty. */
function withLists(base: DatabaseSelection, choose: (list: List) => Named[]): DatabaseSelection | undefined {
  const { all, tables, views, procedures, functions, ...settings } = base;
  const chosen = objectLists.map((list) => [list, choose(list)] as const).filter(([, items]) => items.length > 0);
  return chosen.length > 0 ? { ...settings, ...Object.fromEntries(chosen) } : undefined;
}

/** The part of `a` that `b` also delivers, to the same place. */
function common(a: DatabaseSelection, b: DatabaseSelection | undefined): DatabaseSelection | undefined {
  if (!b || !sameTarget(a, b)) return undefined;
  if (isWholeDatabase(a) && isWholeDatabase(b)) {
    const [before, after] = [targetsIn(a, "tables"), targetsIn(b, "tables")];
    const renamed = [...(a.tables ?? []), ...(b.tables ?? [])].find(({ name }) => before(name) !== after(name));
    if (!renamed) return a;
    throw new UserError(
      `${a.database}.${renamed.name} cannot get another name while its whole database is selected, because DTS would not load it under that name`,
    );
  }
  const [listing, other] = isWholeDatabase(a) ? [b, a] : [a, b];
  return withLists(a, (list) => {
    const target = targetsIn(other, list);
    return (listing[list] ?? []).filter(({ name, as = name }) => target(name) === as);
  });
}

function byDatabase(objects: DatabaseSelection[]): Map<string, DatabaseSelection> {
  return new Map(objects.map((selection) => [selection.database, selection]));
}

/** What two selections deliver alike, with the settings of the first. */
function intersection(a: DatabaseSelection[], b: DatabaseSelection[]): DatabaseSelection[] {
  const others = byDatabase(b);
  return a.flatMap((selection) => common(selection, others.get(selection.database)) ?? []);
}

/** `from`, and all of `to` that does not take the place of something in it. */
function union(from: DatabaseSelection[], to: DatabaseSelection[]): DatabaseSelection[] {
  const merged = byDatabase(from);
  for (const next of to) {
    const present = merged.get(next.database);
    if (!present) merged.set(next.database, next);
    if (!present || !sameTarget(present, next) || isWholeDatabase(present)) continue;
    const both = withLists(present, (list) => {
      const target = targetsIn(present, list);
      return [...(present[list] ?? []), ...(next[list] ?? []).filter(({ name }) => target(name) === undefined)];
    });
    merged.set(next.database, both ?? present);
  }
  return [...merged.values()];
}

/**
 * The calls that take a job from one normalized selection to another. DTS can fail when one call both removes and adds,
 * and a list cannot be empty. An object that goes to another name is removed and added. Throws if there is no way.
 */
export function objectChanges(from: DatabaseSelection[], to: DatabaseSelection[]): ObjectChange[] {
  if (sameObjects(from, to)) return [];
  const kept = intersection(from, to);
  if (kept.length === 0) {
    const both = union(from, to);
    if (sameObjects(both, from)) {
      throw new UserError("every object would go to a new name, so all data would be loaded again");
    }
    return [{ objects: both, adds: true }, ...objectChanges(both, to)];
  }
  const removes = !sameObjects(kept, from);
  const adds = !sameObjects(intersection(to, from), to);
  return [...(removes && adds ? [{ objects: kept, adds: false }] : []), { objects: to, adds }];
}
