import type { ColumnFacts, DatabaseFacts, ForeignKeyFacts, IndexFacts, TableFacts } from "./facts/schema";

/** What one clause of a statement does. Rules judge these and never see SQL. */
export type Change =
  // Whole tables. `parserInComment` is the `/*!50100 WITH PARSER ngram */` form.
  | { kind: "create-table"; table: TableFacts; parserInComment: boolean }
  | { kind: "drop-table" }
  | { kind: "truncate-table" }
  | { kind: "rename-table"; to: { database?: string; table: string } }
  /** The table called `shadow` takes the name of the statement's table, which was dropped or renamed to make room. */
  | { kind: "shadow-swap"; shadow: string }
  // Columns. `name` is the name before the change; CHANGE to another name is a modification and then a rename.
  | { kind: "add-column"; column: ColumnFacts }
  | { kind: "drop-column"; name: string }
  /** `oldType` is absent if the facts lack the column. */
  | { kind: "modify-column"; name: string; column: ColumnFacts; oldType?: string }
  | { kind: "rename-column"; name: string; to: string }
  | { kind: "column-visibility"; name: string; invisible: boolean }
  | { kind: "column-default"; name: string }
  // Keys. The primary key is the index `PRIMARY`. A key declared on an added column is a change of its own.
  | { kind: "add-index"; index: IndexFacts; parserInComment: boolean }
  | { kind: "drop-index"; name: string }
  /** The index is renamed, hidden or shown. */
  | { kind: "alter-index"; name: string }
  /** Follows the changes that add or drop the primary key, or that drop, rename or retype one of its known columns. */
  | { kind: "primary-key" }
  | { kind: "add-foreign-key"; foreignKey: ForeignKeyFacts }
  | { kind: "drop-foreign-key"; name: string }
  // Table options. A comment in CREATE TABLE, or on a column, is no `table-comment`.
  | { kind: "table-comment" }
  /** `converts` tells CONVERT TO CHARACTER SET from a new default. */
  | { kind: "charset"; charset?: string; converts: boolean }
  | { kind: "partitioning" }
  /** PolarDB-X: DBPARTITION, TBPARTITION, BROADCAST or SINGLE. */
  | { kind: "sharding" }
  /** Any other clause, by its first words: `AUTO_INCREMENT`, `ENGINE`, `ADD CHECK`. ALGORITHM and LOCK are not listed. */
  | { kind: "other"; clause: string }
  /** Follows the changes that MySQL makes through a temporary table. `cause` is `ALGORITHM=COPY` or names the operation. */
  | { kind: "table-copy"; cause: string }
  // Everything but tables. Such a statement has no `table`, except for a trigger whose table is known.
  | { kind: "database"; action: Action }
  | { kind: "object"; object: ObjectKind; action: Action; name: string }
  /** INSERT, REPLACE, UPDATE, DELETE or LOAD DATA, which is no DDL. A run of writes lists each table once. */
  | { kind: "write" }
  /** The statement may do anything: to its table if it has one, and otherwise to any table. With `misfit`, it was
   * read, but cannot run on the table that the facts describe. */
  | { kind: "unreadable"; reason: string; misfit?: true };

export type Action = "create" | "alter" | "drop";
export type ObjectKind = "view" | "procedure" | "function" | "trigger" | "event";

/** A statement's effect on one object. SQL that names several tables gives one of these for each. */
export interface Statement {
  file: string;
  line: number;
  /** Absent when neither the file nor `options.database` says. Such a statement is not applied to the facts. */
  database?: string;
  /** The name before the statement. Once the facts know a database or table, it is spelt as they spell it. */
  table?: string;
  /** The table was created earlier in these migrations, or is by this statement. */
  newTable?: true;
  /** Neither the facts nor an earlier statement has the table. */
  unknownTable?: true;
  /** What runs the changes, if not the server itself. `dms` is known by the names of its `tp_…_ogt_…` tables. */
  tool?: "pt-online-schema-change" | "gh-ost" | "dms";
  changes: Change[];
}

/** SQL, or a shell script with pt-online-schema-change or gh-ost command lines. */
export interface SourceFile {
  path: string;
  text: string;
}

export interface MigrationOptions {
  /** The database that each file starts in. */
  database?: string;
  /** At 1 or 2, names of databases and tables match in any case. If absent, an exact match is tried first. */
  lowerCaseTableNames?: 0 | 1 | 2;
  /** What a new database with no character set of its own gets. */
  serverCharset?: string;
  /** The server's version, such as `8.0.33`. It decides whether REFERENCES on a column makes a foreign key. */
  version?: string;
  /** Replays the files, written for a source, on a destination's facts. `database` is then the source's. */
  replication?: Replication;
}

export const operations = ["create", "alter", "drop", "rename", "truncate"] as const;
export type Operation = (typeof operations)[number];

/** Where a source's database or table is at the destination. */
export interface Copy {
  database: string;
  table?: string;
  /** A column's name there, or `undefined` if the job leaves it out. */
  column?: (name: string) => string | undefined;
}

/** What a job applies an operation to, or `undefined` if it does not replicate that operation on that object. */
export type Replication = (object: { database: string; table?: string }, operation: Operation) => Copy | undefined;

export interface Skipped {
  file: string;
  line: number;
  /** What it is: `a rollback file (Flyway)`. */
  reason: string;
}

export interface Migrations {
  /** In the order of running. Those that change nothing are left out: SELECT, SET, GRANT, temporary tables. */
  statements: Statement[];
  /** The facts afterwards. A table that they did not know stays unknown, however it was altered. */
  databases: DatabaseFacts[];
  /** What does not run forward, such as rollback files and sections. */
  skipped: Skipped[];
  /** The statements that have run since the facts were recorded. They are not judged again. */
  applied?: Statement[];
}
