import { UserError } from "../../model/errors";
import type { Migrations, Replication, SourceFile, Statement } from "../../model/migration";
import { suggestion } from "../../model/problems";
import { parseMigrations, readMigrations, type Migrate } from "../../mysql/migrations";
import { groupBy, listText } from "../../policies/collections";
import type { Server } from "../../policies/estate/server";
import type { Proposed } from "../../policies/estate/sources";
import type { Job } from "../../policies/jobs/job";
import type { MigrationFlags } from "../commands/check";
import { readText } from "../files";

const MAX_MIGRATION_MEGABYTES = 256;

/** A server that the migrations may run on. */
interface Candidate {
  server: Server;
  /** What jobs call it. */
  labels: string[];
  /** The databases that jobs read from it. Undefined if the plan hides some. */
  databases: string[] | undefined;
}

function candidatesIn(jobs: readonly Job[]): Candidate[] {
  const ends = jobs.flatMap((job) => [
    { server: job.source, readers: [job] },
    { server: job.destination, readers: [] },
  ]);
  return [...groupBy(ends, ({ server }) => server.key).values()].map((group) => {
    const readers = group.flatMap((end) => end.readers);
    const known = readers.every((job) => job.knows("objects"));
    const databases = known ? readers.flatMap(({ objects }) => objects.map(({ database }) => database)) : undefined;
    const labels = group.map(({ server }) => server.label);
    return { server: group[0].server, labels, databases: databases && [...new Set(databases)] };
  });
}

function withId(candidates: Candidate[], id: string): Candidate {
  const found = candidates.find(({ server, labels }) => labels.includes(id) || server.key === id);
  if (found) return found;
  const ids = candidates.map(({ server }) => server.label);
  throw new UserError(`No job has a database "${id}".${suggestion(id, ids) || ` They have ${listText(ids, 10)}.`}`);
}

/** Whether jobs may read, from a server, a database that the statements run in. */
function isReadBy({ databases }: Candidate, statements: readonly Statement[]): boolean {
  const named = new Set(statements.map(({ database }) => database?.toLowerCase()));
  return databases?.some((name) => named.has(undefined) || named.has(name.toLowerCase())) ?? true;
}

/** The only source that the statements can run on. */
function inferred(candidates: Candidate[], statements: readonly Statement[]): Candidate[] {
  const sources = candidates.filter(({ databases }) => databases?.length !== 0);
  const possible = sources.filter((source) => isReadBy(source, statements));
  if (possible.length === 1) return possible;
  // Some rules guard what no job selects, such as the `dts` database of a two-way link.
  if (possible.length === 0) return sources;
  const ids = listText(
    possible.map(({ server }) => server.label),
    10,
  );
  throw new UserError(`The migrations could run on ${ids}. Say where with --id.`);
}

interface Files {
  /** They only bring the facts up to date. */
  applied: Migrate;
  proposed: Migrate;
}

function applyTo({ server, databases }: Candidate, files: Files, given: string | undefined): Proposed {
  const runOn = (target: Server, replication?: Replication): Migrations => {
    const options = {
      database: given ?? (databases?.length === 1 ? databases[0] : undefined),
      lowerCaseTableNames: target.fact("lowerCaseTableNames"),
      serverCharset: target.fact("serverCharset"),
      version: target.fact("version"),
      replication,
    };
    const applied = files.applied(target.databases(), options);
    return { ...files.proposed(applied.databases, options), applied: applied.statements };
  };
  const migrations = runOn(server);
  const unplaced = migrations.statements.find(
    ({ database, changes }) => database === undefined && changes.some(({ kind }) => kind !== "unreadable"),
  );
  if (!unplaced) return { ...migrations, replayOn: runOn };
  const choices = databases?.length ? `, and jobs read ${listText(databases, 10)} from ${server.label}` : "";
  throw new UserError(`${unplaced.file}:${unplaced.line} names no database${choices}. Say which with --database.`);
}

/** Works out where the migrations run, and applies them to the facts there. It asks rather than guesses. */
export function migrator(flags: MigrationFlags): (jobs: readonly Job[]) => Map<string, Proposed> {
  const { ddl = [], applied = [], id, database } = flags;
  const read = (paths: string[]): SourceFile[] =>
    [...new Set(paths)].map((path) => ({ path, text: readText(path, MAX_MIGRATION_MEGABYTES) }));
  const proposedPaths = new Set(ddl);
  const [earlier, proposed] = [read(applied.filter((path) => !proposedPaths.has(path))), read(ddl)];
  const files = { applied: parseMigrations(earlier), proposed: parseMigrations(proposed) };
  return (jobs) => {
    const candidates = candidatesIn(jobs);
    const chosen =
      id?.map((each) => withId(candidates, each)) ??
      inferred(candidates, readMigrations([...earlier, ...proposed], [], { database }).statements);
    return new Map(chosen.map((candidate) => [candidate.server.key, applyTo(candidate, files, database)]));
  };
}
