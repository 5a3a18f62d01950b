import type { ColumnFacts, TableFacts } from "../../model/facts/schema";
import { hasAllColumns, isWholeDatabase, type DatabaseSelection, type TableSelection } from "../../model/objects";
import { groupBy, memoize } from "../collections";
import type { Job } from "../jobs/job";
import type { Gap } from "../rule";
import { knowsTables, type TableName } from "./lookup";

/** A source table that a job selects. */
export interface SelectedTable {
  from: TableName;
  to: TableName;
  /** What the job says of it. Absent if it only comes with its database. */
  named?: TableSelection;
  /** Absent if the source's tables are unknown. */
  facts?: TableFacts;
}

export interface SelectedDatabase {
  selection: DatabaseSelection;
  /** Its name at the destination. */
  target: string;
  whole: boolean;
  /** Whether the source's tables are known. If not, `tables` holds only those that the job names. */
  known: boolean;
  /** Without named tables that the source lacks, which `object-exists` reports. */
  tables: SelectedTable[];
}

function resolve({ source }: Job, selection: DatabaseSelection): SelectedDatabase {
  const { database, as: target = database } = selection;
  const whole = isWholeDatabase(selection);
  const known = knowsTables(source, database);
  const selected = (table: string, facts: TableFacts | undefined, named?: TableSelection): SelectedTable => ({
    from: { database, table },
    to: { database: target, table: named?.as ?? table },
    named,
    facts,
  });
  const listed = (selection.tables ?? []).map((table) =>
    selected(table.name, known ? source.table(database, table.name) : undefined, table),
  );
  if (!known) return { selection, target, whole, known, tables: listed };
  const named = listed.filter(({ facts }) => facts !== undefined);
  if (!whole) return { selection, target, whole, known, tables: named };
  const taken = new Set(named.map(({ facts }) => facts));
  const others = (source.database(database)?.tables ?? []).filter((facts) => !taken.has(facts));
  return { selection, target, whole, known, tables: [...named, ...others.map((facts) => selected(facts.name, facts))] };
}

/** A job's selection, resolved against its source's facts once for all rules. */
export const selectedDatabases = memoize((job: Job) => job.objects.map((selection) => resolve(job, selection)));

export const selectedTables = memoize((job: Job) => selectedDatabases(job).flatMap(({ tables }) => tables));

/** The gap of a rule that needs the definitions of the selected tables. */
export const sourceGaps = memoize((job: Job): Gap[] =>
  selectedDatabases(job).every(({ known }) => known) ? [] : [job.source.missing("tables")],
);

/** The gap of a rule that needs only their names. */
export function nameGaps(job: Job): Gap[] {
  return selectedDatabases(job).some(({ whole, known }) => whole && !known) ? [job.source.missing("tables")] : [];
}

const listedColumns = memoize(({ columns = [] }: TableSelection) => groupBy(columns, ({ name }) => name.toLowerCase()));

/** A column's name at the destination, or nothing if the job leaves it out. */
export function targetColumn(
  { named, facts }: Pick<SelectedTable, "named" | "facts">,
  column: string,
): string | undefined {
  if (!named?.columns && named?.all !== false) return column;
  const candidates = listedColumns(named).get(column.toLowerCase());
  // Db2 can have both `a` and `A`, and then each name means its own column.
  const meansAnother = (name: string): boolean => facts?.columns?.some((other) => other.name === name) ?? false;
  const listed = candidates?.find(({ name }) => name === column) ?? candidates?.find(({ name }) => !meansAnother(name));
  if (listed) return listed.as ?? column;
  return hasAllColumns(named) ? column : undefined;
}

export interface SyncedColumn extends ColumnFacts {
  /** Its name at the destination. */
  target: string;
}

/** The known columns that the job takes. */
export const syncedColumns = memoize((table: SelectedTable): SyncedColumn[] =>
  (table.facts?.columns ?? [])
    // With the spread first, V8 takes several times as long over a large schema.
    .map((column) => ({ target: targetColumn(table, column.name), ...column }))
    .filter((column): column is SyncedColumn => column.target !== undefined),
);

const columnIndex = memoize(
  ({ columns = [] }: TableFacts) => new Map(columns.map((column) => [column.name.toLowerCase(), column])),
);

export function columnIn(table: TableFacts | undefined, name: string): ColumnFacts | undefined {
  return table && columnIndex(table).get(name.toLowerCase());
}
