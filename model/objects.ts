import * as z from "zod";
import { nonEmpty } from "./endpoints/fields";
import type { Json } from "./json";
import { UNKNOWN } from "./unknown";

const json = z.json();

/** `z.json()` is recursive. Inside a schema, it would make zod watch the whole input for cycles, which is slow. */
export const passThrough: z.ZodType<Record<string, Json>, Record<string, Json>> = z.record(
  z.string(),
  z.custom<Json>((value) => json.safeParse(value).success, "must be a JSON value"),
);

export const conflictPolicy = z.enum(["fail", "ignore", "overwrite"]);

const mapped = {
  /** Its name at the destination: for Kafka its topic, and for a database that goes to Redis the number of the Redis
   * database. Changes in place: DTS drops the object from the job and loads it under the new name. */
  as: nonEmpty.optional(),
  /** More keys for this object in DTS's `DbList` field. They are sent unchanged. Changes in place. */
  extra: passThrough.optional(),
};

const named = {
  /** Its name at the source. Changes in place. */
  name: nonEmpty,
  ...mapped,
};

const operations = {
  /** The row changes to replicate; all if left out. A table's list overrides its database's. Changes in place. */
  dml: z.array(z.enum(["insert", "update", "delete"])).optional(),
  /** The table DDL to replicate; all if left out. A table's list overrides its database's. Changes in place. */
  ddl: z.array(z.enum(["create", "alter", "drop", "rename", "truncate"])).optional(),
  /** Two-way only: overrides the job's conflict policy. Changes in place. */
  onConflict: conflictPolicy.optional(),
};

function refuseRepeats(names: string[], context: z.RefinementCtx): void {
  const seen = new Set<string>();
  for (const [index, name] of names.entries()) {
    if (seen.has(name) && name !== UNKNOWN)
      context.addIssue({ code: "custom", path: [index], message: `"${name}" is listed twice` });
    seen.add(name);
  }
}

/** A list whose items may be bare names. An empty list is refused, because it could be mistaken for "everything". */
function listOf<Item extends { name: string }, Input>(
  item: z.ZodType<Item, Input>,
): z.ZodOptional<z.ZodType<Item[], (string | Input)[]>> {
  return z
    .array(z.union([nonEmpty.transform((name) => ({ name }) as Item), item]))
    .min(1)
    .superRefine((items, context) =>
      refuseRepeats(
        items.map(({ name }) => name),
        context,
      ),
    )
    .optional();
}

const column = z.strictObject({
  ...named,
  /** Its name at the destination. Changes in place, with consent: rows already copied get no value in it. */
  as: mapped.as,
  /** Its SQL type, such as `bigint(20)`. Changes in place. */
  type: nonEmpty.optional(),
  /** Marks it as part of the primary key. Changes in place. */
  primaryKey: z.boolean().optional(),
  /** Kafka: marks it as part of the key that chooses the partition. Changes in place. */
  partitionKey: z.boolean().optional(),
});

const table = z.strictObject({
  ...named,
  ...operations,
  /**
   * An SQL condition on the table's columns, without `WHERE`. Changes in place. Widening it needs consent, because DTS
   * does not load the rows that it left out before.
   */
  where: nonEmpty.refine((text) => !/^\s*where\b/i.test(text), "must not begin with WHERE").optional(),
  /**
   * The columns to replicate; all if left out. Changes in place. Adding a column needs consent, because rows that were
   * already copied get no value in it.
   */
  columns: listOf(column),
  /** Replicates every column. `columns` then only holds settings for some of them. Changes in place. */
  all: z.boolean().optional(),
  /**
   * AnalyticDB: whether the table is spread over the nodes or copied to each. Changes in place, but only for tables
   * that are created later.
   */
  tableType: z.enum(["partition", "dimension"]).optional(),
  /** AnalyticDB: the primary key of the destination table. Changes in place, but only for tables that are created later. */
  primaryKey: z.array(nonEmpty).min(1).optional(),
  /** AnalyticDB: the columns by which rows are spread. Changes in place, but only for tables that are created later. */
  distributionKey: z.array(nonEmpty).min(1).optional(),
  /** Elasticsearch: DTS's `index` key, which repeats the table's name at the destination by default. Changes in place. */
  index: nonEmpty.optional(),
  /**
   * Elasticsearch: the key columns from which a document's `_id` is made. Changes in place, but only for rows that are
   * written later.
   */
  documentId: z.array(nonEmpty).min(1).optional(),
});

const namedObject = z.strictObject(named);

const database = z.strictObject({
  /**
   * The database's name at the source. If you list no tables, views or routines, the whole database is replicated.
   * Changes in place.
   */
  database: nonEmpty,
  ...mapped,
  ...operations,
  /** The tables to replicate. Changes in place: an added table is loaded, a removed one stays at the destination. */
  tables: listOf(table),
  /** The views to copy. Changes in place. */
  views: listOf(namedObject),
  /** The stored procedures to copy. Changes in place. */
  procedures: listOf(namedObject),
  /** The stored functions to copy. Changes in place. */
  functions: listOf(namedObject),
  /** Replicates the whole database. `tables` then only holds settings for some of its tables. Changes in place. */
  all: z.boolean().optional(),
  /** Elasticsearch: names each index after its table (the default), or `<database>_<table>`. Changes in place, as `as` does. */
  indexNaming: z.enum(["table", "database_table"]).optional(),
  /** Elasticsearch: the primary shards of each index; 5 by default. Changes in place, but only for indexes that are created later. */
  shards: z.int().min(1).optional(),
  /** Elasticsearch: the replicas of each shard; 1 by default. Changes in place, but only for indexes that are created later. */
  replicas: z.int().min(0).optional(),
  /**
   * Elasticsearch: the analyzer of text fields; `standard` by default. Changes in place, but only for indexes that are
   * created later.
   */
  analyzer: nonEmpty.optional(),
  /**
   * Elasticsearch: the time zone of dates and times; `+8:00` by default. Changes in place, but only for rows that are
   * written later.
   */
  timeZone: z
    .string()
    .regex(/^[+-]\d{1,2}:\d{2}$/, "must be an offset such as +8:00")
    .optional(),
  /**
   * Redis: how a row becomes a key and a value, as expressions in DTS's ETL language. By default the key is the database,
   * the table and the primary key, and the value is the row as JSON. Changes in place, but only for rows that are written later.
   */
  cacheEntry: z
    .strictObject({
      /** The expression for the key. Changes in place, but only for rows that are written later. */
      key: nonEmpty,
      /** The expression for the value. Changes in place, but only for rows that are written later. */
      value: nonEmpty,
    })
    .optional(),
});

export const objects = z
  .array(database)
  .min(1, "must select at least one database")
  .superRefine((items, context) =>
    refuseRepeats(
      items.map((item) => item.database),
      context,
    ),
  );

export type TableSelection = z.output<typeof table>;
export type DatabaseSelection = z.output<typeof database>;
/** A database's selection as a program writes it. */
export type DatabaseObjects = z.input<typeof database>;

export const objectLists = ["tables", "views", "procedures", "functions"] as const;

export function isWholeDatabase(selection: DatabaseSelection): boolean {
  return selection.all ?? objectLists.every((list) => selection[list] === undefined);
}

export function hasAllColumns(selection: TableSelection): boolean {
  return selection.all ?? selection.columns === undefined;
}
