import type { Statement } from "../../../model/migration";
import { objectText } from "../../../model/overlap";
import { lacksDatabase } from "../../checks/lookup";
import { about, changesOf, has, placeOf, proposed } from "../../checks/statements";
import type { Server } from "../../estate/server";
import { memoize } from "../../collections";
import type { Gap, Rule } from "../../rule";
import { anyPair } from "../../scope";

const captureRemedy =
  "Run the migrations with `dts-guard capture` and check its file. Or review this by hand, and waive the rule for the file.";
const inspectRemedy = "If the migration is right, the facts are out of date: run `dts-guard inspect` again.";

export const migrationReadable: Rule = {
  id: "migration-readable",
  level: "error",
  scope: anyPair,
  evidence: ["ddl", "schema"],
  summary: "Every migration can be read, and the facts have each replicated table that it changes.",
  consequence: "A statement that was not read may break any limit.",
  fix: captureRemedy,
  *check(job) {
    const { source, destination } = job;
    yield* unread(source);
    yield* unread(destination);
    // Old facts about a table that no job carries do no harm.
    for (const statement of proposed(job)) {
      yield* misfits(source, statement);
      if (!statement.unknownTable) continue;
      const missing = `the table ${objectText(statement)}, which ${placeOf(statement)} changes`;
      yield gapAt(source, statement, missing, inspectRemedy);
    }
    yield* allMisfits(destination);
  },
};

function gapAt(server: Server, statement: Statement, missing: string, remedy: string): Gap {
  const { location, object } = about(statement);
  return { missing, remedy, required: true, server: server.label, location, ...(object?.table && { object }) };
}

const unread = memoize((server: Server): Gap[] => [
  ...server.statements.flatMap((statement) =>
    changesOf(statement, "unreadable")
      .filter(({ misfit }) => !misfit)
      .map(({ reason }) => gapAt(server, statement, `the meaning of ${placeOf(statement)} (${reason})`, captureRemedy)),
  ),
  ...unplaced(server),
  ...unreadApplied(server),
]);

/** These have run, so they do not block. One that names its table leaves a gap in that table's facts instead. */
function unreadApplied(server: Server): Gap[] {
  const onAnyTable = server.migrated?.applied?.filter(({ table }) => table === undefined) ?? [];
  return onAnyTable.flatMap((statement) =>
    changesOf(statement, "unreadable").map(({ reason }) => ({
      ...gapAt(server, statement, `the effect of ${placeOf(statement)} (${reason})`, "Run `dts-guard inspect` again."),
      required: false,
    })),
  );
}

/** A wrong database name would make every statement seem unrelated to the jobs. */
function* unplaced(server: Server): Generator<Gap> {
  const seen = new Set<string | undefined>();
  for (const statement of server.statements) {
    const { database } = statement;
    if (has(statement, "unreadable") || seen.has(database)) continue;
    seen.add(database);
    const isKnown = database !== undefined && (server.database(database) ?? server.before.database(database));
    if (isKnown || has(statement, "database")) continue;
    const missing = `the database ${database === undefined ? "" : `${database} `}that ${placeOf(statement)} runs in`;
    const remedy = "Give its name in production with `--database`, or record it with `dts-guard inspect`.";
    const required = database === undefined || lacksDatabase(server, database);
    yield { ...gapAt(server, statement, missing, remedy), required };
  }
}

function misfits(server: Server, statement: Statement): Gap[] {
  return changesOf(statement, "unreadable")
    .filter(({ misfit }) => misfit)
    .map(({ reason }) => gapAt(server, statement, `facts that fit ${placeOf(statement)} (${reason})`, inspectRemedy));
}

const allMisfits = memoize((server: Server) => server.statements.flatMap((statement) => misfits(server, statement)));
