import type { ReadMigrations, SourceFile, Statement } from "../model/migration";
import { Catalog } from "./replay/catalog";
import { Session, type SessionOptions } from "./replay/session";
import { isScript, readScript, type Step } from "./shell";
import { SqlReader } from "./sql/reader";
import { splitStatements } from "./sql/tokens";

/** Reads migrations in the order given, and applies them to the facts. */
export const readMigrations: ReadMigrations = (files, before, options = {}) => {
  const catalog = new Catalog(before, options.lowerCaseTableNames);
  const statements = replay(files, catalog, () => ({ ...options, whole: false }));
  return { statements, databases: catalog.facts() };
};

export function replay(
  files: SourceFile[],
  catalog: Catalog,
  optionsFor: (file: SourceFile) => SessionOptions,
): Statement[] {
  const paths = new Set(files.map(({ path }) => path));
  const reader = new SqlReader([...paths]);
  // A glob catches `7.down.sql` along with `7.up.sql`, which it would undo.
  const undoes = (path: string): boolean =>
    path.endsWith(".down.sql") && paths.has(path.replace(/down\.sql$/, "up.sql"));
  return files.flatMap((file) => {
    if (undoes(file.path)) return [];
    const session = new Session(catalog, optionsFor(file));
    const statements: Statement[] = [];
    for (const { command, ...place } of isScript(file) ? readScript(file.text) : readSql(file.text, reader)) {
      for (const statement of session.run(command, { file: file.path, ...place })) {
        if (!writesAgain(statements.at(-1), statement)) statements.push(statement);
      }
    }
    return statements;
  });
}

function writesAgain(last: Statement | undefined, next: Statement): boolean {
  const bothWrite = last?.changes[0]?.kind === "write" && next.changes[0]?.kind === "write";
  return bothWrite && last.table === next.table && last.database === next.database;
}

function* readSql(sql: string, reader: SqlReader): Generator<Step> {
  for (const statement of splitStatements(sql)) {
    const {
      line,
      tokens: [first],
    } = statement;
    if (first?.kind === "command-line") yield* readScript(first.text, line);
    else for (const command of reader.commandsOf(statement)) yield { line, command };
  }
}
