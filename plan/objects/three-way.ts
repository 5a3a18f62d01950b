import { managedPart, normalized, sameObjects, withoutIdleObjects } from "../../model/object-comparison";
import { isWholeDatabase, objectLists, type DatabaseSelection } from "../../model/objects";

type Maybe = DatabaseSelection | undefined;
type Versions = [stored: Maybe, declared: Maybe, live: Maybe];

const listed = (selection: Maybe): DatabaseSelection[] => (selection ? [selection] : []);

function same(a: Maybe, b: Maybe): boolean {
  return sameObjects(listed(a), listed(b));
}

/** A database's own settings, without its lists. */
export function headOf(selection: DatabaseSelection): DatabaseSelection {
  const { tables, views, procedures, functions, ...head } = selection;
  return { ...head, all: isWholeDatabase(selection) };
}

function byName<Item>(items: Item[] | undefined, nameOf: (item: Item) => string): Map<string, Item> {
  return new Map(items?.map((item) => [nameOf(item), item]));
}

const namesIn = (maps: Map<string, unknown>[]): string[] => [...new Set(maps.flatMap((map) => [...map.keys()]))];

/**
 * Merges normalized object lists three ways, table by table: the result is the live list with the program's edits.
 * `unsettled` names the objects that an unfinished run may have changed. They are taken as declared.
 */
export function mergeObjects(
  stored: DatabaseSelection[],
  declared: DatabaseSelection[],
  live: DatabaseSelection[],
  unsettled: ReadonlySet<string>,
): { merged: DatabaseSelection[]; conflicts: string[] } {
  const conflicts: string[] = [];
  if (sameObjects(live, stored) || sameObjects(live, declared)) return { merged: declared, conflicts };

  function pick(object: string, [before, after, found]: Versions, isOurs: boolean): Maybe {
    if (!isOurs && same(before, after)) return found;
    const matches = (version: Maybe): boolean =>
      sameObjects(managedPart(listed(found), listed(version)), listed(version));
    if (!isOurs && !matches(before) && !matches(after)) conflicts.push(object);
    return after;
  }

  function mergeList(database: string, list: (typeof objectLists)[number], versions: Versions): object {
    const indexes = versions.map((selection) => byName(selection?.[list], ({ name }) => name));
    const items = namesIn(indexes).flatMap((name) => {
      const [before, after, found] = indexes.map((index) => index.get(name));
      // An object gets a new name by being removed and added, and a run may have ended between the two.
      const isOurs = unsettled.has(`${database}.${name}`) || (!found && before?.as !== after?.as);
      const alone = [before, after, found].map((item) => item && { database, [list]: [item] }) as Versions;
      return pick(`${database}.${name}`, alone, isOurs)?.[list] ?? [];
    });
    return items.length > 0 ? { [list]: items } : {};
  }

  function mergeDatabase(database: string, [before, after, found]: Versions): Maybe {
    const isOurs = unsettled.has(database) || [...unsettled].some((object) => object.startsWith(`${database}.`));
    if (!found && (before?.as !== after?.as || before?.indexNaming !== after?.indexNaming)) return after;
    // A database whose every listed table is gone is a list with nothing in it.
    const present = found ?? (before && after && !isWholeDatabase(before) ? headOf(before) : undefined);
    if (!after || !present) return pick(database, [before, after, found], isOurs);

    const heads = [before, after, present].map((selection) => selection && headOf(selection)) as Versions;
    const head = pick(database, heads, isOurs) ?? headOf(after);
    // Tables cannot be taken off a database that someone else has selected whole, nor the other way round.
    if (head.all !== isWholeDatabase(after) && !same(before, after)) conflicts.push(database);
    const lists = objectLists.map((list) => mergeList(database, list, [before, after, present]));
    const merged = lists.reduce<DatabaseSelection>((all, list) => ({ ...all, ...list }), head);
    return head.all || objectLists.some((list) => merged[list]) ? merged : undefined;
  }

  const indexes = [stored, declared, live].map((each) => byName(withoutIdleObjects(each), ({ database }) => database));
  const merged = namesIn(indexes).flatMap(
    (database) => mergeDatabase(database, indexes.map((index) => index.get(database)) as Versions) ?? [],
  );
  if (merged.length === 0) conflicts.push("every object");
  return { merged: normalized(merged), conflicts };
}
