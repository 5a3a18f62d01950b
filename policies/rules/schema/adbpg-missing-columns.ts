import { hasAllColumns } from "../../../model/objects";
import { objectText } from "../../../model/overlap";
import { eachPair } from "../../checks/comparison";
import { judgeTables } from "../../checks/each-table";
import { columnIn, selectedTables, syncedColumns, targetColumn } from "../../checks/selection";
import { listText } from "../../collections";
import type { Rule } from "../../rule";

export const adbpgMissingColumns: Rule = {
  id: "adbpg-missing-columns",
  level: "error",
  scope: { from: ["polardb-mysql", "db2"], to: ["adb-postgresql"] },
  evidence: ["schema", "job"],
  summary: "Every synchronized column exists in the destination table.",
  consequence: "That data never reaches the destination.",
  fix: "Add the column to the destination table.",
  advisory: { summary: "The job leaves out columns of a table, whose data then stays behind." },
  *check(job) {
    yield* eachPair(job, ["columns"], (table, copy) =>
      syncedColumns(table)
        .filter(({ target }) => !columnIn(copy, target))
        .map(({ name, target }) => ({
          found: `${objectText(table.to)} on ${job.destination.label} has no column ${target}.`,
          column: name,
        })),
    );
    for (const table of selectedTables(job).filter(({ named }) => named && !hasAllColumns(named))) {
      yield* judgeTables(job, [table], ["columns"], ({ from, facts: { columns = [] } }) => {
        const left = columns.map(({ name }) => name).filter((name) => targetColumn(table, name) === undefined);
        const found = `The job leaves out ${listText(left)} of ${objectText(from)}.`;
        const fix = "Add them to the table's `columns`, unless you left them out on purpose.";
        return left.length > 0 ? [{ found, fix, advisory: true }] : [];
      });
    }
  },
};
