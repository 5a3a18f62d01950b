import { kindNames, kindOf, type KindName } from "../model/endpoints";
import { cached } from "./collections";

/** The sources that DTS documents limits for. */
const sources = {
  P: ["polardb-mysql"],
  M: ["rds-mysql", "mysql"],
  "M-rds": ["rds-mysql"],
  "M-self": ["mysql"],
  X: ["polardbx-1"],
  D: ["db2"],
} satisfies Record<string, KindName[]>;

const destinations = {
  polardb: ["polardb-mysql"],
  mysql: ["rds-mysql", "mysql"],
  rds: ["rds-mysql"],
  px1: ["polardbx-1"],
  px2: ["polardbx-2"],
  adb2: ["adb-mysql-2"],
  adb3: ["adb-mysql-3"],
  adbpg: ["adb-postgresql"],
  datahub: ["datahub"],
  es: ["elasticsearch"],
  kafka: ["kafka"],
  maxcompute: ["maxcompute"],
  oracle: ["oracle"],
} satisfies Record<string, KindName[]>;

/** For these two sources `*` is the destinations that have a section on the source's page; for the others it is any. */
const documented: Partial<Record<string, string>> = {
  P: "polardb,mysql,px1,adb2,adb3,adbpg,datahub,es,kafka,maxcompute,oracle",
  D: "polardb,mysql,px2,adbpg,kafka",
};

/**
 * Sources, an arrow and destinations, each a comma-separated list of the names above or `*`: `"P,M→mysql,polardb"`.
 * `→` covers one-way jobs and each direction of a two-way link; `⇄` covers only the latter.
 */
type ScopeTerm = `${string}${"→" | "⇄"}${string}`;
export type Scope = readonly ScopeTerm[];

export interface Pair {
  source: KindName;
  destination: KindName;
  twoWay: boolean;
}

interface Term {
  from: readonly KindName[];
  to: readonly KindName[];
  twoWayOnly: boolean;
}

function kindsNamed(name: string, table: Partial<Record<string, KindName[]>>): readonly KindName[] {
  const kinds = name === "*" ? kindNames : table[name.trim()];
  if (!kinds) throw new Error(`"${name}" is not a name of the scope notation`);
  return kinds;
}

const parsed = new Map<ScopeTerm, Term[]>();

function parse(term: ScopeTerm): Term[] {
  return cached(parsed, term, () => {
    const twoWayOnly = term.includes("⇄");
    const [from = "", to = ""] = term.split(twoWayOnly ? "⇄" : "→");
    return from.split(",").map((source) => ({
      from: kindsNamed(source, sources),
      to: (to === "*" ? (documented[source] ?? to) : to).split(",").flatMap((name) => kindsNamed(name, destinations)),
      twoWayOnly,
    }));
  });
}

export function inScope(scope: Scope, { source, destination, twoWay }: Pair): boolean {
  return scope.some((term) =>
    parse(term).some(
      ({ from, to, twoWayOnly }) => (twoWay || !twoWayOnly) && from.includes(source) && to.includes(destination),
    ),
  );
}

/** Every pair that DTS is known to offer. */
export const matrix: Scope = [
  "P,M→polardb,mysql,px1,px2,adb2,adb3,adbpg,datahub,es,kafka,maxcompute,oracle",
  "X→polardb,mysql,px1,adb2,adb3,adbpg,datahub,es,kafka",
  "D→polardb,mysql,px2,adb3,adbpg,kafka",
];

/** The first source that a scope names, or nothing if it is for any. */
export function leadingSource([term]: Scope): KindName | undefined {
  const from = term && parse(term)[0]?.from;
  return from === kindNames ? undefined : from?.[0];
}

/** The scope in words, one phrase for each group of sources that share their destinations. */
export function scopeText(scope: Scope): string[] {
  const titles = (kinds: readonly KindName[], any: string): string =>
    kinds.length === kindNames.length ? any : kinds.map((kind) => kindOf({ kind }).title).join(", ");
  const sourcesOf = new Map<string, KindName[]>();
  for (const { from, to, twoWayOnly } of scope.flatMap(parse)) {
    const target = `${twoWayOnly ? "⇄" : "→"} ${titles(to, "any destination")}`;
    sourcesOf.set(target, [...new Set([...(sourcesOf.get(target) ?? []), ...from])]);
  }
  return [...sourcesOf].map(([target, from]) => `${titles(from, "any source")} ${target}`);
}
