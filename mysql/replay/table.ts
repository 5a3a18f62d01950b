import type { ColumnFacts, ForeignKeyFacts, IndexFacts, TableFacts } from "../../model/facts/schema";
import { only, type Clause } from "../sql/clause";
import type { Name } from "../sql/cursor";
import { alterColumns, converted, fold } from "./columns";
import { followColumns, generatedNumber, implicitIndex, indexFrom, settleIndexes } from "./keys";

export interface Surroundings {
  databaseCharset: string | undefined;
  resolve(table: Name): ForeignKeyFacts["references"];
}

export interface Altered {
  /** Means nothing if the table's definition was unknown, or if there is a `mismatch`. */
  table: TableFacts;
  /** The key that each clause added. */
  indexes: Map<Clause, IndexFacts>;
  foreignKeys: Map<Clause, ForeignKeyFacts>;
  /** Why the clauses do not fit the table. */
  mismatch?: string;
}

/** MySQL allows no more columns, and far fewer indexes. */
const maxParts = 4096;

/** Engines that accept a foreign key and then forget it. */
const withoutForeignKeys = new Set(["myisam", "memory", "csv", "archive", "blackhole", "mrg_myisam"]);

/** Does to a table's facts what MySQL 8 does to the table. CREATE TABLE is the same, done to an empty one. */
export function alterTable(before: TableFacts, clauses: Clause[], surroundings: Surroundings): Altered {
  const table = withOptions(before, clauses, surroundings.databaseCharset);
  const altered: Altered = { table, indexes: new Map(), foreignKeys: new Map() };
  const mismatch = (problem: string): void => void (altered.mismatch ??= problem);

  const { columns, successors } = alterColumns(before.columns ?? [], clauses, table.charset, mismatch);
  const byName = new Map(columns.map((column) => [fold(column.name), column]));
  const column = (name: string): ColumnFacts | undefined => byName.get(fold(name));
  const successor = (name: string): ColumnFacts | undefined => successors.get(fold(name));
  const missing = (name: string): void => mismatch(`it has no column ${name}`);

  const kept = withoutDropped(before, clauses, mismatch);
  const indexes = kept.indexes.flatMap((index) => followColumns(index, successor));
  const foreignKeys = kept.foreignKeys.map((key) => ({
    ...key,
    columns: key.columns.map((name) => successor(name)?.name ?? name),
  }));
  let lastNumber = Math.max(0, ...(before.foreignKeys ?? []).map((key) => generatedNumber(before.name, key)));
  for (const clause of clauses) {
    if (clause.kind === "index") {
      const index = indexFrom(clause, before.columns && column, missing);
      if (clause.ifAbsent && indexes.some(({ name }) => fold(name) === fold(index.name))) continue;
      indexes.push(index);
      altered.indexes.set(clause, index);
    } else if (clause.kind === "foreign-key") {
      clause.columns.filter((name) => !column(name)).forEach(missing);
      const key: ForeignKeyFacts = {
        name: clause.name ?? `${before.name}_ibfk_${++lastNumber}`,
        columns: clause.columns.map((name) => column(name)?.name ?? name),
        references: surroundings.resolve(clause.references),
        onUpdate: clause.onUpdate,
        onDelete: clause.onDelete,
      };
      foreignKeys.push(key);
      indexes.push(implicitIndex(clause, key.columns));
      altered.foreignKeys.set(clause, key);
    }
  }

  if (columns.length > maxParts || indexes.length > maxParts)
    mismatch(`it has more than ${maxParts} columns or indexes`);
  table.indexes = settleIndexes(indexes);
  if (before.foreignKeys) {
    const distinct = new Map(foreignKeys.map((key) => [fold(key.name), key]));
    table.foreignKeys = withoutForeignKeys.has(table.engine ?? "") ? [] : [...distinct.values()];
  }
  const primary = primaryKeyColumns(table);
  const converts = only(clauses, "charset").some((clause) => clause.converts);
  table.columns = columns
    .map((each) => (each.nullable && primary.has(fold(each.name)) ? { ...each, nullable: false } : each))
    .map((each) => (converts ? converted(each, table.charset) : each));
  return altered;
}

/** Folded. */
export function primaryKeyColumns({ indexes }: TableFacts): Set<string> {
  const parts = indexes?.find(({ kind }) => kind === "primary")?.parts ?? [];
  return new Set(parts.filter((part) => "column" in part).map(({ column }) => fold(column)));
}

function withOptions(before: TableFacts, clauses: Clause[], databaseCharset: string | undefined): TableFacts {
  const table = { ...before };
  // ENGINE=InnoDB brings an archived table back from OSS.
  if (only(clauses, "other").some(({ sets }) => sets?.engine === "innodb")) delete table.ossForeign;
  for (const clause of clauses) {
    if (clause.kind === "other") Object.assign(table, clause.sets);
    if (clause.kind === "charset") table.charset = clause.charset ?? databaseCharset;
    if (clause.kind === "sharding") table.sharding = clause.rule;
    if (clause.kind === "partitioning" && clause.partitioned) table.partitioned = true;
    if (clause.kind === "partitioning" && clause.partitioned === false) delete table.partitioned;
    // The scan's result was about the old keys.
    if (clause.kind === "index" ? clause.index.kind !== "plain" : clause.kind === "drop-index")
      delete table.repeatedRows;
  }
  if (table.charset === undefined) delete table.charset;
  if (table.engine === "federated") delete table.ossForeign;
  return table;
}

/** The old keys that stay, under their new names. */
function withoutDropped(
  before: TableFacts,
  clauses: Clause[],
  mismatch: (problem: string) => void,
): { indexes: IndexFacts[]; foreignKeys: ForeignKeyFacts[] } {
  const indexes = new Map(before.indexes?.map((index) => [fold(index.name), index]));
  const foreignKeys = new Map(before.foreignKeys?.map((key) => [fold(key.name), key]));
  for (const clause of clauses) {
    if (!("name" in clause) || clause.name === undefined) continue;
    const name = fold(clause.name);
    const index = indexes.get(name);
    if (clause.kind === "drop-index" && !indexes.delete(name) && !clause.ifExists) {
      mismatch(`it has no index ${clause.name}`);
    } else if (clause.kind === "drop-foreign-key" && !foreignKeys.delete(name) && !clause.ifExists) {
      mismatch(`it has no foreign key ${clause.name}`);
    } else if (clause.kind === "drop-constraint" && !foreignKeys.delete(name) && index?.kind !== "plain") {
      indexes.delete(name);
    } else if (clause.kind === "alter-index" && clause.to !== undefined) {
      if (index) indexes.set(name, { ...index, name: clause.to });
      else mismatch(`it has no index ${clause.name}`);
    }
  }
  return { indexes: [...indexes.values()], foreignKeys: [...foreignKeys.values()] };
}
