import { groupBy } from "../lists";
import type { FactsEntry, FactsFile, Unread } from "./file";
import { withEarlierScans } from "./scans";
import type { DatabaseFacts } from "./schema";
import type { ServerFacts } from "./server";

/** The file with new readings. What they do not cover stays, under its old date. */
export function withEntries(file: FactsFile, readings: readonly FactsEntry[]): FactsFile {
  const byId: Map<string, FactsEntry[]> = groupBy(file.servers, ({ id }) => id);
  for (const latest of readings) byId.set(latest.id, withEntry(byId.get(latest.id) ?? [], latest));
  return { ...file, servers: [...byId.values()].flat() };
}

/** `entries` are those of one server. */
function withEntry(entries: FactsEntry[], latest: FactsEntry): FactsEntry[] {
  const wasRead = ({ from }: FactsEntry): boolean => from !== undefined;
  const kept = entries.flatMap((older) => (wasRead(older) ? remainder(older, latest) : older));
  return [...kept, withEarlierScans(latest, entries.filter(wasRead))];
}

function remainder({ unread = [], ...older }: FactsEntry, latest: FactsEntry): FactsEntry[] {
  const facts = notCovered(older, latest);
  const keptDatabases = new Set(facts.databases?.map(({ name }) => name));
  const wasTriedAgain = ({ database }: Unread): boolean => database === undefined || !keptDatabases.has(database);
  const causes = older.from === latest.from ? unread.filter((each) => !wasTriedAgain(each)) : unread;
  if (Object.keys(facts).length === 0 && causes.length === 0) return [];
  return [{ ...older, facts, ...(causes.length > 0 && { unread: causes }) }];
}

function notCovered(older: FactsEntry, latest: FactsEntry): ServerFacts {
  const sameSource = older.from === latest.from;
  const { databases, accounts, ...settings } = older.facts;
  const reread = new Map(latest.facts.databases?.map((database) => [database.name, database]));
  const unread = groupBy(latest.unread ?? [], ({ database }) => database);
  const otherDatabases = databases?.flatMap((database): DatabaseFacts[] => {
    const again = reread.get(database.name);
    if (!again) return latest.facts.allDatabasesListed && (sameSource || latest.from === "server") ? [] : [database];
    const isCovered = database.tables ? again.tables !== undefined : sameSource;
    return isCovered ? hiddenLists(database, unread.get(database.name)) : [database];
  });
  const otherAccounts = accounts?.filter(
    ({ user }) => !(sameSource && latest.facts.accounts?.some((account) => account.user === user)),
  );
  return {
    ...Object.fromEntries(Object.entries(settings).filter(([fact]) => !(sameSource && fact in latest.facts))),
    ...(otherDatabases?.length && { databases: otherDatabases }),
    ...(otherAccounts?.length && { accounts: otherAccounts }),
  };
}

/** An account that may not list triggers, for example, must not erase the triggers that another account saw. */
function hiddenLists(database: DatabaseFacts, unread: Unread[] = []): DatabaseFacts[] {
  const hidden = unread.map(({ fact }) => fact);
  const lists = Object.entries(database).filter(([fact]) => hidden.includes(fact));
  return lists.length > 0 ? [{ name: database.name, ...Object.fromEntries(lists) }] : [];
}
