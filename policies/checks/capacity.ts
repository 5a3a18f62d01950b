import type { DatabaseFacts, TableFacts } from "../../model/facts/schema";
import type { Server } from "../estate/server";
import type { Job } from "../jobs/job";
import { memoize } from "../collections";
import { has } from "./statements";

function total(sizes: readonly (number | undefined)[] | undefined): number | undefined {
  return sizes?.reduce<number | undefined>(
    (sum, size) => (sum === undefined || size === undefined ? undefined : sum + size),
    0,
  );
}

const keyOf = (database?: string, table?: string): string => JSON.stringify([database, table]);

/** The tables that the proposed migrations create, and write no rows to. */
const emptyTables = memoize(({ statements }: Server): Set<string> => {
  const empty = new Set<string>();
  for (const statement of statements) {
    const key = keyOf(statement.database, statement.table);
    if (statement.newTable && has(statement, "create-table")) empty.add(key);
    if (has(statement, "write") || has(statement, "unreadable")) empty.delete(key);
  }
  return empty;
});

function tableBytes(source: Server, database: string, table: TableFacts | undefined): number | undefined {
  return table?.sizeBytes ?? (table && emptyTables(source).has(keyOf(database, table.name)) ? 0 : undefined);
}

const databaseBytes = memoize((source: Server) =>
  memoize(({ name, tables }: DatabaseFacts) => total(tables?.map((table) => tableBytes(source, name, table)))),
);

/** The size at the source of all that the job selects. */
export function selectedBytes({ source, routes }: Job): number | undefined {
  if (routes.some(({ from }) => !source.database(from.database)?.tables)) return undefined;
  const whole = new Set(routes.flatMap(({ from }) => (from.table === undefined ? [from.database] : [])));
  const sizes = routes.map(({ from: { database, table } }) => {
    const facts = source.database(database);
    if (!facts || table === undefined) return facts && databaseBytes(source)(facts);
    return whole.has(database) ? 0 : tableBytes(source, facts.name, source.table(database, table));
  });
  return total(sizes);
}
