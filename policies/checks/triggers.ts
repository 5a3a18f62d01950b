import type { DatabaseFacts } from "../../model/facts/schema";
import { groupBy, memoize } from "../collections";
import type { Server } from "../estate/server";

const byTable = memoize((triggers: NonNullable<DatabaseFacts["triggers"]>) => groupBy(triggers, ({ table }) => table));

/** The names of a table's triggers, or nothing if they are unknown. `table` is spelt as the facts spell it. */
export function triggersOn(server: Server, database: string, table: string): string[] | undefined {
  const triggers = server.database(database)?.triggers;
  return triggers && (byTable(triggers).get(table) ?? []).map(({ name }) => name);
}
