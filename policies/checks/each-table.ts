import type { TableFacts } from "../../model/facts/schema";
import type { Server } from "../estate/server";
import type { Job } from "../jobs/job";
import { memoize } from "../collections";
import type { Gap, Result, Violation } from "../rule";
import { blame, statementsOn } from "./blame";
import { definitionGaps, knowsTables, type TableList, type TableName } from "./lookup";
import { nameGaps, selectedDatabases, selectedTables, sourceGaps, type SelectedTable } from "./selection";

/** A violation in one table. Its object, evidence and location are filled in. */
export interface Fault extends Omit<Violation, "object"> {
  /** The source column that it is about. */
  column?: string;
  /** The index or foreign key that it is about. */
  key?: string;
}

export type Faults = (Fault | Gap)[];

export interface KnownTable extends SelectedTable {
  facts: TableFacts;
}

export function evidenceOf(server: Server, database: string): string {
  return server.databaseEvidence(server.database(database)?.name ?? database);
}

/** A fault that the table does not have before the migrations gets their line. */
function* placed(
  faults: Faults,
  server: Server,
  name: TableName,
  { from }: SelectedTable,
  facts: TableFacts,
  judge: (facts: TableFacts) => Faults,
): Result {
  const before = statementsOn(server, name).length > 0 ? server.before.table(name.database, name.table) : facts;
  const earlier = before === facts ? faults : before ? judge(before) : [];
  const old = new Set(earlier.map((fault) => "found" in fault && fault.found));
  for (const fault of faults) {
    if ("missing" in fault) {
      yield fault;
      continue;
    }
    const { column, key = column, ...violation } = fault;
    const location = old.has(fault.found) ? undefined : blame(server, name, key);
    const object = { ...from, ...(column !== undefined && { column }) };
    yield { server: server.label, evidence: evidenceOf(server, name.database), location, ...violation, object };
  }
}

const isKnown = (table: SelectedTable): table is KnownTable => table.facts !== undefined;

/** Judges those of `tables` whose lists in `needs` are known. The others are gaps. */
export function* judgeTables(
  { source }: Job,
  tables: readonly SelectedTable[],
  needs: readonly TableList[],
  judge: (table: KnownTable) => Faults,
): Result {
  for (const table of tables) {
    if (!isKnown(table)) {
      yield source.missing("tables");
      continue;
    }
    const { from, facts } = table;
    const isWhole = needs.every((list) => facts[list]);
    if (!isWhole || facts.unreadable !== undefined) yield* definitionGaps(source, from, facts, needs);
    const faults = isWhole ? judge(table) : [];
    if (faults.length > 0)
      yield* placed(faults, source, from, table, facts, (each) => judge({ ...table, facts: each }));
  }
}

const knownTables = memoize((job: Job) => selectedTables(job).filter(isKnown));

/** Judges each selected table whose lists in `needs` are known. The others are gaps. */
export function eachTable(job: Job, needs: readonly TableList[], judge: (table: KnownTable) => Faults): Result {
  const gaps = sourceGaps(job);
  const tables = knownTables(job);
  return tables.length === 0 ? gaps : chain(gaps, judgeTables(job, tables, needs, judge));
}

function* chain(first: Result, second: Result): Result {
  yield* first;
  yield* second;
}

/** The table that a selected table is written into, if it is known to exist. */
export function copyOf(job: Job, { to }: SelectedTable): TableFacts | undefined {
  return job.destination.table(to.database, to.table);
}

/** Otherwise DTS creates every destination table after its source, and refuses one that is there already. */
function mayUseExistingTables(job: Job): boolean {
  return !job.phases.schema || job.setting("existingTables") === "keep";
}

/** The gap of a rule about destination tables that someone else than DTS may have made. */
export const copyGaps = memoize((job: Job): Gap[] => {
  const unknown = selectedDatabases(job).some(({ target }) => !knowsTables(job.destination, target));
  return unknown && mayUseExistingTables(job) ? [job.destination.missing("tables")] : [];
});

/** Judges each existing destination table whose lists in `needs` are known. Findings name its source table. */
export function* eachCopy(
  job: Job,
  needs: readonly TableList[],
  judge: (copy: TableFacts, table: SelectedTable) => Faults,
): Result {
  yield* nameGaps(job);
  yield* copyGaps(job);
  for (const table of selectedTables(job)) {
    const copy = copyOf(job, table);
    if (!copy) continue;
    yield* definitionGaps(job.destination, table.to, copy, needs);
    if (!needs.every((list) => copy[list])) continue;
    const faults = judge(copy, table);
    if (faults.length > 0) yield* placed(faults, job.destination, table.to, table, copy, (each) => judge(each, table));
  }
}
