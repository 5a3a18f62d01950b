import * as z from "zod";

// Everything with a user's name is an array, not a record, so that a table may be called `__proto__`.
// A list that is absent is unknown; an empty list is known to be empty.

/** The answer of a data scan. Row contents are never recorded. */
const scanned = z.enum(["yes", "no", "not-finished"]);

const column = z.strictObject({
  name: z.string(),
  /** In lower case, as `information_schema.COLUMNS.COLUMN_TYPE` spells it: `varchar(255)`, `int unsigned`. */
  type: z.string(),
  nullable: z.boolean(),
  /** The effective character set, with `utf8` spelt `utf8mb3`. Absent on other than text, or when it is unknown. */
  charset: z.string().optional(),
  invisible: z.literal(true).optional(),
  /** What `--scan-data` found. */
  data: z.strictObject({ fourByteCharacters: scanned, zeroDates: scanned, over2MB: scanned }).partial().optional(),
});

const index = z.strictObject({
  name: z.string(),
  kind: z.enum(["primary", "unique", "plain", "fulltext", "spatial"]),
  /** A part is a column, perhaps only a prefix of it, or an expression over the columns that it names. */
  parts: z.array(
    z.union([
      z.strictObject({ column: z.string(), prefix: z.int().optional() }),
      z.strictObject({ expressionOn: z.array(z.string()) }),
    ]),
  ),
  /** A full-text parser such as `ngram`. */
  parser: z.string().optional(),
  /** A PolarDB-X global secondary index. */
  global: z.literal(true).optional(),
});

const referentialAction = z.enum(["restrict", "cascade", "set null", "set default"]);

const foreignKey = z.strictObject({
  name: z.string(),
  columns: z.array(z.string()),
  references: z.strictObject({ database: z.string(), table: z.string() }),
  /** NO ACTION is recorded as `restrict`, which it equals in MySQL. */
  onUpdate: referentialAction,
  onDelete: referentialAction,
});

const table = z.strictObject({
  name: z.string(),
  /** In lower case. */
  engine: z.string().optional(),
  charset: z.string().optional(),
  columns: z.array(column).optional(),
  indexes: z.array(index).optional(),
  foreignKeys: z.array(foreignKey).optional(),
  partitioned: z.literal(true).optional(),
  sizeBytes: z.number().optional(),
  /** What `--scan-data` found: whether rows repeat under a unique key that has a nullable column. */
  repeatedRows: scanned.optional(),
  /** Why the table's definition is unknown, with the file and line of the statement that could not be read. */
  unreadable: z.string().optional(),
  /** PolarDB: the table's rows are kept in OSS. */
  ossForeign: z.literal(true).optional(),
  /** Db2: the table has DATA CAPTURE CHANGES. */
  changeCapture: z.boolean().optional(),
  /** PolarDB-X: the sharding rule, as the table's DBPARTITION and TBPARTITION clauses. */
  sharding: z.string().optional(),
  /** AnalyticDB for PostgreSQL: the distribution columns. */
  distributedBy: z.array(z.string()).optional(),
  /** AnalyticDB for PostgreSQL: the table is append-optimized. */
  appendOptimized: z.boolean().optional(),
});

const names = z.array(z.string()).optional();

export const databaseFacts = z.strictObject({
  name: z.string(),
  charset: z.string().optional(),
  tables: z.array(table).optional(),
  views: names,
  procedures: names,
  functions: names,
  events: names,
  triggers: z.array(z.strictObject({ name: z.string(), table: z.string() })).optional(),
});

export type Scanned = z.infer<typeof scanned>;
export type ColumnFacts = z.infer<typeof column>;
export type IndexFacts = z.infer<typeof index>;
export type ForeignKeyFacts = z.infer<typeof foreignKey>;
export type TableFacts = z.infer<typeof table>;
export type DatabaseFacts = z.infer<typeof databaseFacts>;
