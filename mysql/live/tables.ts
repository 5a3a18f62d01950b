import type { ColumnFacts, ForeignKeyFacts, IndexFacts, TableFacts } from "../../model/facts/schema";
import { charsetOf } from "../../model/facts/values";
import { groupBy } from "../../model/lists";
import { readMigrations } from "../migrations";
import { reportedType } from "../types";
import { quoteName, type Server } from "./connect";

type Nullable = string | null;
type Table = TableFacts & Required<Pick<TableFacts, "columns" | "indexes" | "foreignKeys">>;

/** Tables and views by database. */
export type Relations = Map<string, { tables: Map<string, Table>; views: string[] }>;

/** Selects from `information_schema`. Rows start with the column `schema`, and come in no order. */
export function selectFrom<Row extends unknown[]>(
  server: Server,
  databases: string[],
  [view, schema, columns, condition = "TRUE"]: [string, string, string, string?],
): Promise<[string, ...Row][]> {
  const sql = `SELECT ${schema}, ${columns} FROM information_schema.${view} WHERE ${schema} IN (?) AND ${condition}`;
  return databases.length > 0 ? server.rows(sql, [databases]) : Promise.resolve([]);
}

/** The tables that are being read. */
interface Reading {
  server: Server;
  databases: string[];
  tableOf: (database: string, name: string) => Table | undefined;
  /** The tables of which `information_schema` does not tell everything, with their databases. */
  incomplete: Map<Table, string>;
}

/** Rows start with a table's database and name. */
function selectByTable<Row extends unknown[]>(
  { server, databases }: Reading,
  view: string,
  columns: string,
  condition?: string,
): Promise<[string, string, ...Row][]> {
  return selectFrom<[string, ...Row]>(server, databases, [view, "TABLE_SCHEMA", `TABLE_NAME, ${columns}`, condition]);
}

/** Six queries, and a seventh for the incomplete tables. */
export async function readTables(
  server: Server,
  databases: string[],
  { sharded, progress }: { sharded: boolean; progress: (step: string) => void },
): Promise<Relations> {
  const relations: Relations = new Map(databases.map((name) => [name, { tables: new Map(), views: [] }]));
  const tableOf: Reading["tableOf"] = (database, name) => relations.get(database)?.tables.get(name);
  const incomplete = new Map<Table, string>();
  const reading = { server, databases, tableOf, incomplete };

  progress("tables");
  const tables = await selectByTable<[string, Nullable, Nullable]>(
    reading,
    "TABLES",
    "TABLE_TYPE, ENGINE, TABLE_COLLATION",
  );
  for (const [database, name, type, engine, collation] of tables) {
    if (type === "VIEW") relations.get(database)?.views.push(name);
    if (type === "VIEW" || type === "SEQUENCE") continue;
    const table: Table = { name, columns: [], indexes: [], foreignKeys: [] };
    if (engine) table.engine = engine.toLowerCase();
    if (collation) table.charset = charsetOf(collation);
    relations.get(database)?.tables.set(name, table);
    // PolarDB keeps its OSS tables in these engines.
    if (sharded || table.engine === "csv" || table.engine === "orc") incomplete.set(table, database);
  }

  progress(`columns of ${tables.length} tables`);
  // The driver queues the queries, so the server works on the next one while we process the rows of the one before.
  await Promise.all([
    addPartitioning(reading),
    addColumns(reading).then(() => progress(`keys of ${tables.length} tables`)),
    addIndexes(reading),
    addForeignKeys(reading),
  ]);
  await completeFromDefinitions(server, [...incomplete]);
  return relations;
}

/** TABLES.CREATE_OPTIONS does not say "partitioned" after PARTITION BY KEY (). */
async function addPartitioning(reading: Reading): Promise<void> {
  const firstPartitions = await selectByTable(
    reading,
    "PARTITIONS",
    "PARTITION_NAME",
    "PARTITION_ORDINAL_POSITION = 1",
  );
  for (const [database, name] of firstPartitions) {
    const table = reading.tableOf(database, name);
    if (table) table.partitioned = true;
  }
}

async function addColumns(reading: Reading): Promise<void> {
  const columns = await selectByTable<[number, string, string, string, Nullable, Nullable]>(
    reading,
    "COLUMNS",
    "ORDINAL_POSITION, COLUMN_NAME, COLUMN_TYPE, IS_NULLABLE, CHARACTER_SET_NAME, EXTRA",
  );
  for (const [table, rows] of groupBy(columns, ([database, name]) => reading.tableOf(database, name))) {
    for (const [, , , name, type, nullable, charset, extra] of inPosition(rows)) {
      const column: ColumnFacts = { name, type: reportedType(type), nullable: nullable === "YES" };
      if (charset) column.charset = charsetOf(charset);
      if (extra?.includes("INVISIBLE")) column.invisible = true;
      if (extra?.toLowerCase().includes("auto_increment")) column.autoIncrement = true;
      table?.columns.push(column);
    }
  }
}

