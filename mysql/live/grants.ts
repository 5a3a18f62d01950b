import type { ServerFacts } from "../../model/facts/server";
import { Cursor } from "../sql/cursor";
import { tokenize } from "../sql/tokens";

type Grant = NonNullable<ServerFacts["accounts"]>[number]["grants"][number];

/** Whether a grant's pattern takes in a database. */
type Matcher = (name: string) => boolean;

interface Line {
  revokes: boolean;
  /** A pattern, if the grant is on a whole database. */
  database?: string;
  table?: string;
  privileges: string[];
}

/** What an account may do, from SHOW GRANTS, which takes its active roles into account. */
export class Grants {
  private readonly lines: Line[];
  // An account may have a line for each of thousands of databases, so the lines are sorted once.
  private readonly onServer: string[];
  private readonly revocations: Line[];
  private readonly onDatabases: { line: Line; matches: Matcher }[];
  private readonly heldOn = new Map<string, string[]>();

  /** With `partial_revokes` on, `_` and `%` in a database's name are `literal`. */
  constructor(
    shown: string[],
    private readonly literal: boolean,
  ) {
    this.lines = shown.flatMap(readLine);
    this.onServer = this.lines.flatMap(({ database, privileges }) => (database === undefined ? privileges : []));
    this.revocations = this.lines.filter(({ revokes }) => revokes);
    this.onDatabases = this.lines.flatMap((line) =>
      !line.revokes && line.table === undefined && line.database ? { line, matches: this.matcher(line.database) } : [],
    );
  }

  /** Whether the account has one of these privileges on all of a database or, with none named, of the server. */
  allows(privileges: string[], database?: string): boolean {
    const held = database === undefined ? this.global() : [...this.global(database), ...this.onDatabase(database)];
    return held.some((privilege) => privilege === "ALL PRIVILEGES" || privileges.includes(privilege));
  }

  /** The grants as facts, with patterns and partial revokes spelt out for the databases that are known. */
  facts(databases: string[]): Grant[] {
    const global = this.global();
    const grants = new Map([["*.*", global]]);
    for (const database of databases) {
      const despiteRevokes = this.global(database).filter((privilege) => !global.includes(privilege));
      grants.set(`${database}.*`, [...despiteRevokes, ...this.onDatabase(database)]);
    }
    for (const { database, table, privileges } of this.lines) {
      if (database === undefined || (table === undefined && databases.some(this.matcher(database)))) continue;
      const on = table === undefined ? `${database.replace(/\\(.)/g, "$1")}.*` : `${database}.${table}`;
      grants.set(on, [...(grants.get(on) ?? []), ...privileges]);
    }
    return [...grants].flatMap(([on, held]) => (held.length > 0 ? { on, privileges: [...new Set(held)].sort() } : []));
  }

  /** The global privileges that are not revoked on this database or, with none named, on any. */
  private global(database?: string): string[] {
    const revoked = this.revocations
      .filter((line) => database === undefined || line.database === database)
      .flatMap(({ privileges }) => privileges);
    return this.onServer.filter(
      (privilege) => !revoked.includes(privilege) && !(privilege === "ALL PRIVILEGES" && revoked.length > 0),
    );
  }

  /** MySQL uses only one of several matching patterns, so only what all of them give is certain. */
  private onDatabase(name: string): string[] {
    const known = this.heldOn.get(name);
    if (known) return known;
    const matching = this.onDatabases.filter(({ matches }) => matches(name)).map(({ line }) => line);
    const exact = matching.filter(({ database }) => database?.replace(/\\(.)/g, "$1") === name);
    const candidates = exact.length > 0 ? exact : matching;
    const certain = candidates
      .flatMap(({ privileges }) => privileges)
      .filter((held) =>
        candidates.every(({ privileges }) => privileges.includes(held) || privileges.includes("ALL PRIVILEGES")),
      );
    this.heldOn.set(name, certain);
    return certain;
  }

  private matcher(pattern: string): Matcher {
    if (this.literal) return (name) => name === pattern;
    const source = pattern.replace(/\\.|\W|_/gs, (piece) =>
      piece === "%"
        ? ".*"
        : piece === "_"
          ? "."
          : `\\u${piece
              .charCodeAt(piece.length - 1)
              .toString(16)
              .padStart(4, "0")}`,
    );
    const expression = new RegExp(`^${source}$`, "s");
    return (name) => expression.test(name);
  }
}

/** Grants of roles, and on columns, routines and proxies, give nothing. What follows the object may hold a password hash. */
function readLine(text: string): Line[] {
  const cursor = new Cursor(tokenize(text));
  const revokes = cursor.oneOf("GRANT", "REVOKE") === "REVOKE";
  const items: string[][] = [[]];
  while (!cursor.done && cursor.key !== "ON") {
    if (cursor.key === ",") items.push([]);
    else items.at(-1)?.push(cursor.key);
    cursor.skip();
  }
  if (!cursor.accept("ON") || cursor.peek(1)?.key !== ".") return [];
  const database = cursor.accept("*") ? undefined : cursor.next().text;
  cursor.expect(".");
  const table = cursor.accept("*") ? undefined : cursor.next().text;
  const privileges = items
    .filter((words) => !words.includes("(") && words[0] !== "USAGE")
    .map((words) => words.join(" "));
  return [{ revokes, database, table, privileges }];
}
