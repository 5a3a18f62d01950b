import type { IndexFacts, TableFacts } from "./facts/schema";

/** The columns that are parts of an index, without those inside its expressions. */
export function columnsOf(index: IndexFacts): string[] {
  return index.parts.flatMap((part) => ("column" in part ? [part.column] : []));
}

export function primaryKeyOf(table: TableFacts): IndexFacts | undefined {
  return table.indexes?.find(({ kind }) => kind === "primary");
}

/** The primary key and the UNIQUE keys. */
export function uniqueKeysOf(table: TableFacts): IndexFacts[] {
  return table.indexes?.filter(({ kind }) => kind === "primary" || kind === "unique") ?? [];
}

/** The key that tells every row from every other: the primary key, or else a UNIQUE key on NOT NULL columns. */
export function rowKeyOf(table: TableFacts): IndexFacts | undefined {
  const isRequired = (name: string): boolean =>
    table.columns?.some((column) => !column.nullable && sameColumn(column.name, name)) ?? false;
  return (
    primaryKeyOf(table) ??
    uniqueKeysOf(table).find(({ parts }) => parts.every((part) => "column" in part && isRequired(part.column)))
  );
}

/** Column names ignore case on every MySQL server. */
export function sameColumn(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
