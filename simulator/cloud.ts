import * as z from "zod";

const common = {
  /** Reported by the read calls. Default: the region that the caller names. */
  region: z.string().optional(),
  /** Passwords by user name. Left out, any account connects. */
  accounts: z.record(z.string(), z.string()).optional(),
  databases: z
    .array(
      z.strictObject({
        name: z.string(),
        charset: z.string().default("utf8mb4"),
        tables: z.array(z.string()).default([]),
      }),
    )
    .default([]),
};

const mysql = {
  ...common,
  version: z.enum(["5.5", "5.6", "5.7", "8.0", "8.4"]).default("8.0"),
  /** Laid over healthy values; `null` takes a parameter out of the list. */
  parameters: z.record(z.string(), z.union([z.string(), z.number().transform(String), z.null()])).default({}),
  storageGb: z.number().positive().default(500),
  storageUsedGb: z.number().nonnegative().default(10),
};

const polardb = z.strictObject({
  kind: z.literal("polardb-mysql"),
  ...mysql,
  category: z.string().default("Normal"),
  endpoints: z
    .array(
      z.strictObject({
        type: z.enum(["Primary", "Cluster", "Custom"]),
        host: z.string(),
        port: z.int().default(3306),
        readOnly: z.boolean().default(false),
      }),
    )
    .optional(),
});

const rds = z.strictObject({
  kind: z.literal("rds-mysql"),
  ...mysql,
  category: z.string().default("HighAvailability"),
  type: z.enum(["Primary", "Readonly", "Guard", "Temp"]).default("Primary"),
  primaryId: z.string().optional(),
  instanceClass: z.string().default("mysql.n2.medium.2c"),
  localLogRetentionHours: z.int().min(0).max(168).default(168),
});

const polardbx = z.strictObject({
  kind: z.literal("polardbx-1"),
  ...common,
  role: z.string().default("MASTER"),
  storageType: z.enum(["RDS", "POLARDB"]).default("RDS"),
  /** Ids of the instances that hold the data. */
  storage: z.array(z.string()).default([]),
});

const adb = z.strictObject({
  kind: z.literal("adb-mysql-3"),
  ...common,
  diskUsedPercent: z.number().min(0).max(100).default(10),
});

const elasticsearch = z.strictObject({
  kind: z.literal("elasticsearch"),
  ...common,
  version: z.string().default("7.10.0_with_X-Pack"),
  spec: z.string().default("elasticsearch.sn2ne.xlarge"),
  specInfo: z.string().default("4C 16G"),
  nodes: z.int().positive().default(3),
  diskGb: z.int().positive().default(500),
  config: z.record(z.string(), z.string()).default({}),
});

/** Anything else that a job can name by id. It connects, but no call describes it. */
const other = z.strictObject({ kind: z.literal("other"), ...common });

export const databaseSchema = z.discriminatedUnion("kind", [polardb, rds, polardbx, adb, elasticsearch, other]);

/** The `cloud` option, and the file of `dts-guard simulator --cloud`. Omitted settings are healthy. */
export const cloudSchema = z.strictObject({ databases: z.record(z.string(), databaseSchema) });

/** The databases that exist, by instance id. */
export type Cloud = z.input<typeof cloudSchema>;
/** One database instance. Only `kind` is needed. */
export type DatabaseSpec = z.input<typeof databaseSchema>;

export type Database = z.output<typeof databaseSchema>;
export type DatabaseKind = Database["kind"];
export type DatabaseOf<Kind extends DatabaseKind> = Extract<Database, { kind: Kind }>;
