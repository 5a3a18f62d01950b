// Which DDL a job carries to its destination.
import { operations, type Change, type Operation } from "../../model/migration";
import { replicationOf } from "../estate/replication";
import type { Job } from "../jobs/job";
import { memoize } from "../collections";
import { inScope, mysqlFamily, plainMysql, type Scope } from "../scope";
import { isFollowed, type SelectedStatement } from "./statements";

/** A change in the terms of the vendor's lists. `alter-table` is any clause of ALTER TABLE that has no name here. */
type DdlKind =
  | `${Operation}-table`
  | `${"add" | "drop" | "modify" | "rename"}-column`
  | `${"create" | "alter" | "drop"}-${"view" | "procedure" | "function" | "trigger" | "event" | "database"}`;

const columnDdl: DdlKind[] = ["add-column", "drop-column", "modify-column"];
const alterDdl: DdlKind[] = [...columnDdl, "rename-column", "alter-table"];

/** The DDL that the vendor's page for each pair lists. Of other pairs, nothing is known. */
const documented: { pairs: Scope; carries: DdlKind[] }[] = [
  {
    pairs: [
      { from: mysqlFamily, to: mysqlFamily },
      { from: plainMysql, to: ["polardbx-2"] },
    ],
    carries: [
      ...alterDdl,
      ...(["create-table", "drop-table", "rename-table", "truncate-table"] as const),
      ...(["create-view", "alter-view", "create-procedure", "create-function"] as const),
    ],
  },
  {
    pairs: { from: mysqlFamily, to: ["adb-mysql-3"] },
    carries: [...columnDdl, "create-table", "drop-table", "rename-table", "truncate-table"],
  },
  {
    pairs: { from: ["polardb-mysql"], to: ["adb-postgresql"] },
    carries: [...alterDdl, "create-table", "drop-table", "truncate-table"],
  },
  {
    pairs: { from: mysqlFamily, to: ["selectdb"] },
    carries: [...columnDdl, "rename-column", "drop-table", "rename-table", "truncate-table"],
  },
  { pairs: { from: ["polardb-mysql"], to: ["maxcompute"] }, carries: ["add-column"] },
  {
    pairs: [
      { from: ["polardbx-1"], to: ["adb-postgresql", "datahub"] },
      { from: plainMysql, to: ["postgresql", "redis"] },
    ],
    carries: [],
  },
];

/**
 * What becomes of a change on its way to a job's destination.
 * - `applied`: DTS runs it there.
 * - `published`: DTS writes it to Kafka as a message.
 * - `loaded`: the job does not have the table yet, and will load it as it is by then.
 * - `filtered`: the job's settings leave it out.
 * - `unsupported`: DTS does not replicate it for this pair.
 * - `unknown`: the vendor's list for this pair is not known, or the statement could not be read.
 */
export type Fate = "applied" | "published" | "loaded" | "filtered" | "unsupported" | "unknown";

/** These only describe the changes before them. */
const remarks = new Set<Change["kind"]>(["primary-key", "table-copy", "shadow-swap"]);

/** The changes that a statement spells out. CHANGE COLUMN to another name of the same type is only a rename. */
export function ownChanges({ changes }: Pick<SelectedStatement, "changes">): Change[] {
  return changes.filter((change, at) => {
    const onlyRenames =
      change.kind === "modify-column" && change.oldType === change.column.type && change.name !== change.column.name;
    return !remarks.has(change.kind) && !(onlyRenames && changes[at + 1]?.kind === "rename-column");
  });
}

function kindOf(change: Change): DdlKind {
  switch (change.kind) {
    case "create-table":
    case "drop-table":
    case "rename-table":
    case "truncate-table":
    case "add-column":
    case "drop-column":
    case "modify-column":
    case "rename-column":
      return change.kind;
    case "database":
      return `${change.action}-database`;
    case "object":
      return `${change.action}-${change.object}`;
    default:
      return "alter-table";
  }
}

const replications = memoize(replicationOf);

/** A job's `ddl` lists are about tables only. */
function isFilteredOut(job: Job, statement: SelectedStatement, kind: DdlKind): boolean {
  // Reading the setting reports it if the plan hides it.
  const replication = job.setting("replicateDdl") === false ? undefined : replications(job);
  const operation = kind.endsWith("-column") ? "alter" : operations.find((each) => kind === `${each}-table`);
  return !replication || (operation !== undefined && !replication(statement, operation));
}

export function fateOf(job: Job, statement: SelectedStatement, change: Change): Fate {
  if (job.resource.isNew === true || !isFollowed(statement)) return "loaded";
  const isUpkeep = change.kind === "other" && ["OPTIMIZE", "REPAIR"].includes(change.clause);
  if (change.kind === "unreadable" || isUpkeep) return "unknown";
  const kind = kindOf(change);
  if (isFilteredOut(job, statement, kind)) return "filtered";
  if (job.destination.kind === "kafka") return "published";
  if (kind.endsWith("-trigger") && job.setting("copyTriggers")) return "unknown";
  const carries = documented.find(({ pairs }) => inScope(pairs, job.pair))?.carries;
  if (!carries) return "unknown";
  return carries.includes(kind) ? "applied" : "unsupported";
}
