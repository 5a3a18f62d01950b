import type { ColumnFacts } from "../../model/facts/schema";
import { only, type Clause, type ColumnClause } from "../sql/clause";
import { baseOf, convertedType, holdsText, spellType } from "../types";

/** Names of columns, indexes and constraints match in any case, on every server. */
export function fold(name: string): string {
  return name.toLowerCase();
}

export function columnFrom(clause: ColumnClause, tableCharset: string | undefined): ColumnFacts {
  const charset = clause.charset ?? tableCharset;
  const type = spellType(clause.type, charset);
  const column: ColumnFacts = { name: clause.name, type, nullable: clause.nullable };
  if (hasCharset(type, charset)) column.charset = charset;
  if (clause.invisible) column.invisible = true;
  if (clause.autoIncrement) column.autoIncrement = true;
  return column;
}

function hasCharset(type: string, charset: string | undefined): boolean {
  return Boolean(charset) && charset !== "binary" && holdsText(baseOf(type));
}

interface AlteredColumns {
  columns: ColumnFacts[];
  /** What became of each old column, by its folded name. A dropped one is missing. */
  successors: Map<string, ColumnFacts>;
}

/** All clauses of one ALTER TABLE name the columns as they were, so that two of them can swap names. */
export function alterColumns(
  before: ColumnFacts[],
  clauses: Clause[],
  charset: string | undefined,
  mismatch: (problem: string) => void,
): AlteredColumns {
  const old = new Map(before.map((column) => [fold(column.name), column]));
  const successors = new Map(old);
  const placed: { column: ColumnFacts; clause: ColumnClause }[] = [];
  const update = (name: string, change: (column: ColumnFacts) => ColumnFacts): void => {
    const column = successors.get(fold(name));
    if (column) successors.set(fold(name), change(column));
    else mismatch(`it has no column ${name}`);
  };
  for (const clause of clauses) {
    if (clause.kind === "drop-column") successors.delete(fold(clause.name));
    if (clause.kind === "rename-column") update(clause.name, (column) => ({ ...column, name: clause.to }));
    if (clause.kind === "column-visibility") {
      update(clause.name, ({ invisible, ...column }) => (clause.invisible ? { ...column, invisible: true } : column));
    }
  }
  for (const clause of only(clauses, "column")) {
    const column = columnFrom(clause, charset);
    if (clause.replaces !== undefined) update(clause.replaces, () => column);
    if (clause.replaces === undefined || clause.position) placed.push({ column, clause });
  }

  const columns = [...successors.values()];
  const names = new Set(columns.map(({ name }) => fold(name)));
  const indexOf = (name: string): number => columns.findIndex((column) => fold(column.name) === fold(name));
  for (const { column, clause } of placed) {
    const { position } = clause;
    const name = fold(column.name);
    // Adding a column that exists is taken for a migration that has already run.
    if (names.has(name)) {
      if (clause.ifAbsent) continue;
      const [replaced] = columns.splice(indexOf(column.name), 1, ...(position ? [] : [column]));
      if (replaced && clause.replaces === undefined) successors.set(name, column);
      if (!position) continue;
    }
    names.add(name);
    // A column that is dropped and added again keeps its place in every index.
    if (clause.replaces === undefined && !successors.has(name)) successors.set(name, column);
    const at = position === "first" ? 0 : position ? indexOf(position.after) + 1 : columns.length;
    if (typeof position === "object" && at === 0) mismatch(`it has no column ${position.after}`);
    columns.splice(at, 0, column);
  }
  return { columns, successors };
}

export function converted(column: ColumnFacts, to: string | undefined): ColumnFacts {
  if (!holdsText(baseOf(column.type))) return column;
  const { charset, ...rest } = column;
  const type = convertedType(column.type, charset, to);
  return { ...rest, type, ...(hasCharset(type, to) && { charset: to }) };
}
