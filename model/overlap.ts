import { isWholeDatabase, type DatabaseSelection } from "./objects";

/** A table, or with no `table` a whole database. */
export interface ObjectName {
  database: string;
  table?: string;
}

/** Where one selected table, or one whole database, goes. */
export interface Route {
  from: ObjectName;
  to: ObjectName;
  where?: string;
}

export function routesOf(objects: readonly DatabaseSelection[]): Route[] {
  const routes: Route[] = [];
  for (const selection of objects) {
    const { database, as: target = database, tables = [] } = selection;
    if (isWholeDatabase(selection)) routes.push({ from: { database }, to: { database: target } });
    for (const { name, as = name, where } of tables) {
      routes.push({ from: { database, table: name }, to: { database: target, table: as }, where });
    }
  }
  return routes;
}

/**
 * Indexes items by the object that each names, and returns a search for those that overlap another object.
 * A whole database overlaps each of its tables.
 */
export function overlapIndex<T>(
  items: readonly T[],
  nameOf: (item: T) => ObjectName,
  { ignoreCase = false } = {},
): (name: ObjectName) => T[] {
  const fold = (name: string): string => (ignoreCase ? name.toLowerCase() : name);
  const databases = new Map<string, Map<string | undefined, T[]>>();
  for (const item of items) {
    const { database, table } = nameOf(item);
    const tables = databases.get(fold(database)) ?? new Map<string | undefined, T[]>();
    const named = tables.get(table && fold(table)) ?? [];
    named.push(item);
    databases.set(fold(database), tables.set(table && fold(table), named));
  }
  return ({ database, table }) => {
    const tables = databases.get(fold(database));
    if (!tables) return [];
    if (table === undefined) return [...tables.values()].flat();
    return [...(tables.get(undefined) ?? []), ...(tables.get(fold(table)) ?? [])];
  };
}

/** The first of `routes` that writes one of these objects. */
export function firstWriterOf(objects: readonly ObjectName[], routes: readonly Route[]): Route | undefined {
  const overlapping = overlapIndex(objects, (name) => name);
  return routes.find(({ to }) => overlapping(to).length > 0);
}

export function objectText({ database, table }: ObjectName): string {
  return table === undefined ? database : `${database}.${table}`;
}
