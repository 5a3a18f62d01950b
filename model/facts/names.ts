import type { ServerFacts } from "./server";

/**
 * A search among a server's databases, or a database's tables, by that server's case rules.
 * Where those are unknown, an exact match is preferred and another case accepted.
 */
export function nameIndex<Item extends { name: string }>(
  items: readonly Item[],
  lowerCaseTableNames: ServerFacts["lowerCaseTableNames"],
): (name: string) => Item | undefined {
  const exact = new Map(items.map((item) => [item.name, item]));
  if (lowerCaseTableNames === 0) return (name) => exact.get(name);
  const folded = new Map(items.map((item) => [item.name.toLowerCase(), item]));
  return (name) => exact.get(name) ?? folded.get(name.toLowerCase());
}
