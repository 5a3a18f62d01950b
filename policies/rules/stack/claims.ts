import { objectText, overlapIndex, type ObjectName } from "../../../model/overlap";
import { cached, groupBy } from "../../collections";

/**
 * A search for the items that overlap an object, grouped by `keyOf`. Answers are kept, so that a thousand jobs on one
 * table cost a thousand steps and not a million.
 */
export function claimsIndex<Item extends { name: ObjectName }, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
  ignoreCase: boolean,
): (name: ObjectName) => Map<Key, Item[]> {
  const search = overlapIndex(items, ({ name }) => name, { ignoreCase });
  const answers = new Map<string, Map<Key, Item[]>>();
  return (name) => cached(answers, `${name.database.length} ${objectText(name)}`, () => groupBy(search(name), keyOf));
}
