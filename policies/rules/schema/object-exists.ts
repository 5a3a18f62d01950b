import { objectLists, type DatabaseSelection, type TableSelection } from "../../../model/objects";
import { objectText, overlapIndex, type ObjectName } from "../../../model/overlap";
import { suggestion } from "../../../model/problems";
import { mayBeNewerThanFacts, removal } from "../../checks/absence";
import { blame } from "../../checks/blame";
import { evidenceOf } from "../../checks/each-table";
import { definitionGaps, detailGap, isBare, lacksDatabase } from "../../checks/lookup";
import { columnIn } from "../../checks/selection";
import { groupBy, memoize } from "../../collections";
import type { Server } from "../../estate/server";
import type { Job } from "../../jobs/job";
import type { Context, Gap, ObjectRef, Result, Rule, Violation } from "../../rule";
import { anyPair } from "../../scope";

export const objectExists: Rule = {
  id: "object-exists",
  level: "error",
  scope: anyPair,
  evidence: ["schema", "job"],
  summary: "Every database, table, column, view and routine that a job names exists at its source.",
  consequence: "The job fails its precheck, or copies less than you intended.",
  fix: "Correct the name in `objects`. If the object is new, run `dts-guard inspect` again, or pass its migration with `--ddl`.",
  *check(job, context) {
    if (job.way === "reverse" && isBare(job.source)) return;
    for (const selection of job.objects) {
      for (const outcome of absentObjects(job.source, selection)) {
        const writers = "found" in outcome && outcome.object ? writersOf(job, context, outcome.object) : [];
        // What the other direction writes to is that direction's concern.
        if (job.way === "reverse" && writers.some((writer) => writer === job.opposite)) continue;
        const maker = writers.find(
          (writer) => writer.way === "forward" && writer !== job.opposite && writer.phases.schema,
        );
        if (!maker || outcome.object?.column !== undefined) yield explained(job, outcome, context);
        else {
          const remedy = `The schema phase of ${maker.resource.name} creates them; run \`dts-guard inspect\` afterwards.`;
          yield { missing: `the tables of ${job.source.label}`, remedy, deferred: true };
        }
      }
    }
  },
};

/** An object may be absent because the migrations remove it, or because it is newer than the facts. */
function explained(job: Job, outcome: Violation | Gap, context: Context): Violation | Gap {
  const { object } = outcome;
  if ("missing" in outcome || !object) return outcome;
  const removed = removal(job.source, object);
  if (removed || !mayBeNewerThanFacts(job, object, context)) return removed ?? outcome;
  return {
    missing: `${[objectText(object), object.column].filter(Boolean).join(".")} in the facts of ${job.source.label}`,
    remedy:
      "If it is newer than the facts, run `dts-guard inspect` again. If the name is wrong, DTS's precheck will fail." +
      similarName(job.source, object),
    object,
  };
}

function similarName(source: Server, { database, table, column }: ObjectRef): string {
  if (table === undefined) return "";
  const known = column === undefined ? source.database(database)?.tables : source.table(database, table)?.columns;
  return suggestion(column ?? table, known?.map(({ name }) => name) ?? []);
}

const writesByServer = memoize((jobs: readonly Job[]) => {
  const readable = jobs.filter((job) => job.knows("objects") && job.knows("phases"));
  return new Map(
    [...groupBy(readable, ({ destination }) => destination.key)].map(([key, writers]) => {
      const writes = writers.flatMap((job) => job.routes.map(({ to }) => ({ job, to })));
      return [key, overlapIndex(writes, ({ to }) => to, { ignoreCase: true })];
    }),
  );
});

/** The jobs that write an object of this job's source. */
function writersOf({ source }: Job, { jobs }: Context, object: ObjectName): Job[] {
  return (writesByServer(jobs).get(source.key)?.(object) ?? []).map(({ job }) => job);
}

function* absentObjects(source: Server, selection: DatabaseSelection): Result {
  const { database } = selection;
  if (lacksDatabase(source, database) && !isBare(source)) {
    const evidence = source.evidence("allDatabasesListed");
    yield { found: `${source.label} has no database ${database}.`, evidence, object: { database } };
    return;
  }
  const facts = source.database(database);
  if (!facts) {
    yield source.missing("tables");
    return;
  }
  if (facts.name !== database && !source.names.ignoresCase) yield source.missing("lowerCaseTableNames");
  for (const list of objectLists) {
    if (!selection[list]) continue;
    if (!facts[list]) yield list === "tables" ? source.missing(list) : detailGap(source, list, { database });
    else if (list === "tables")
      for (const table of selection.tables ?? []) yield* absentFromTable(source, database, table);
    else {
      const present = new Set(facts[list].map((name) => name.toLowerCase()));
      for (const { name } of selection[list].filter((each) => !present.has(each.name.toLowerCase()))) {
        const found = `${source.label} has no ${list.slice(0, -1)} ${database}.${name}.`;
        yield { found, evidence: source.databaseEvidence(facts.name, list), object: { database, table: name } };
      }
    }
  }
}

function* absentFromTable(source: Server, database: string, { name, columns = [] }: TableSelection): Result {
  const object = { database, table: name };
  const facts = source.table(object.database, object.table);
  if (!facts) {
    const isView = source.database(database)?.views?.includes(name);
    yield {
      found: `${source.label} has no table ${objectText(object)}${isView ? ", only a view of that name" : ""}.`,
      ...{ evidence: evidenceOf(source, database), object, location: blame(source, object) },
    };
    return;
  }
  if (facts.name !== name && !source.names.ignoresCase) yield source.missing("lowerCaseTableNames");
  if (columns.length > 0) yield* definitionGaps(source, object, facts, ["columns"]);
  for (const { name: column } of facts.columns ? columns.filter((each) => !columnIn(facts, each.name)) : []) {
    const stood = columnIn(source.before.table(object.database, object.table), column);
    yield {
      found: `${objectText(object)} on ${source.label} has no column ${column}.`,
      ...{ evidence: evidenceOf(source, database), object: { ...object, column } },
      location: stood && blame(source, object, column),
    };
  }
}
