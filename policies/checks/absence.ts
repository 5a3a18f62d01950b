// Why the facts lack an object that a job names.
import type { Change } from "../../model/migration";
import { objectLists, type DatabaseSelection } from "../../model/objects";
import { objectText } from "../../model/overlap";
import { sameColumn } from "../../model/table-keys";
import type { Server } from "../estate/server";
import { declarationsOf } from "../estate/resolve";
import type { Job } from "../jobs/job";
import { memoize } from "../collections";
import type { Context, ObjectRef, Violation } from "../rule";
import { statementsOn } from "./blame";
import { about } from "./statements";

/** The violation to report if the proposed migrations drop or rename the object. */
export function removal(server: Server, object: ObjectRef): Violation | undefined {
  const { database, table, column } = object;
  const subject = column === undefined ? objectText(object) : `column ${column} of ${objectText(object)}`;
  const statements = statementsOn(server, { database }).filter((each) => each.database === database);
  if (table !== undefined) statements.push(...statementsOn(server, { database, table }));
  for (const statement of statements.toReversed()) {
    const change = statement.changes.find((each) => removes(each, object));
    if (!change) continue;
    const to = change.kind === "rename-table" ? objectText({ database, ...change.to }) : "to" in change && change.to;
    return {
      ...about(statement),
      object,
      found: `The migrations ${to ? `rename ${subject} to ${to}` : `drop ${subject}`}, and the job still lists it.`,
      fix: to
        ? "List it under its new name in the same change."
        : "Remove it from `objects` in the same change, and deploy that before the migration runs.",
    };
  }
  return undefined;
}

function removes(change: Change, { table, column }: ObjectRef): boolean {
  switch (change.kind) {
    case "database":
      return change.action === "drop";
    case "object":
      return change.action === "drop" && change.name === table;
    case "drop-table":
    case "rename-table":
      return column === undefined;
    case "drop-column":
    case "rename-column":
      return column !== undefined && sameColumn(change.name, column);
    default:
      return false;
  }
}

const keyOf = ({ database, table, column }: ObjectRef): string => JSON.stringify([database, table, column]);

function* namesIn(selection: DatabaseSelection): Generator<ObjectRef> {
  const { database } = selection;
  yield { database };
  for (const { name } of objectLists.flatMap((list) => selection[list] ?? [])) yield { database, table: name };
  for (const { name: table, columns = [] } of selection.tables ?? []) {
    for (const { name: column } of columns) yield { database, table, column };
  }
}

/** What the job names before this change. DTS's precheck has found each of them. */
const deployedNames = memoize(({ resource, way }: Job): Set<string> => {
  const declarations = resource.before ? declarationsOf([{ ...resource, props: resource.before }]) : [];
  const deployed = declarations.find((each) => each.way === way && each.hidden.objects === undefined);
  return new Set(deployed?.settings.objects.flatMap((selection) => [...namesIn(selection)].map(keyOf)));
});

/** Whether a migration that this run does not see may have made the object since the facts were recorded. */
export function mayBeNewerThanFacts(job: Job, object: ObjectRef, { unseenMigrations }: Context): boolean {
  const isReadLive = object.table === undefined && job.source.layerOf("allDatabasesListed")?.origin === "cloud";
  if (isReadLive || unseenMigrations === undefined) return false;
  return unseenMigrations === "any" || deployedNames(job).has(keyOf(object));
}
