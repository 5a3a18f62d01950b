import { objectText } from "../../../model/overlap";
import { primaryKeyOf } from "../../../model/table-keys";
import { copyOf, eachCopy, judgeTables } from "../../checks/each-table";
import { carriedPrimaryKey, configuredPrimaryKey, isKeyless } from "../../checks/keys";
import { selectedTables } from "../../checks/selection";
import type { Rule } from "../../rule";

export const adbPrimaryKey: Rule = {
  id: "adb-primary-key",
  level: "error",
  scope: { from: ["polardb-mysql"], to: ["adb-mysql-2", "adb-mysql-3"] },
  evidence: ["schema", "job"],
  summary: "Each AnalyticDB table has a primary key: its own, its source's, or one that the job sets.",
  consequence: "The job may fail.",
  fix: "Set `primaryKey` on the table in `objects`; analyticDbObjects does so from the facts file.",
  *check(job) {
    yield* eachCopy(job, ["indexes"], (copy, table) =>
      primaryKeyOf(copy) || configuredPrimaryKey(table)
        ? []
        : [{ found: `${objectText(table.to)} on ${job.destination.label} has no primary key, and the job sets none.` }],
    );
    for (const table of selectedTables(job).filter((each) => !copyOf(job, each) && !configuredPrimaryKey(each))) {
      // A table with no key at all is the finding of `table-key-required`.
      yield* judgeTables(job, [table], ["indexes"], (known) =>
        carriedPrimaryKey(known) || isKeyless(known.facts)
          ? []
          : [{ found: `${objectText(table.from)} brings no primary key to the destination, and the job sets none.` }],
      );
    }
  },
};
