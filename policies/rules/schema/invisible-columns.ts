import { objectText } from "../../../model/overlap";
import { copyOf, eachCopy, eachTable, type Fault } from "../../checks/each-table";
import type { TableName } from "../../checks/lookup";
import { columnIn, syncedColumns } from "../../checks/selection";
import { alterTable, quote } from "../../checks/sql";
import type { Server } from "../../estate/server";
import { pages } from "../../pages";
import type { Rule } from "../../rule";
import { plainMysql } from "../../scope";

export const invisibleColumns: Rule = {
  id: "invisible-columns",
  level: "error",
  scope: [{ from: plainMysql }, { to: plainMysql }],
  evidence: ["schema"],
  url: pages.mysql,
  summary: "On MySQL 8.0.23 or later, no synchronized column is invisible, a generated primary key included.",
  consequence: "DTS does not see the column, so its values are lost.",
  fix: "Make it visible.",
  *check(job) {
    const { source, destination } = job;
    const [atSource, atDestination] = [source, destination].map(canHideColumns);
    yield* atSource || atDestination
      ? eachTable(job, ["columns"], (table) => {
          // From another kind of source, the column matters once the schema phase has made it at the destination.
          if (!atSource && (copyOf(job, table) || !job.phases.schema)) return [];
          if (!table.facts.columns?.some(({ invisible }) => invisible)) return [];
          const hidden = syncedColumns(table).filter(({ invisible }) => invisible);
          return hidden.map(({ name }) => invisible(source, table.from, name));
        })
      : [];
    if (!atDestination) return;
    yield* eachCopy(job, ["columns"], (copy, table) =>
      syncedColumns(table).flatMap(({ name, target }) =>
        columnIn(copy, target)?.invisible ? [{ ...invisible(destination, table.to, target), column: name }] : [],
      ),
    );
  },
};

/** A version without its patch level, as the cloud API gives it, may be late enough. */
function canHideColumns(server: Server): boolean {
  const isOlder = /^(5\.|8\.0\.(1?\d|2[0-2])\b)/.test(server.fact("version") ?? "");
  return (server.kind === "rds-mysql" || server.kind === "mysql") && !isOlder;
}

function invisible(server: Server, table: TableName, column: string): Fault {
  return {
    found: `${objectText(table)}.${column} is invisible on ${server.label}.`,
    sql: alterTable(server, table, `ALTER COLUMN ${quote(server, column)} SET VISIBLE`),
    column,
  };
}
