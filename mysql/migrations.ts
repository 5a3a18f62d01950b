import type { DatabaseFacts } from "../model/facts/schema";
import type { MigrationOptions, Migrations, Skipped, SourceFile, Statement } from "../model/migration";
import { scratchDatabaseOf } from "./capture/file";
import { inRunningOrder, slashed } from "./files/order";
import { partsOf, type Part } from "./files/parts";
import { readScript, type Step } from "./files/script";
import { Catalog } from "./replay/catalog";
import { Session, type SessionOptions } from "./replay/session";
import { SqlReader } from "./sql/reader";
import { splitStatements } from "./sql/tokens";

/** What one file asks for, whatever server it runs on. */
interface ParsedFile {
  file: SourceFile;
  scratchDatabase: string | undefined;
  skipped: Skipped[];
  steps: Iterable<Step>;
}

/** Applies migrations to a server's facts, and leaves `before` as it was. */
export type Migrate = (before: DatabaseFacts[], options?: MigrationOptions) => Migrations;

/** Reads the files once, for any number of servers. */
export function parseMigrations(files: SourceFile[]): Migrate {
  const parsed = parseFiles(files, { mayBeDump: false }).map((each) => ({ ...each, steps: [...each.steps] }));
  const skipped = parsed.flatMap((each) => each.skipped);
  return (before, options = {}) => {
    const catalog = new Catalog(before, options.lowerCaseTableNames);
    const statements = replay(parsed, catalog, () => ({ ...options, whole: false }));
    return { statements, skipped, databases: catalog.facts() };
  };
}

export function readMigrations(files: SourceFile[], before: DatabaseFacts[], options?: MigrationOptions): Migrations {
  return parseMigrations(files)(before, options);
}

/** The files in the order in which they will run. Their steps are read on demand: once, and in that order. */
export function parseFiles(files: SourceFile[], { mayBeDump }: { mayBeDump: boolean }): ParsedFile[] {
  const paths = new Set(files.map(({ path }) => slashed(path)));
  const reader = new SqlReader([...paths]);
  return inRunningOrder(files).map((file) => {
    const parts = partsOf(file, { paths, mayBeDump });
    const skipped = parts.flatMap((part) =>
      part.kind === "skipped" ? { file: file.path, line: part.line, reason: part.reason } : [],
    );
    return { file, scratchDatabase: scratchDatabaseOf(file.text), skipped, steps: stepsOfFile(parts, reader) };
  });
}

export function replay(
  files: ParsedFile[],
  catalog: Catalog,
  optionsFor: (file: SourceFile) => SessionOptions,
): Statement[] {
  const statements: Statement[] = [];
  for (const { file, scratchDatabase, steps } of files) {
    const session = new Session(catalog, { ...optionsFor(file), scratchDatabase });
    for (const { command, line, tool } of steps) {
      for (const statement of session.run(command, { file: file.path, line, tool })) statements.push(statement);
    }
  }
  return statements;
}

/** A file may insert a million rows one by one. In a run of writes, the first to each table says all that matters. */
function* stepsOfFile(parts: Part[], reader: SqlReader): Generator<Step> {
  const written = new Set<string>();
  for (const part of parts) {
    for (const step of stepsOf(part, reader)) {
      const { command } = step;
      if (command.kind === "write") {
        const table = `${command.table.database ?? ""}\0${command.table.name}`;
        if (written.has(table)) continue;
        written.add(table);
      } else written.clear();
      yield step;
    }
  }
}

function* stepsOf(part: Part, reader: SqlReader): Generator<Step> {
  if (part.kind === "shell") yield* readScript(part.text, part.line);
  if (part.kind === "unreadable") {
    yield { line: part.line, command: { kind: "unreadable", reason: part.reason, hidesTables: true } };
  }
  if (part.kind !== "sql") return;
  for (const statement of splitStatements(part.text, part)) {
    const { line, tokens } = statement;
    if (tokens[0]?.kind === "command-line") yield* readScript(tokens[0].text, line);
    else for (const command of reader.commandsOf(statement)) yield { line, command };
  }
}
