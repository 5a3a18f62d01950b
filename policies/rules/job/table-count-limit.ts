import { hasAllColumns, isWholeDatabase } from "../../../model/objects";
import type { Job } from "../../jobs/job";
import { pass, type Rule } from "../../rule";
import { mysqlFamily } from "../../scope";

function tableLimit({ source, destination }: Job): number {
  return source.kind === "db2" ||
    source.kind === "polardbx-2" ||
    (source.kind === "polardbx-1" && destination.kind !== "elasticsearch")
    ? 5000
    : 1000;
}

const isRenamed = ({ name, as = name }: { name: string; as?: string }): boolean => as !== name;

/** `1,000`. `toLocaleString` would spend 10 ms on loading locale data. */
const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const tableCountLimit: Rule = {
  id: "table-count-limit",
  level: "error",
  scope: { from: [...mysqlFamily, "db2", "polardbx-1", "polardbx-2"] },
  evidence: ["job"],
  summary:
    "A job that renames a table or column lists at most 1,000 tables; 5,000 from Db2 and PolarDB-X 2.0, and from PolarDB-X 1.0 except to Elasticsearch.",
  advisory: {
    summary:
      "A job that renames a database, maps tables to Kafka topics, or filters rows or columns, keeps to the same number of tables.",
  },
  consequence: "DTS rejects an edited selection of that size.",
  fix: "Split it over several jobs, as `splitTables` does, or select whole databases.",
  check(job) {
    const listed = job.objects.filter((selection) => !isWholeDatabase(selection));
    const tables = listed.flatMap((selection) => selection.tables ?? []);
    const limit = tableLimit(job);
    if (tables.length <= limit) return pass;
    // A table that goes to Kafka is mapped to its topic, and no page says whether that counts as a new name.
    const mapsTopics = job.destination.kind === "kafka";
    const renames = tables.some((table) => (isRenamed(table) && !mapsTopics) || table.columns?.some(isRenamed));
    const mayCount =
      mapsTopics ||
      listed.some(({ database, as }) => isRenamed({ name: database, as })) ||
      tables.some((table) => table.where !== undefined || !hasAllColumns(table));
    if (!renames && !mayCount) return pass;
    const edit = renames
      ? "renames tables or columns"
      : `${mapsTopics ? "maps them to topics" : "renames a database or filters"}, which may count as editing`;
    return [
      {
        found: `The job lists ${grouped(tables.length)} tables, over the ${grouped(limit)} allowed, and ${edit}.`,
        advisory: !renames,
        cause: "count",
      },
    ];
  },
};
