import { UserError } from "../model/errors";
import type { DatabaseFacts } from "../model/facts/schema";
import type { ServerFacts } from "../model/facts/server";
import type { MigrationOptions, SourceFile, Statement } from "../model/migration";
import { dumpHeader, isDumped } from "./files/conventions";
import { parseFiles, replay } from "./migrations";
import { Catalog } from "./replay/catalog";

/** Facts, and what the user should be told about their gaps. */
export interface Inspection {
  facts: ServerFacts;
  warnings: string[];
}

/** Reads files that together define whole databases: `mysqldump` output, schema files, or every migration in order. */
export function readDump(files: SourceFile[], options: MigrationOptions = {}): Inspection {
  const binary = files.find(({ text }) => text.slice(0, 100).includes("\0"));
  if (binary) throw new UserError(`${binary.path} is not text. Unpack it, or save it as UTF-8.`);

  const catalog = new Catalog([], options.lowerCaseTableNames);
  const parsed = parseFiles(files, { mayBeDump: true });
  const statements = replay(parsed, catalog, ({ text }) => ({
    ...options,
    database: options.database ?? /^-- Host: .*\sDatabase: (\S.*?)\s*$/m.exec(text.slice(0, 1000))?.[1],
    whole: true,
    dumped: isDumped(text),
  }));
  const withoutDatabase = statements.find(({ database, table }) => database === undefined && table !== undefined);
  if (withoutDatabase) {
    throw new UserError(
      `${withoutDatabase.file}:${withoutDatabase.line}: nothing says which database ${withoutDatabase.table ?? ""} is in. Pass --database NAME.`,
    );
  }

  // A database that is only mentioned, by a seed row or a LIKE, is not thereby empty.
  const defined = new Set(statements.filter(defines).map(({ database }) => database));
  const databases = catalog.facts().filter(({ name }) => defined.has(name));
  const warnings = statements.flatMap(problemsOf);
  if (!statements.some(({ changes }) => changes.some(({ kind }) => kind === "database" || kind === "create-table"))) {
    const paths = files.map(({ path }) => path).join(", ");
    throw new UserError([`Found no CREATE TABLE that could be read in ${paths}.`, ...warnings.slice(0, 5)].join("\n"));
  }
  for (const { name, tables } of databases) {
    if (!tables)
      warnings.unshift(`Database ${name} is not checked: a statement that could not be read may define tables.`);
  }
  for (const { path, text } of files) {
    if (dumpHeader.test(text.slice(0, 1000)) && !text.includes("\n-- Dump completed")) {
      warnings.push(`${path} lacks mysqldump's last line. If it was cut short, tables are missing.`);
    }
  }
  const skipped = parsed.flatMap((each) => each.skipped);
  const [firstSkipped] = skipped;
  if (firstSkipped) {
    const others = skipped.length > 1 ? `, and ${skipped.length - 1} more that are not run, such as rollbacks` : "";
    warnings.push(`Skipped ${firstSkipped.file}:${firstSkipped.line}, ${firstSkipped.reason}${others}.`);
  }
  if (files.some(({ text }) => isDumped(text))) {
    warnings.push(...forgetUndumped(databases, files));
  }
  return { facts: { databases }, warnings };
}

function defines({ table, changes }: Statement): boolean {
  return changes.some((change) =>
    change.kind === "database"
      ? change.action === "create"
      : change.kind === "create-table" || (change.kind === "unreadable" && table !== undefined),
  );
}

function problemsOf({ file, line, table, changes }: Statement): string[] {
  const outcome = table === undefined ? "" : ` Table ${table} is not checked.`;
  return changes.flatMap((change) =>
    change.kind === "unreadable" ? `${file}:${line}: ${change.reason}.${outcome}` : [],
  );
}

/** mysqldump leaves out routines and events unless asked, so that seeing none proves nothing. */
function forgetUndumped(databases: DatabaseFacts[], files: SourceFile[]): string[] {
  const optional = [
    { what: "routines", lists: ["procedures", "functions"] },
    { what: "events", lists: ["events"] },
  ] as const;
  const missing = optional.filter(
    ({ what, lists }) =>
      !files.some(({ text }) => text.includes(`-- Dumping ${what} for database`)) &&
      !databases.some((database) => lists.some((list) => database[list]?.length)),
  );
  if (missing.length === 0) return [];
  for (const list of missing.flatMap(({ lists }) => lists)) {
    for (const database of databases) Reflect.deleteProperty(database, list);
  }
  const names = missing.map(({ what }) => what);
  return [
    `The dump does not show ${names.join(" or ")}. To have them checked, run mysqldump with --${names.join(" --")}.`,
  ];
}
