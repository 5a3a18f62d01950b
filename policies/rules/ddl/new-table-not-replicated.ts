import type { Statement } from "../../../model/migration";
import { isWholeDatabase } from "../../../model/objects";
import { objectText, overlapIndex } from "../../../model/overlap";
import { tablesOf } from "../../checks/blame";
import type { TableName } from "../../checks/lookup";
import { about, has, selectionOf } from "../../checks/statements";
import { groupBy, memoize } from "../../collections";
import type { Job } from "../../jobs/job";
import type { Rule } from "../../rule";
import { anyPair } from "../../scope";

export const newTableNotReplicated: Rule = {
  id: "new-table-not-replicated",
  level: "warning",
  scope: anyPair,
  evidence: ["ddl", "stack"],
  summary: "If jobs list the tables of a database, each new table of that database is in one of those jobs.",
  consequence: "Its rows will exist only at the source.",
  fix: "Add it to `objects`. If it should stay behind, waive this for the table.",
  *check(job, { jobs }) {
    if (job.source.statements.length === 0 || job.objects.every(isWholeDatabase)) return;
    const uncarriedIn = uncarried(jobs).get(job.source.key);
    const near = new Set(job.objects.flatMap(({ database }) => uncarriedIn?.({ database }) ?? []));
    for (const { statement } of [...near].sort((a, b) => a.at - b.at)) {
      if (!selectionOf(job, { database: statement.database })?.selection.tables) continue;
      yield { found: `${objectText(statement)} is a new table, and no job carries it.`, ...about(statement) };
    }
  },
};

/** By the key of each source, a search for the new tables of a database that no job carries. */
const uncarried = memoize((jobs: readonly Job[]) => {
  const bySource = [...groupBy(jobs, ({ source }) => source.key)];
  return new Map(
    bySource.map(([key, readers]) => {
      const left = leftOutBy(readers, newTables(readers[0].source.statements)).map((statement, at) => ({
        statement,
        at,
      }));
      return [key, overlapIndex(left, ({ statement }) => statement, { ignoreCase: true })];
    }),
  );
});

function leftOutBy<Table extends TableName>(readers: readonly Job[], tables: Table[]): Table[] {
  if (tables.length === 0 || readers.some((job) => !job.knows("objects"))) return [];
  const routes = readers.flatMap((job) => job.routes.map(({ from }) => ({ from, job })));
  const selecting = overlapIndex(routes, ({ from }) => from, { ignoreCase: true });
  return tables.filter((table) => !selecting(table).some(({ job }) => selectionOf(job, table)));
}

/** The tables that the statements create and leave standing, under their last names. */
function newTables(statements: readonly Statement[]): (Statement & TableName)[] {
  const standing = new Map<string, Statement & TableName>();
  for (const statement of statements) {
    const names = tablesOf(statement);
    const [oldName, newName = oldName] = names;
    const leaves = has(statement, "drop-table") || has(statement, "shadow-swap") || names.length > 1;
    if (leaves) standing.delete(JSON.stringify([oldName?.database, oldName?.table]));
    const arrives = statement.newTable && (has(statement, "create-table") || names.length > 1);
    const { database, table } = newName ?? {};
    if (arrives && database !== undefined && table !== undefined) {
      standing.set(JSON.stringify([database, table]), { ...statement, database, table });
    }
  }
  return [...standing.values()];
}
