import { sameJson } from "../../model/json";
import { sameObjects, withoutIdleObjects } from "../../model/object-comparison";
import {
  hasAllColumns,
  isWholeDatabase,
  objectLists,
  type DatabaseSelection,
  type TableSelection,
} from "../../model/objects";
import type { ObjectName } from "../../model/overlap";
import { headOf } from "./three-way";

/** One way in which an object is replicated differently. An object may differ in several. */
export interface Difference {
  /** `shop.orders`. A database's name alone stands for its tables that neither list names. */
  object: string;
  place: ObjectName;
  /** Views and routines hold no rows. */
  hasRows: boolean;
  what: "added" | "removed" | "renamed" | "more-rows" | "fewer-rows" | "more-columns" | "fewer-columns" | "settings";
}

/** How a list replicates one object. */
interface Selected {
  head: DatabaseSelection;
  item: TableSelection;
}

const ALL_DML = ["insert", "update", "delete"];

/** The columns that reach the destination under a name of their own choosing, or at all where only some are taken. */
function lacksColumnsOf(a: TableSelection, b: TableSelection): boolean {
  const [inA, inB] = [a, b].map(({ columns = [] }) => new Map(columns.map(({ name, as = name }) => [name, as])));
  const targetOf = (table: TableSelection, name: string): string | undefined =>
    (table === a ? inA : inB)?.get(name) ?? (hasAllColumns(table) ? name : undefined);
  const names = [a, b].flatMap(({ columns = [] }) => columns.map(({ name }) => name));
  const isNew = (name: string): boolean => targetOf(b, name) !== undefined && targetOf(a, name) !== targetOf(b, name);
  return (hasAllColumns(b) && !hasAllColumns(a)) || names.some(isNew);
}

/** Two filters cannot be compared, so any other filter may take rows that the first left out. */
function lacksRowsOf(a: Selected, b: Selected): boolean {
  const [had = [], has = []] = [a, b].map(({ head, item }): string[] => item.dml ?? head.dml ?? ALL_DML);
  return (a.item.where !== undefined && a.item.where !== b.item.where) || has.some((each) => !had.includes(each));
}

function whatDiffers(before: Selected | undefined, after: Selected | undefined): Difference["what"][] {
  if (!before || !after) return before ? ["removed"] : after ? ["added"] : [];
  if (sameJson(before, after)) return [];
  const target = ({ head, item }: Selected): unknown => [head.as, head.indexNaming === "database_table", item.as];
  if (!sameJson(target(before), target(after))) return ["renamed"];

  // Rows that were written under the old keys are not written again under the new ones.
  const keys = ({ head, item }: Selected): unknown => [head.cacheEntry, item.index, item.documentId];
  const found: Difference["what"][] = [];
  if (lacksRowsOf(before, after) || !sameJson(keys(before), keys(after))) found.push("more-rows");
  else if (lacksRowsOf(after, before)) found.push("fewer-rows");
  if (lacksColumnsOf(before.item, after.item)) found.push("more-columns");
  else if (lacksColumnsOf(after.item, before.item)) found.push("fewer-columns");
  const alone = ({ head, item }: Selected): DatabaseSelection[] => [{ ...head, all: false, tables: [item] }];
  return found.length > 0 || sameObjects(alone(before), alone(after)) ? found : ["settings"];
}

/** Looks up objects of one list in a database's selection. The name "" stands for those that it does not list. */
function lookup(
  selection: DatabaseSelection | undefined,
  list: (typeof objectLists)[number],
): (name: string) => Selected | undefined {
  if (!selection) return () => undefined;
  const head = headOf(selection);
  const items = new Map(selection[list]?.map((item) => [item.name, item]));
  return (name) => {
    const item = items.get(name) ?? (isWholeDatabase(selection) ? { name } : undefined);
    return item && { head, item };
  };
}

/** Sorts `t2` before `t10`. A collator would do, but takes milliseconds to load. */
const sortKey = (name: string): string => name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, "0"));

/** How one normalized object list differs from another, in the order of the objects' names. */
export function differencesOf(from: DatabaseSelection[], to: DatabaseSelection[]): Difference[] {
  const [olds, news] = [from, to].map((each) => new Map(withoutIdleObjects(each).map((one) => [one.database, one])));
  const differences = [...new Set([...from, ...to].map(({ database }) => database))].flatMap((database) => {
    const [before, after] = [olds?.get(database), news?.get(database)];
    return objectLists.flatMap((list) => {
      const [inBefore, inAfter] = [lookup(before, list), lookup(after, list)];
      const names = [before, after].flatMap((selection) => selection?.[list]?.map(({ name }) => name) ?? []);
      return [...new Set(list === "tables" ? ["", ...names] : names)].flatMap((name) =>
        whatDiffers(inBefore(name), inAfter(name)).map((what) => ({
          object: name ? `${database}.${name}` : database,
          place: { database, ...(name && { table: name }) },
          hasRows: list === "tables",
          what,
        })),
      );
    });
  });
  const keyed = differences.map((difference) => ({ difference, key: sortKey(difference.object) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ difference }) => difference);
}
