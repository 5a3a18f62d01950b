import { readCommands, type Command } from "./command";
import { Cursor, Unreadable, type Name } from "./cursor";
import { tokenize, type RawStatement, type Token } from "./tokens";

export const ddlVerbs = new Set(["CREATE", "ALTER", "DROP", "RENAME", "TRUNCATE"]);
const ddlObjects = new Set(["TABLE", "INDEX", "UNIQUE", "FULLTEXT", "DATABASE", "SCHEMA", "TRIGGER"]);
const mayRunDdl = new Set(["CALL", "EXECUTE", ...ddlVerbs]);
/** What may stand before TABLE in a statement that defines nothing. */
const notDefining = new Set(["TEMPORARY", "INTO", "LOCK", "ANALYZE", "CHECK", "CHECKSUM", "FLUSH", "ON", "."]);
const ddlText = /^\s*(?:CREATE|ALTER|DROP|RENAME|TRUNCATE)\s/i;

/** A table that some DDL touches, or `undefined` for one whose name cannot be made out. */
type Touched = Name | undefined;

/** Turns SQL into commands. A statement that may hide DDL becomes an `unreadable` command, and is never skipped silently. */
export class SqlReader {
  /** The tables that each procedure defined so far would alter, if it were called. */
  private readonly procedures = new Map<string, Touched[]>();
  /** The tables in DDL that has been put into strings, for an EXECUTE to come. */
  private prepared: Touched[] = [];
  private readonly isGiven: (path: string) => boolean;

  /** `paths` are all the files that will be read, so that a `source` line naming one of them hides nothing. */
  constructor(paths: string[] = []) {
    this.isGiven = fileFinder(paths);
  }

  commandsOf({ tokens, problem }: RawStatement): Command[] {
    if (problem) return unreadable(problem, [...tablesIn(tokens), undefined]);
    const [verb, operand] = tokens;
    if (verb?.key === "SOURCE") {
      const path = operand?.text.trim().replace(/\s*;$/, "") ?? "";
      return this.isGiven(path) ? [] : unreadable(`it includes ${path}, which was not given`, [undefined]);
    }
    if (verb?.key === "EXECUTE") {
      const touched = this.prepared.splice(0);
      return unreadable("it runs a statement that is built at run time", touched.length > 0 ? touched : [undefined]);
    }
    const misquoted = quotingProblem(tokens);
    if (misquoted) return unreadable(misquoted, [...tablesIn(tokens), undefined]);
    if (verb?.key === "SET" && stopsLogging(tokens)) return [{ kind: "stop-logging" }];
    if (verb?.key === "CALL") {
      const name = (tokens[2]?.key === "." ? tokens[3] : operand)?.text.toLowerCase() ?? "";
      const touched = this.procedures.get(name);
      if (touched) return unreadable("it calls a procedure that may run DDL", touched);
      return [{ kind: "unreadable", reason: "it calls a procedure that these files do not define" }];
    }
    try {
      return this.checked(readCommands(new Cursor(tokens)), tokens);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const touched = tablesIn(tokens);
      if (touched.length > 0) return unreadable(error.message, touched);
      return [{ kind: "unreadable", reason: error.message, hidesTables: ddlVerbs.has(verb?.key ?? "") }];
    }
  }

  /** Looks into the part of a statement that was skipped. */
  private checked(commands: Command[], tokens: Token[]): Command[] {
    const [first] = commands;
    // Only these two may hold DDL.
    if (first?.kind === "object" && (first.object === "procedure" || first.object === "event")) {
      if (first.object === "procedure" && first.action === "create") {
        const touched = [...tablesIn(tokens), ...tablesInStrings(tokens)];
        const hidesMore =
          touched.length === 0 &&
          tokens.some(({ key }, at) => at > 0 && mayRunDdl.has(key) && tokens[at + 1]?.key !== "TEMPORARY");
        this.procedures.set(first.name.name.toLowerCase(), hidesMore ? [undefined] : touched);
      }
      return commands;
    }
    const verb = tokens[0]?.key ?? "";
    if (["SET", "SELECT", "PREPARE"].includes(verb))
      tablesInStrings(tokens).forEach((table) => this.prepared.push(table));
    // SHOW CREATE TABLE is one statement.
    if (tokens.some((_, at) => at > (verb === "SHOW" ? 1 : 0) && startsDdl(tokens, at)))
      throw new Unreadable("it runs into the next statement; a semicolon is missing");
    return commands;
  }
}

