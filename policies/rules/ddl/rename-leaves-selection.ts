import type { Statement } from "../../../model/migration";
import { objectText } from "../../../model/overlap";
import { statementsNear, statementsOn } from "../../checks/blame";
import { about, changesOf, has, selectionOf } from "../../checks/statements";
import { pages } from "../../pages";
import { memoize } from "../../collections";
import type { Rule } from "../../rule";
import { mysqlFamily, plainMysql } from "../../scope";

const swapsTable = memoize((statements: readonly Statement[]) => statements.some((each) => has(each, "shadow-swap")));

export const renameLeavesSelection: Rule = {
  id: "rename-leaves-selection",
  level: "error",
  scope: { from: plainMysql, to: [...mysqlFamily, "adb-mysql-3"] },
  evidence: ["ddl", "job"],
  summary: "A replicated table is renamed only where the job takes both the old and the new database whole.",
  advisory: {
    summary:
      "The rename is only a warning if the job selects the table by its new name, or if no page of the vendor was found that states the limit for this pair.",
    scope: { from: mysqlFamily },
  },
  consequence: "The job does not follow the rename, so the destination misses rows of that table.",
  fix: "Select the table by its new name in the same change, so that DTS loads it again. If the table is no longer used, waive this.",
  url: pages.mysqlToMysql,
  *check(job) {
    if (job.resource.isNew === true) return;
    for (const statement of statementsNear(job)) {
      const { database, table, newTable } = statement;
      const [rename] = changesOf(statement, "rename-table");
      if (!rename || newTable || database === undefined || table === undefined) continue;
      const to = { database, ...rename.to };
      const [before, after] = [selectionOf(job, statement), selectionOf(job, to)];
      if ((!before && !after) || (before?.whole && after?.whole)) continue;
      // `no-temp-table-ddl` reports a copy that takes the table's place.
      if (swapsTable(statementsOn(job.source, { database, table }))) continue;
      const renamed = `${objectText({ database, table })} is renamed to ${objectText(to)}`;
      if (!after) yield { found: `${renamed}, which the job does not select.`, ...about(statement) };
      else if (after.whole) {
        const fix = "Create the new table and copy the rows with INSERT … SELECT, which DTS replicates.";
        yield { found: `${renamed}, and the job selects only the new database whole.`, fix, ...about(statement) };
      } else {
        const fix = "Deploy the job right after the migration, so that DTS loads the table under its new name.";
        yield {
          found: `${renamed}, and the job selects that table by name.`,
          fix,
          advisory: true,
          ...about(statement),
        };
      }
    }
  },
};
