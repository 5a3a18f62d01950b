import * as z from "zod";
import { databaseFacts } from "./schema";

/** What is known about one database server or cluster. Every fact is optional: absent means unknown. */
export const serverFacts = z
  .strictObject({
    /** The engine's version, such as `8.0.33`, `5.6` or `2.7.0`. */
    version: z.string(),
    /** The product behind the MySQL protocol. */
    flavor: z.enum(["mysql", "mariadb", "polardb", "polardb-x", "aurora", "oceanbase", "tidb"]),
    /** Whether the change log is on: the binary log of MySQL and PolarDB, or Db2's archive logging. */
    logEnabled: z.boolean(),
    /** How long that log is kept, in hours. */
    logRetentionHours: z.union([z.number().nonnegative(), z.literal("forever")]),
    /** `binlog_format`. */
    binlogFormat: z.string(),
    /** `binlog_row_image`. */
    binlogRowImage: z.string(),
    /** `log_slave_updates`, also called `log_replica_updates`. */
    logSlaveUpdates: z.boolean(),
    /** Whether `gtid_mode` is ON. */
    gtid: z.boolean(),
    /** Whether the endpoint is a read-only node or instance. */
    readOnly: z.boolean(),
    /** `character_set_server`. */
    serverCharset: z.string(),
    /** `lower_case_table_names`: at 0, names of databases and tables are case-sensitive. */
    lowerCaseTableNames: z.literal([0, 1, 2]),
    /** Privileges by account. `on` is `*.*`, `database.*` or `database.table`, unquoted. */
    accounts: z.array(
      z.strictObject({
        user: z.string(),
        grants: z.array(z.strictObject({ on: z.string(), privileges: z.array(z.string()) })),
      }),
    ),
    /** The databases that are known. Others may exist, unless `allDatabasesListed` is set. */
    databases: z.array(databaseFacts),
    /** Whether `databases` names every database on the server. */
    allDatabasesListed: z.boolean(),
  })
  .partial();

export type ServerFacts = z.infer<typeof serverFacts>;
