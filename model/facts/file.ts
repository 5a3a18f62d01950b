import * as z from "zod";
import { messageOf, UserError } from "../errors";
import { mergeDatabases } from "./merge";
import { Names } from "./names";
import type { DatabaseFacts } from "./schema";
import { serverFacts, type ServerFacts } from "./server";

const version = 1;

/** Rises when `dts-guard inspect` begins to record a mark whose absence means "no". 2 marks AUTO_INCREMENT columns. */
export const readerRevision = 2;

const staleAfterDays = 30;

/** A file of 10,000 tables takes about 15 MB. */
export const maxFactsFileBytes = 128 * 2 ** 20;

/** A fact that `dts-guard inspect` tried to read and could not. */
const unread = z.strictObject({
  /** The key of a server's or a database's fact, such as `logEnabled` or `triggers`. Absent if the whole reading failed. */
  fact: z.string().optional(),
  /** The database that it belongs to, if it is a database's fact. */
  database: z.string().optional(),
  /** Why, and what would settle it, in whole sentences. */
  cause: z.string(),
  /** The server cannot tell it, so another reading would not help. */
  mustBeDeclared: z.literal(true).optional(),
});

const time = z.union(
  [z.iso.datetime({ offset: true }), z.iso.date()],
  "must be a date such as 2027-01-31, or an ISO time",
);

/** One reading of one server. An id has several entries when its facts were read at several times or places. */
const entry = z.strictObject({
  id: z.string().min(1),
  /** Absent on an entry written by hand, which `dts-guard inspect` never changes. */
  from: z.enum(["cloud", "server", "dump"]).optional(),
  readAt: time.optional(),
  /** The revision of `dts-guard inspect` that made the reading. Without it, AUTO_INCREMENT columns are not marked. */
  reader: z.int().positive().optional(),
  /** When `--scan-data` gave the oldest of the answers that the entry holds. */
  scannedAt: time.optional(),
  facts: serverFacts,
  unread: z.array(unread).optional(),
});

/** `dts-facts.json`. */
export const factsFile = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(version),
  servers: z.array(entry),
});

export type FactsEntry = z.infer<typeof entry>;
export type Unread = z.infer<typeof unread>;
export type FactsFile = z.infer<typeof factsFile>;

export const emptyFactsFile: FactsFile = { version, servers: [] };

export function parseFactsFile(text: string, path: string): FactsFile {
  const json = parseJson(text, path);
  const later = z.object({ version: z.number().gt(version) }).safeParse(json);
  if (later.success) {
    throw new UserError(
      `${path} has format version ${later.data.version}, and this release reads version ${version}. Upgrade pulumi-alicloud-dts.`,
    );
  }
  // Compiling the schema takes as long as reading a megabyte without it.
  if (text.length > 2 ** 20 && z.validate(z.compile(factsFile), json)) return json;
  const { data, error } = factsFile.safeParse(json);
  if (data) return data;
  const problems = error.issues.slice(0, 10).map((issue) => `  ${placeOf(json, issue.path)}: ${issue.message}`);
  throw new UserError(`${path} is not a valid facts file:\n${problems.join("\n")}`);
}

function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.trim() === "") throw new UserError(`${path} is empty. Delete it, and run dts-guard inspect.`);
    const conflict = text.search(/^<{7} /m);
    const position = conflict >= 0 ? conflict : Number(/at position (\d+)/.exec(messageOf(error))?.[1]);
    const line = Number.isNaN(position) ? "" : `:${text.slice(0, position).split("\n").length}`;
    const cause = conflict >= 0 ? "it holds an unresolved merge conflict" : messageOf(error);
    throw new UserError(`${path}${line} is not JSON: ${cause}`);
  }
}

/**
 * A path with names for positions, `servers["pc-1"].facts.databases["shop"]`, because an index such as 4012 would not
 * help the reader.
 */
function placeOf(json: unknown, path: PropertyKey[]): string {
  let value = json;
  const steps = path.map((key) => {
    value = (value as Record<PropertyKey, unknown> | undefined)?.[key];
    if (typeof key !== "number") return `.${String(key)}`;
    const { id, name } = (value ?? {}) as { id?: unknown; name?: unknown };
    return `[${JSON.stringify(name ?? id ?? key)}]`;
  });
  return steps.join("").slice(1) || "top level";
}

/** Only hand-written entries have no date. They never become stale. */
export function isStale({ readAt }: Pick<FactsEntry, "readAt">, now: Date): boolean {
  return readAt !== undefined && now.getTime() - Date.parse(readAt) > staleAfterDays * 86_400_000;
}

/** The entries of an id in the order in which they are believed: the latest reading first, hand-written ones last. */
export function entriesOf(file: FactsFile, id: string): FactsEntry[] {
  const rank = ({ from, readAt }: FactsEntry): number => (from && readAt ? Date.parse(readAt) : 0);
  return file.servers.filter((server) => server.id === id).sort((a, b) => rank(b) - rank(a));
}

/** Why `dts-guard inspect` could not read a fact, according to the entries of one server. */
export function whyUnread(entries: readonly FactsEntry[], fact: string, database?: string): Unread | undefined {
  const concerns = (item: Unread): boolean =>
    (item.fact ?? fact) === fact && (item.database === undefined || (database ?? item.database) === item.database);
  return entries.flatMap((each) => each.unread ?? []).find(concerns);
}

export interface FiledFacts {
  facts: ServerFacts;
  /** The entry that a fact came from. With `database`, the one that gave that database's tables. */
  entryOf(fact: keyof ServerFacts, database?: string): FactsEntry | undefined;
}

/** All that the file knows of an id, or nothing if it has no such id. For each fact, the first entry that knows it wins. */
export function factsOf(file: FactsFile, id: string): FiledFacts | undefined {
  const entries = entriesOf(file, id);
  if (entries.length === 0) return undefined;
  const layers = entries.map(({ facts }) => facts);
  const facts = layers.reduce<ServerFacts>((above, below) => ({ ...below, ...above }), {});
  const accounts = layers.toReversed().flatMap((layer) => layer.accounts ?? []);
  if (facts.accounts) facts.accounts = [...new Map(accounts.map((account) => [account.user, account])).values()];
  if (facts.databases) facts.databases = mergeDatabases(layers, new Names(facts.lowerCaseTableNames));
  return {
    facts,
    entryOf(fact, database) {
      if (database === undefined) return entries.find((candidate) => candidate.facts[fact] !== undefined);
      const databaseIn = (candidate: FactsEntry): DatabaseFacts | undefined =>
        candidate.facts.databases?.find(({ name }) => name === database);
      return entries.find((candidate) => databaseIn(candidate)?.tables) ?? entries.find(databaseIn);
    },
  };
}
