import type { ColumnFacts, ForeignKeyFacts, IndexFacts } from "../../model/facts/schema";
import type { ForeignKeyClause, IndexClause } from "../sql/clause";
import { baseOf, isSpatial, lengthOf } from "../types";
import { fold } from "./columns";

type Part = IndexFacts["parts"][number];
type Lookup = (name: string) => ColumnFacts | undefined;

/** Indexes that MySQL made for a foreign key. It drops one as soon as another index can do its work. */
const implicit = new WeakSet<IndexFacts>();
/** DESC parts, which cannot do that work. Neither mark matters to DTS, so neither is a fact. */
const descending = new WeakSet<Part>();

/** An old index on the altered columns, or nothing if all of its columns were dropped. */
export function followColumns(index: IndexFacts, successor: Lookup): IndexFacts[] {
  const parts = index.parts.flatMap((part): Part[] => {
    if (!("column" in part))
      return [{ expressionOn: part.expressionOn.map((name) => successor(name)?.name ?? name).sort() }];
    const column = successor(part.column);
    return column ? [partOn(column, part.prefix, descending.has(part))] : [];
  });
  const followed = { ...index, parts };
  if (implicit.has(index)) implicit.add(followed);
  return parts.length > 0 ? [followed] : [];
}

/** A prefix as long as its column is no prefix. */
function partOn({ name, type }: ColumnFacts, prefix: number | undefined, descends = false): Part {
  const length = lengthOf(type) ?? (/(text|blob)$/.test(baseOf(type)) ? Infinity : 0);
  const part = prefix !== undefined && prefix < length ? { column: name, prefix } : { column: name };
  if (descends) descending.add(part);
  return part;
}

/** A new index, with its columns spelt as the table spells them. `column` is absent if the table's columns are unknown. */
export function indexFrom(
  { index, name = "", descending: orders }: IndexClause,
  column: Lookup | undefined,
  missing: (name: string) => void,
): IndexFacts {
  const parts = index.parts.map((part, at) => {
    if (!("column" in part)) {
      const names = column ? part.expressionOn.flatMap((name) => column(name)?.name ?? []) : part.expressionOn;
      return { expressionOn: [...new Set(names)].sort() };
    }
    const found = column?.(part.column);
    if (!found) missing(part.column);
    return found ? partOn(found, index.kind === "fulltext" ? undefined : part.prefix, orders?.[at]) : part;
  });
  const onShape = parts.some((part) => "column" in part && isSpatial(column?.(part.column)?.type ?? ""));
  const kind = index.kind === "plain" && onShape ? "spatial" : index.kind;
  return { name: kind === "primary" ? "PRIMARY" : name, ...index, kind, parts };
}

export function implicitIndex(clause: ForeignKeyClause, columns: string[]): IndexFacts {
  const parts = columns.map((column) => ({ column }));
  const index: IndexFacts = { name: clause.name ?? clause.indexName ?? "", kind: "plain", parts };
  implicit.add(index);
  return index;
}

/** Drops the implicit indexes that others make needless, and names those with an empty name as MySQL would. */
export function settleIndexes(indexes: IndexFacts[]): IndexFacts[] {
  const needed = indexes.filter(
    (index, at) =>
      !implicit.has(index) ||
      !indexes.some((other, otherAt) => {
        const isTwin = implicit.has(other) && other.parts.length === index.parts.length;
        return (!isTwin || otherAt > at) && serves(other, index);
      }),
  );
  const taken = new Set(["primary", ...needed.map(({ name }) => fold(name))]);
  for (const index of needed.filter(({ name }) => name === "")) {
    const columns = index.parts.flatMap((part) => ("column" in part ? part.column : []));
    const stem = columns.length < index.parts.length ? "functional_index" : (columns[0] ?? "");
    index.name = stem;
    for (let suffix = 2; taken.has(fold(index.name)); suffix++) index.name = `${stem}_${suffix}`;
    taken.add(fold(index.name));
  }
  return [...new Map(needed.map((index) => [fold(index.name), index])).values()];
}

function serves(index: IndexFacts, { parts }: IndexFacts): boolean {
  if (index.kind === "fulltext" || index.kind === "spatial") return false;
  if (index.parts.some((part) => "expressionOn" in part)) return false;
  return parts.every((part, at) => {
    const own = index.parts[at];
    return (
      own && "column" in own && "column" in part && own.column === part.column && !own.prefix && !descending.has(own)
    );
  });
}

/** The number that follows `TABLE_ibfk_` in a name that MySQL gave, or 0. */
export function generatedNumber(table: string, { name }: ForeignKeyFacts): number {
  const stem = `${table}_ibfk_`;
  return name.startsWith(stem) ? Number(name.slice(stem.length)) || 0 : 0;
}