async function addIndexes(reading: Reading): Promise<void> {
  const { tableOf, incomplete } = reading;
  const parts = await selectByTable<[number, string, Nullable, number | null, number, string]>(
    reading,
    "STATISTICS",
    "SEQ_IN_INDEX, INDEX_NAME, COLUMN_NAME, SUB_PART, NON_UNIQUE, INDEX_TYPE",
  );
  for (const [database, tableName, , name, column, prefix, nonUnique, type] of inPosition(parts)) {
    const table = tableOf(database, tableName);
    if (!table) continue;
    const index = named(table.indexes, name, () => ({ name, kind: indexKind(name, type, nonUnique), parts: [] }));
    // No column names a full-text parser, and only later servers have one for expressions.
    if (column === null || index.kind === "fulltext") incomplete.set(table, database);
    if (column !== null)
      index.parts.push(prefix === null || index.kind === "spatial" ? { column } : { column, prefix });
  }
}

async function addForeignKeys(reading: Reading): Promise<void> {
  const { server, databases, tableOf, incomplete } = reading;
  const rules = await selectFrom<[string, string, string]>(server, databases, [
    "REFERENTIAL_CONSTRAINTS",
    "CONSTRAINT_SCHEMA",
    "CONSTRAINT_NAME, UPDATE_RULE, DELETE_RULE",
  ]);
  const rulesByKey = new Map(
    rules.map(([database, name, ...actions]) => [`${database}\0${name}`, actions.map(action)]),
  );
  const references = await selectByTable<[number, string, string, string, string]>(
    reading,
    "KEY_COLUMN_USAGE",
    "ORDINAL_POSITION, CONSTRAINT_NAME, COLUMN_NAME, REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME",
    "REFERENCED_TABLE_NAME IS NOT NULL",
  );
  for (const [database, tableName, , name, column, parentDatabase, parent] of inPosition(references)) {
    const table = tableOf(database, tableName);
    const [onUpdate, onDelete] = rulesByKey.get(`${database}\0${name}`) ?? [];
    if (!table) continue;
    const key = { name, references: { database: parentDatabase, table: parent } };
    // Some servers hide the rules from an account that can only read.
    if (!onUpdate || !onDelete) incomplete.set(table, database);
    else named(table.foreignKeys, name, () => ({ ...key, columns: [], onUpdate, onDelete })).columns.push(column);
  }
}

function inPosition<Row extends [string, string, number, ...unknown[]]>(rows: Row[]): Row[] {
  return rows.sort((a, b) => a[2] - b[2]);
}

function named<Item extends { name: string }>(items: Item[], name: string, create: () => Item): Item {
  const found = items.find((item) => item.name === name);
  if (found) return found;
  const created = create();
  items.push(created);
  return created;
}

function indexKind(name: string, type: string, nonUnique: number): IndexFacts["kind"] {
  if (name === "PRIMARY") return "primary";
  if (type === "FULLTEXT") return "fulltext";
  return type === "SPATIAL" ? "spatial" : nonUnique ? "plain" : "unique";
}

function action(rule: string): ForeignKeyFacts["onDelete"] {
  return (["cascade", "set null", "set default"] as const).find((each) => each === rule.toLowerCase()) ?? "restrict";
}

/** Asks for all the definitions in one round trip, and reads them as a dump would be read. */
async function completeFromDefinitions(server: Server, tables: [TableFacts, string][]): Promise<void> {
  if (tables.length === 0) return;
  const statements = tables.map(([{ name }, database]) => `SHOW CREATE TABLE ${quoteName(database, name)}`);
  // With a second statement, the driver gives a list of results even for a single table.
  const results = await server.rows<[[string, string]]>([...statements, "SELECT 1"].join(";"));
  tables.forEach(([table, database], at) => {
    // A comment or a default may hold bytes that are no text.
    const file = { path: "SHOW CREATE TABLE", text: results[at]?.[0][1].replace(/[\0\ufffd]/g, "?") ?? "" };
    const { databases } = readMigrations([file], [{ name: database, tables: [] }], {
      database,
      lowerCaseTableNames: 0,
    });
    const { indexes, foreignKeys, sharding, ossForeign, unreadable } = databases[0]?.tables?.[0] ?? {};
    Object.assign(table, { indexes, foreignKeys }, sharding && { sharding }, ossForeign && { ossForeign });
    if (!indexes) table.unreadable = unreadable ?? "SHOW CREATE TABLE gave no definition";
  });
}
