import type { TableFacts } from "../../model/facts/schema";
import { columnsOf, uniqueKeysOf } from "../../model/table-keys";
import type { Job } from "../jobs/job";
import type { Result } from "../rule";
import { copyGaps, copyOf, judgeTables, type Faults, type KnownTable } from "./each-table";
import { carriedPrimaryKey, configuredPrimaryKey, primaryKeyColumns } from "./keys";
import { definitionGaps, undeclaredGap } from "./lookup";
import { nameGaps, selectedTables } from "./selection";

/** The keys that a table has, or will have, in AnalyticDB for PostgreSQL. */
export interface Design {
  primaryKey?: string[];
  /** The primary key included. */
  uniqueKeys: string[][];
  /** Empty if the table is copied to every node, or if DTS chooses. */
  distributionKey: string[];
}

function existing(copy: TableFacts): Design {
  const uniqueKeys = uniqueKeysOf(copy).map(columnsOf);
  return { primaryKey: primaryKeyColumns(copy), uniqueKeys, distributionKey: copy.distributedBy ?? [] };
}

function planned(table: KnownTable): Design {
  const primaryKey = configuredPrimaryKey(table) ?? carriedPrimaryKey(table);
  return {
    primaryKey,
    uniqueKeys: primaryKey ? [primaryKey] : [],
    distributionKey: table.named?.distributionKey ?? [],
  };
}

/** Judges each table's design: that of its copy if there is one, and otherwise the one that the job asks for. */
export function* eachDesign(job: Job, judge: (design: Design, table: KnownTable) => Faults): Result {
  const { destination } = job;
  yield* nameGaps(job);
  yield* copyGaps(job);
  for (const table of selectedTables(job)) {
    const copy = copyOf(job, table);
    if (copy) yield* definitionGaps(destination, table.to, copy, ["indexes"]);
    if (copy && !copy.distributedBy) yield undeclaredGap(destination, "distributedBy", table.to);
    if (copy && !copy.indexes) continue;
    const judgeDesign = (known: KnownTable): Faults => judge(copy ? existing(copy) : planned(known), known);
    // What the job or the copy says can be judged without the source's definition.
    const named = { ...table, facts: table.facts ?? { name: table.from.table } };
    yield* judgeTables(job, [named], [], judgeDesign);
    if (!table.facts) yield job.source.missing("tables");
    else yield* definitionGaps(job.source, table.from, table.facts, ["indexes"]);
  }
}
