import type { Change, Statement } from "../../model/migration";
import { isWholeDatabase, type DatabaseSelection, type TableSelection } from "../../model/objects";
import type { Job } from "../jobs/job";
import type { Location } from "../resource";
import { memoize } from "../collections";
import { pass, type Gap, type Result, type Violation } from "../rule";
import { listedObjects, statementsNear, tablesOf } from "./blame";
import type { TableName } from "./lookup";
import { targetColumn } from "./selection";

/** A proposed statement on something that a job selects. */
export interface SelectedStatement extends Statement {
  database: string;
  /** What the job says of that database. */
  selection: DatabaseSelection;
  /** The job takes the whole database, rather than a list of tables. */
  whole: boolean;
  /** What the job says of the table. */
  named?: TableSelection;
}

export type Verdicts = ((Omit<Violation, "object"> & { column?: string }) | Gap)[];

export const placeOf = ({ file, line }: Location): string => `${file}:${line}`;

export function changesOf<Kind extends Change["kind"]>(
  { changes }: Statement,
  kind: Kind,
): Extract<Change, { kind: Kind }>[] {
  return changes.filter((change): change is Extract<Change, { kind: Kind }> => change.kind === kind);
}

export const has = (statement: Statement, kind: Change["kind"]): boolean => changesOf(statement, kind).length > 0;

/** The job cannot be following a table that the migrations create unless it takes the whole database. */
export const isFollowed = ({ newTable, whole }: SelectedStatement): boolean => whole || !newTable;

/** False for a change to a column that the job leaves out. */
export function takesColumnOf(statement: SelectedStatement, change: Change): boolean {
  if (!change.kind.includes("column")) return true;
  const names = [
    "name" in change && change.name,
    "column" in change && change.column.name,
    "to" in change && change.to,
  ];
  return names.some((name) => typeof name === "string" && targetColumn(statement, name) !== undefined);
}

/** How a job selects a database, or a table in it. */
type Selected = Pick<SelectedStatement, "database" | "selection" | "whole" | "named">;

const databasesOf = memoize((job: Job) => job.objects.map((selection) => ({ name: selection.database, selection })));

/** `undefined` if the job takes nothing of the database, or not the table. */
export function selectionOf(job: Job, { database, table }: Partial<TableName>): Selected | undefined {
  const { names } = job.source;
  const selection = database === undefined ? undefined : names.find(databasesOf(job), database)?.selection;
  if (!selection) return undefined;
  const whole = isWholeDatabase(selection);
  const named = table === undefined ? undefined : names.find(selection.tables, table);
  return whole || named || table === undefined ? { database: selection.database, selection, whole, named } : undefined;
}

const foldedObjects = memoize(
  (selection: DatabaseSelection) => new Set(listedObjects(selection).map((name) => name.toLowerCase())),
);

function listsObjects({ selection, whole }: Selected, { table, changes }: Statement): boolean {
  const isListed = (object: string): boolean => foldedObjects(selection).has(object.toLowerCase());
  return whole || table !== undefined || changes.every((change) => change.kind !== "object" || isListed(change.name));
}

/** The statement as a job sees it. A renamed table counts under its old name or, failing that, its new one. */
export function selectedStatement(job: Job, statement: Statement): SelectedStatement | undefined {
  for (const name of tablesOf(statement)) {
    const selected = selectionOf(job, name);
    if (selected && listsObjects(selected, statement)) return { ...statement, ...selected, table: name.table };
  }
  return undefined;
}

/** The proposed DDL on what a job selects, once for all rules. */
export const proposed = memoize((job: Job): SelectedStatement[] =>
  statementsNear(job).flatMap((statement) =>
    has(statement, "write") ? [] : (selectedStatement(job, statement) ?? []),
  ),
);

/** What a violation says of the statement that it is about. */
export function about(
  { file, line, database, table }: Statement,
  column?: string,
): Pick<Violation, "evidence" | "object"> & { location: Location } {
  const object = database === undefined ? undefined : { database, ...(table && { table }), ...(column && { column }) };
  return { evidence: "the migrations", location: { file, line }, object };
}

/** Judges each proposed statement on something that the job selects. `migration-readable` reports what cannot be read. */
export function eachStatement(job: Job, judge: (statement: SelectedStatement) => Verdicts): Result {
  return job.source.statements.length === 0 ? pass : verdictsOn(proposed(job), judge);
}

function* verdictsOn(statements: SelectedStatement[], judge: (statement: SelectedStatement) => Verdicts): Result {
  for (const statement of statements) {
    for (const verdict of judge(statement)) {
      if ("missing" in verdict) yield verdict;
      else {
        const { column, ...violation } = verdict;
        yield { ...about(statement, column), ...violation };
      }
    }
  }
}

/** Whether a statement is known to change a database or a table, rather than a view, a routine or an unknown object. */
export function changesStructure({ changes }: Statement): boolean {
  return changes.some(({ kind }) => kind !== "object" && kind !== "unreadable");
}