/** Whether a statement of its own starts here. ALTER TABLE has DROP INDEX as a clause, and GRANT has CREATE VIEW. */
function startsDdl(tokens: Token[], at: number): boolean {
  const key = tokens[at]?.key ?? "";
  if (!ddlVerbs.has(key) || tokens[at - 1]?.key === ".") return false;
  const next = tokens[at + 1]?.key ?? "";
  if (key === "TRUNCATE" && tokens[0]?.key !== "ALTER" && tokens.length === at + 2 && next !== ")") return true;
  return ddlObjects.has(next) && !(tokens[0]?.key === "ALTER" && next === "INDEX" && key !== "CREATE");
}

function stopsLogging(tokens: Token[]): boolean {
  return /\bsql_log_bin (: )?= (0|off|false)\b/i.test(tokens.map(({ text }) => text).join(" "));
}

/** Why the strings in this statement, or in those after it, may not end where they seem to. */
function quotingProblem(tokens: Token[]): string | undefined {
  const verb = tokens[0]?.key ?? "";
  if (verb === "SET" && tokens.some(({ text }) => /NO_BACKSLASH_ESCAPES/i.test(text))) {
    return "NO_BACKSLASH_ESCAPES changes where strings end";
  }
  const isMisread = ddlVerbs.has(verb) && tokens.some(({ key, text }) => key === "" && text.includes("\ufffd\\"));
  return isMisread ? "a string is not UTF-8; save the file as UTF-8" : undefined;
}

/** The folder that a `source` line starts from is unknown, so one path need only end with the other. */
function fileFinder(paths: string[]): (path: string) => boolean {
  const endings = paths.map(endingsOf);
  const [whole, partial] = [new Set(endings.map(([first]) => first)), new Set(endings.flat())];
  return (path) => endingsOf(path).some((ending, at) => (at === 0 ? partial : whole).has(ending));
}

/** `db/a.sql` and `a.sql`, for `../db/a.sql`. A path has few folders, whatever a line of SQL may claim. */
function endingsOf(path: string): string[] {
  const names = path
    .replaceAll("\\", "/")
    .replace(/^(\.{0,2}\/)*/, "")
    .split("/")
    .slice(-100);
  return names.map((_, at) => names.slice(at).join("/"));
}

export function unreadable(reason: string, touched: Touched[]): Command[] {
  const distinct = new Map(touched.map((table) => [JSON.stringify(table), table]));
  return [...distinct.values()].map((table) => ({ kind: "unreadable", reason, table, hidesTables: !table }));
}

/** The tables that DDL among these tokens names, found without understanding it. */
export function tablesIn(tokens: Token[]): Touched[] {
  const touched: Touched[] = [];
  let indexed = false;
  tokens.forEach(({ key }, at) => {
    const previous = tokens[at - 1]?.key ?? "";
    if (key === "INDEX") indexed = tokens.slice(Math.max(at - 3, 0), at).some((token) => ddlVerbs.has(token.key));
    const onTable = key === "ON" && indexed && !["UPDATE", "DELETE"].includes(tokens[at + 1]?.key ?? "");
    if (!onTable && (key !== "TABLE" || notDefining.has(previous))) return;
    indexed = false;
    const cursor = new Cursor(tokens.slice(at + 1, at + 8));
    while (cursor.oneOf("IF", "NOT", "EXISTS"));
    try {
      touched.push(cursor.qualifiedName());
    } catch {
      touched.push(undefined);
    }
  });
  return touched;
}

function tablesInStrings(tokens: Token[]): Touched[] {
  const strings = tokens.filter(({ kind, text }) => kind === "string" && ddlText.test(text));
  return strings.flatMap(({ text }) => tablesIn(tokenize(text)));
}
