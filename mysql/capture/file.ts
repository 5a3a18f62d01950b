// The file that `capture` writes and `check --ddl` reads.
import { quoteName } from "../live/connect";
import { tokenize } from "../sql/tokens";

export interface LoggedStatement {
  /** The database that its connection had selected. */
  database?: string;
  sql: string;
}

const header = "-- Captured by dts-guard";
const scratchLabel = "-- Scratch database: ";
const atStart = (pattern: string): RegExp => new RegExp(`^\\s*${pattern.replaceAll(" ", "\\s")}`);
export const captureSign = atStart(header);
/** Stands before each statement, so that none can run into the next. */
export const captureBoundary = /^--\sStatement\s\d+$/;

/** `unlogged` names the tables that changed with no trace in the log. */
export function formatCapture(
  statements: readonly LoggedStatement[],
  scratchDatabase: string | undefined,
  unlogged: readonly string[] = [],
): string {
  const lines = [`${header} from a binary log. Judge it with: dts-guard check --ddl FILE`];
  if (scratchDatabase !== undefined) lines.push(scratchLabel + quoteName(scratchDatabase));
  let current = scratchDatabase;
  statements.forEach(({ database = current, sql }, at) => {
    lines.push("", `-- Statement ${at + 1}`);
    if (database !== current && database !== undefined) lines.push(`USE ${quoteName(database)};`);
    current = database;
    for (const line of `${sql};`.split(/\r\n?|\n/))
      lines.push(captureBoundary.test(line.trim().replace(/\s/g, " ")) ? `${line}.` : line);
  });
  if (unlogged.length > 0) {
    const names = unlogged.map((name) => `--   ${name.replace(/\s/g, " ")}`);
    const explanation = "-- The binary log does not explain how these tables changed. The line below makes check stop.";
    lines.push("", `-- Statement ${statements.length + 1}`, explanation, names.join("\n"), "SET sql_log_bin = 0;");
  }
  return `${lines.join("\n")}\n`;
}

/** The name that production's database had on the scratch server, if this text is a capture. */
export function scratchDatabaseOf(text: string): string | undefined {
  const [, name] = atStart(`${header}.*\\s+${scratchLabel}(.*)`).exec(text) ?? [];
  return name && tokenize(name)[0]?.text;
}
