import { objectText } from "../../model/overlap";
import { groupBy, listText, repeats } from "../collections";
import type { Job } from "../jobs/job";
import type { Result } from "../rule";
import { selectedDatabases, selectedTables, type SelectedDatabase, type SelectedTable } from "./selection";

/** The groups of selected tables that go to one destination table, when names are compared after `fold`. */
export function sharedTargets(job: Job, fold: (name: string) => string): [SelectedTable, ...SelectedTable[]][] {
  return repeats(selectedTables(job), ({ to }) => `${fold(to.database)}\0${fold(to.table)}`);
}

function mayHideMerge({ whole, known, tables }: SelectedDatabase, sharers: number): boolean {
  const isRenamed = ({ from, to }: SelectedTable): boolean => from.table !== to.table;
  return whole && !known && (sharers > 1 || tables.some(isRenamed));
}

/** One violation for each destination table that the job maps several source tables to. */
export function* mergedTables(job: Job): Result {
  for (const databases of groupBy(selectedDatabases(job), ({ target }) => target).values()) {
    if (databases.some((each) => mayHideMerge(each, databases.length))) yield job.source.missing("tables");
  }
  for (const tables of sharedTargets(job, (name) => name)) {
    const [{ from, to }] = tables;
    const names = tables.map((table) => objectText(table.from));
    yield { found: `${listText(names)} are merged into ${objectText(to)}.`, object: from };
  }
}
