import * as z from "zod";
import { nonEmpty } from "./endpoints/fields";
import { UserError } from "./errors";
import { factsOf, parseFactsFile } from "./facts/file";
import { nameIndex } from "./facts/names";
import type { TableFacts } from "./facts/schema";
import type { ServerFacts } from "./facts/server";
import { valueAt } from "./json";
import {
  hasAllColumns,
  isWholeDatabase,
  objects,
  type DatabaseObjects,
  type DatabaseSelection,
  type TableSelection,
} from "./objects";
import { parseOrExplain, suggestion } from "./problems";
import { columnsOf, rowKeyOf, sameColumn } from "./table-keys";

export interface AnalyticDbOptions {
  /** The source's id in the facts file. */
  id: string;
  /** Names of whole databases, or selections as in `objects`. What a selection says of a table is kept. */
  databases: readonly (string | DatabaseObjects)[];
}

const analyticDbOptions = z.strictObject({
  id: nonEmpty,
  databases: z.preprocess(
    (items) =>
      Array.isArray(items)
        ? items.map((item: unknown) => (typeof item === "string" ? { database: item } : item))
        : items,
    objects,
  ),
});

/**
 * The `objects` of a job to AnalyticDB, which wants every table listed with its type and keys.
 * `facts` is `dts-facts.json`, parsed or imported. Unless told otherwise, a table is spread by its primary key.
 */
export function analyticDbObjects(facts: unknown, options: AnalyticDbOptions): DatabaseObjects[] {
  const { id, databases } = parseOrExplain(analyticDbOptions, options, "The options object of analyticDbObjects");
  const server = serverIn(facts, id);
  const problems: string[] = [];
  const listed = databases.map((selection) => listDatabase(selection, server, problems));
  if (problems.length > 0) {
    throw new UserError([`analyticDbObjects cannot list the tables of "${id}":`, ...problems].join("\n  "));
  }
  return listed;
}

function serverIn(facts: unknown, id: string): ServerFacts {
  // `import * as facts` puts the file under `default`.
  const text = JSON.stringify(valueAt(facts, ["default"]) ?? facts ?? null);
  const file = parseFactsFile(text, "The first argument of analyticDbObjects");
  const server = factsOf(file, id)?.facts;
  if (server) return server;
  const ids = file.servers.map((entry) => entry.id);
  throw new UserError(`The facts file has no server "${id}".${suggestion(id, ids)} dts-guard inspect adds one.`);
}

function listDatabase(selection: DatabaseSelection, server: ServerFacts, problems: string[]): DatabaseSelection {
  const { all, ...settings } = selection;
  const { databases = [], lowerCaseTableNames } = server;
  const known = nameIndex(databases, lowerCaseTableNames)(selection.database)?.tables;
  if (!known?.length) {
    problems.push(
      `${selection.database}: the facts file holds no table of this database. Run dts-guard inspect on it.`,
    );
    return selection;
  }
  const factsFor = nameIndex(known, lowerCaseTableNames);
  const named = selection.tables ?? [];
  const taken = new Set(named.map(({ name }) => factsFor(name)));
  const others = isWholeDatabase(selection) ? known.filter((table) => !taken.has(table)) : [];
  const tables = [...named, ...others.map(({ name }) => ({ name }))].flatMap((table) => {
    const keyed = withKeys(table, factsFor(table.name));
    if (typeof keyed !== "string") return [keyed];
    problems.push(`${selection.database}.${table.name}: ${keyed}`);
    return [];
  });
  return { ...settings, ...(tables.length > 0 && { tables }) };
}

/** The table with its type and keys, or the reason why it can have none. */
function withKeys(table: TableSelection, facts: TableFacts | undefined): TableSelection | string {
  if (!facts) return "the facts file has no such table. Check its name, or run dts-guard inspect again.";
  const primaryKey = table.primaryKey ?? sourceKey(table, facts);
  if (typeof primaryKey === "string") return primaryKey;
  const { tableType = "partition", distributionKey = primaryKey } = table;
  return { ...table, tableType, primaryKey, ...(tableType === "partition" && { distributionKey }) };
}

/** The source's key under its destination names, or the reason why it cannot serve. */
function sourceKey(table: TableSelection, facts: TableFacts): string[] | string {
  if (facts.unreadable !== undefined || !facts.indexes) {
    return `its keys are unknown (${facts.unreadable ?? "the facts list no indexes"}). Give it a primaryKey here.`;
  }
  const key = rowKeyOf(facts);
  if (!key)
    return "it has no primary key, and no UNIQUE key on NOT NULL columns. Add one, or give it a primaryKey here.";
  const columns = columnsOf(key).map((name) => ({
    name,
    listed: table.columns?.find((column) => sameColumn(column.name, name)),
  }));
  const left = hasAllColumns(table) ? undefined : columns.find(({ listed }) => !listed);
  if (left) return `its key column ${left.name} is not among the selected columns. Select it.`;
  return columns.map(({ name, listed }) => listed?.as ?? name);
}
