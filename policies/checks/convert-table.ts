import type { ColumnFacts, DatabaseFacts, TableFacts } from "../../model/facts/schema";
import type { Server } from "../estate/server";
import { memoize } from "../collections";
import type { Violation } from "../rule";
import { holdsText } from "./four-byte-text";
import type { TableName } from "./lookup";
import { columnIn } from "./selection";
import { alterTable } from "./sql";

/** InnoDB's limit on an index, and MySQL's on a row, in characters of 4 bytes. */
const longestIndex = 3072 / 4;
const longestRow = 65535 / 4;

function declaredLength(column: ColumnFacts | undefined): number {
  return Number(/^(?:var)?char\((\d+)\)/.exec(column?.type ?? "")?.[1] ?? 0);
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** The tables at either end of a foreign key on text, in lower case. */
const joinedByText = memoize(({ tables = [] }: DatabaseFacts) => {
  const names = tables.flatMap((table) =>
    (table.foreignKeys ?? [])
      .filter(({ columns }) => columns.flatMap((name) => columnIn(table, name) ?? []).some(holdsText))
      .flatMap(({ references }) => [table.name, references.table]),
  );
  return new Set(names.map((name) => name.toLowerCase()));
});

/** What has to be done first, where MySQL would refuse to convert the table. */
function obstacle(database: DatabaseFacts, table: TableFacts): string | undefined {
  if (joinedByText(database).has(table.name.toLowerCase())) {
    return "A foreign key joins it to another table by a text column, so drop that key, convert both tables and add the key again.";
  }
  const tooLong = table.indexes?.find(({ kind, parts }) => {
    const lengths = parts.map((part) =>
      "column" in part ? (part.prefix ?? declaredLength(columnIn(table, part.column))) : 0,
    );
    return kind !== "fulltext" && sum(lengths) > longestIndex;
  });
  if (tooLong) return `First shorten index ${tooLong.name}, which would be over MySQL's limit of 3,072 bytes.`;
  if (sum((table.columns ?? []).map(declaredLength)) > longestRow) {
    return "First change its longest VARCHAR columns to TEXT, because a row would be over MySQL's limit of 65,535 bytes.";
  }
  return undefined;
}

/** How to make an existing table utf8mb4. */
export function convertTable(server: Server, name: TableName): Pick<Violation, "fix" | "sql"> {
  const [database, table] = [server.database(name.database), server.table(name.database, name.table)];
  const first = database && table && obstacle(database, table);
  return first
    ? { fix: `Make it utf8mb4. ${first}` }
    : { sql: alterTable(server, name, "CONVERT TO CHARACTER SET utf8mb4") };
}
