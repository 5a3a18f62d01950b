import {
  type Cloud,
  cloudSchema,
  type Database,
  type DatabaseKind,
  type DatabaseOf,
  databaseSchema,
  type DatabaseSpec,
} from "./cloud";

/** The database instances of the simulated account. */
export class Databases {
  private readonly listed: Map<string, Database | undefined>;
  private readonly anyIdExists: boolean;

  constructor(cloud: Cloud | undefined) {
    this.anyIdExists = cloud === undefined;
    this.listed = new Map(cloud && Object.entries(cloudSchema.parse(cloud).databases));
  }

  set(id: string, spec: DatabaseSpec | undefined): void {
    this.listed.set(id, spec && databaseSchema.parse(spec));
  }

  find<Kind extends DatabaseKind>(id: string, kind: Kind): DatabaseOf<Kind> | undefined {
    const isImplied = this.anyIdExists && !this.listed.has(id);
    const found = isImplied ? databaseSchema.parse({ kind }) : this.listed.get(id);
    return found?.kind === kind ? (found as DatabaseOf<Kind>) : undefined;
  }
}

export type MySqlDatabase = DatabaseOf<"polardb-mysql" | "rds-mysql">;

/** Healthy values, under the names that this product and version use, overlaid with the listed ones. */
export function parametersOf(database: MySqlDatabase): Map<string, string> {
  const all = {
    character_set_server: "utf8mb4",
    binlog_format: "ROW",
    binlog_row_image: "FULL",
    ...(database.kind === "polardb-mysql" && polardbBinlog(database.version)),
    ...database.parameters,
  };
  return new Map(Object.entries<string | null>(all).filter((entry): entry is [string, string] => entry[1] !== null));
}

function polardbBinlog(version: string): Record<string, string> {
  return version === "5.6"
    ? { loose_polar_log_bin: "ON_WITH_GTID", loose_expire_logs_hours: "168" }
    : { loose_polar_log_bin: "ON", binlog_expire_logs_seconds: "604800" };
}
