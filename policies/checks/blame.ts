import type { Change, Statement } from "../../model/migration";
import { isWholeDatabase, objectLists, type DatabaseSelection } from "../../model/objects";
import type { ObjectName } from "../../model/overlap";
import { sameColumn } from "../../model/table-keys";
import { groupBy, memoize } from "../collections";
import type { Server } from "../estate/server";
import type { Job } from "../jobs/job";
import type { Location } from "../resource";

/** The names that a statement's table has before and after it. */
export function tablesOf({ database, table, changes }: Statement): Partial<ObjectName>[] {
  const renamed = changes.flatMap((change) => (change.kind === "rename-table" ? [change.to] : []));
  return [{ database, table }, ...renamed];
}

const keyOf = (...names: (string | undefined)[]): string => JSON.stringify(names).toLowerCase();

/** The view or routine that a statement is about. */
function objectOf({ table, changes }: Statement): string | undefined {
  return table === undefined ? changes.find((change) => change.kind === "object")?.name : undefined;
}

/** Of DDL only. A statement about a database, a view or a routine is filed under its database and no table. */
const indexOf = memoize((statements: readonly Statement[]) => {
  const entries = statements
    .filter(({ changes }) => changes[0]?.kind !== "write")
    .flatMap((statement, at) => tablesOf(statement).map((name) => ({ name, statement, at })));
  const byTable = [...groupBy(entries, ({ name }) => keyOf(name.database, name.table))];
  return {
    byTable: new Map(byTable.map(([key, group]) => [key, group.map(({ statement }) => statement)])),
    byObject: groupBy(entries, ({ name, statement }) => keyOf(name.database, name.table, objectOf(statement))),
    byDatabase: groupBy(entries, ({ name }) => keyOf(name.database)),
  };
});

/** The proposed statements that define or change a table. Without `table`, those on the database that have no table. */
export function statementsOn({ statements }: Server, { database, table }: ObjectName): readonly Statement[] {
  return statements.length === 0 ? [] : (indexOf(statements).byTable.get(keyOf(database, table)) ?? []);
}

/** The names of the views and routines that a job lists. */
export function listedObjects(selection: DatabaseSelection): string[] {
  return objectLists.flatMap((list) => selection[list] ?? []).map(({ name }) => name);
}

/** Proposed statements that include all DDL on what a job selects, in their order. No job has to try all the others. */
export function statementsNear(job: Job): readonly Statement[] {
  const { statements } = job.source;
  if (statements.length === 0 || !job.knows("objects")) return statements;
  const { byObject, byDatabase } = indexOf(statements);
  const entries = job.objects.flatMap((selection) => {
    const { database, tables = [] } = selection;
    if (isWholeDatabase(selection)) return byDatabase.get(keyOf(database)) ?? [];
    const keys = [
      keyOf(database, undefined, undefined),
      ...tables.map(({ name }) => keyOf(database, name, undefined)),
      ...listedObjects(selection).map((name) => keyOf(database, undefined, name)),
    ];
    return keys.flatMap((key) => byObject.get(key) ?? []);
  });
  return [...new Set(entries.sort((a, b) => a.at - b.at).map(({ statement }) => statement))];
}

function subjectOf(change: Change): string | undefined {
  if (change.kind === "rename-column") return change.to;
  if ("name" in change) return change.name;
  if ("column" in change) return change.column.name;
  if ("index" in change) return change.index.name;
  return "foreignKey" in change ? change.foreignKey.name : undefined;
}

const reshaping = new Set<Change["kind"]>(["create-table", "drop-table", "drop-index", "drop-column", "charset"]);

/** The line that most likely made a table, or its column or key `subject`, what it will be. */
export function blame(server: Server, name: Required<ObjectName>, subject?: string): Location | undefined {
  const statements = statementsOn(server, name);
  const lastWith = (test: (change: Change) => boolean): Statement | undefined =>
    statements.findLast(({ changes }) => changes.some(test));
  const statement =
    lastWith((change) => subject !== undefined && sameColumn(subjectOf(change) ?? "", subject)) ??
    lastWith(({ kind }) => reshaping.has(kind)) ??
    statements.at(-1);
  return statement && { file: statement.file, line: statement.line };
}
