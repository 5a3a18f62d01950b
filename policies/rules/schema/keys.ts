import type { TableFacts } from "../../../model/facts/schema";
import { columnsOf, primaryKeyOf, uniqueKeysOf } from "../../../model/table-keys";
import type { Server } from "../../evidence/server";
import type { Scope } from "../../scope";
import type { KnownTable } from "./each-table";
import { columnIn, targetColumn, type SelectedTable } from "./selection";
import { alterTable, quote } from "./sql";

/** Where Exactly-Once writes can make up for a missing key. */
export const exactlyOnceScope: Scope = ["P,M⇄mysql,polardb"];

export const isKeyless = (table: TableFacts): boolean => uniqueKeysOf(table).length === 0;

export function primaryKeyColumns(table: TableFacts): string[] | undefined {
  const key = primaryKeyOf(table);
  return key && columnsOf(key);
}

/** The source's primary key under its destination names, if the job takes all of it. */
export function carriedPrimaryKey(table: SelectedTable): string[] | undefined {
  const columns = table.facts && primaryKeyColumns(table.facts);
  const carried = columns?.flatMap((column) => targetColumn(table, column) ?? []);
  return carried?.length === columns?.length ? carried : undefined;
}

/** The primary key that the job gives the destination table. */
export function configuredPrimaryKey({ named }: SelectedTable): string[] | undefined {
  const marked = named?.columns?.filter(({ primaryKey }) => primaryKey).map(({ name, as = name }) => as);
  return named?.primaryKey ?? (marked?.length ? marked : undefined);
}

/** A key's columns in a form that compares equal whatever their case and order. */
export function keyText(columns: readonly string[]): string {
  return `(${columns
    .map((column) => column.toLowerCase())
    .sort()
    .join(", ")})`;
}

/** The statement that gives a MySQL table a surrogate key. */
export function addKeySql(source: Server, { from, facts }: KnownTable): string | undefined {
  const name = ["id", "row_id"].find((each) => !columnIn(facts, each));
  if (source.kind === "db2" || name === undefined || !facts.columns) return undefined;
  return alterTable(
    source,
    from,
    `ADD COLUMN ${quote(source, name)} BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY`,
  );
}
