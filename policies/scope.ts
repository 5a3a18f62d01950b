import { kindOf, type KindName } from "../model/endpoints";

/** The jobs from some kinds to some kinds. An end that is left out is any, `custom` and unknown included. */
export interface Pairs {
  from?: readonly KindName[];
  to?: readonly KindName[];
  /** Only the directions of two-way links. */
  twoWay?: true;
}

/** The jobs that a limit is for, such as `{ from: ["polardb-mysql"] }`. A list is the union of its items. */
export type Scope = Pairs | Pairs[];

export interface Pair {
  source: KindName;
  destination: KindName;
  twoWay: boolean;
}

export const anyPair: Scope = {};

/** MySQL itself, on RDS or self-managed. */
export const plainMysql: readonly KindName[] = ["rds-mysql", "mysql"];
export const mysqlFamily: readonly KindName[] = ["polardb-mysql", ...plainMysql];
export const analyticDb: readonly KindName[] = ["adb-mysql-2", "adb-mysql-3", "adb-postgresql"];
/** The destinations that keep rows in tables, which the schema phase or the user creates. */
export const relational: readonly KindName[] = [
  ...mysqlFamily,
  ...analyticDb,
  "polardbx-1",
  "polardbx-2",
  "oracle",
  "postgresql",
  "selectdb",
];

export const termsOf = (scope: Scope): Pairs[] => (Array.isArray(scope) ? scope : [scope]);

function covers({ from, to, twoWay }: Pairs, pair: Pair): boolean {
  return (pair.twoWay || !twoWay) && (from?.includes(pair.source) ?? true) && (to?.includes(pair.destination) ?? true);
}

export function inScope(scope: Scope, pair: Pair): boolean {
  return Array.isArray(scope) ? scope.some((term) => covers(term, pair)) : covers(scope, pair);
}

/** Every pair that DTS is known to offer. */
export const matrix: Scope = [
  { from: [...mysqlFamily, "polardbx-1"], to: [...mysqlFamily, ...analyticDb, "polardbx-1"] },
  { from: [...mysqlFamily, "polardbx-1"], to: ["datahub", "elasticsearch", "kafka"] },
  { from: mysqlFamily, to: ["polardbx-2", "maxcompute", "oracle", "selectdb"] },
  { from: plainMysql, to: ["postgresql", "redis"] },
  { from: ["polardbx-2"], to: [...mysqlFamily, "polardbx-1", "polardbx-2", "kafka", "selectdb"] },
  { from: ["db2"], to: [...mysqlFamily, "polardbx-2", "adb-mysql-3", "adb-postgresql", "kafka"] },
];

/** The first source that a scope names, or nothing if it is for any. */
export const leadingSource = (scope: Scope): KindName | undefined => termsOf(scope)[0]?.from?.[0];

/** The scope in words, one phrase for each of its terms. */
export function scopeText(scope: Scope): string[] {
  const titles = (kinds: readonly KindName[] | undefined): string | undefined =>
    kinds?.map((kind) => kindOf({ kind }).title).join(", ");
  return termsOf(scope).map(
    ({ from, to, twoWay }) =>
      `${titles(from) ?? "any source"} ${twoWay ? "⇄" : "→"} ${titles(to) ?? "any destination"}`,
  );
}
