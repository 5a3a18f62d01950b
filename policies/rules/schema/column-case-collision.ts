import { objectText } from "../../../model/overlap";
import { eachTable, type Fault } from "../../checks/each-table";
import { selectedTables, targetColumn, type SelectedTable } from "../../checks/selection";
import { listText, repeats } from "../../collections";
import type { Rule } from "../../rule";
import { mysqlFamily } from "../../scope";

export const columnCaseCollision: Rule = {
  id: "column-case-collision",
  level: "warning",
  scope: { to: mysqlFamily },
  evidence: ["schema", "job"],
  summary: "After mapping, no two columns of a table have names that differ only by case.",
  consequence: "MySQL treats them as one column, and which value it gets is unpredictable.",
  fix: "Give one of them another name with `as` in the table's `columns`.",
  *check(job) {
    yield* eachTable(job, ["columns"], collisions);
    for (const table of selectedTables(job).filter(({ facts, named }) => !facts?.columns && named?.columns)) {
      yield* collisions(table).map(({ found, column }) => ({ found, object: { ...table.from, column } }));
    }
  },
};

/** With the table's definition unknown, the job's own list of columns still tells. */
function collisions(table: SelectedTable): Fault[] {
  const { facts, named } = table;
  const columns = facts?.columns
    ? facts.columns.map(({ name }) => ({ name, target: targetColumn(table, name) })).filter(({ target }) => target)
    : (named?.columns ?? []).map(({ name, as = name }) => ({ name, target: as }));
  return repeats(columns, ({ target }) => target?.toLowerCase()).map((same) => ({
    found: `Columns ${listText(same.map(({ name }) => name))} of ${objectText(table.from)} all become ${same[0].target?.toLowerCase() ?? ""}.`,
    column: same.at(-1)?.name,
  }));
}
