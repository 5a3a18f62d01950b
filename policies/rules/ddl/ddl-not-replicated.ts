import { kindOf } from "../../../model/endpoints";
import type { Change } from "../../../model/migration";
import { objectText } from "../../../model/overlap";
import { fateOf, ownChanges } from "../../checks/carried-ddl";
import { changeText } from "../../checks/change-text";
import { eachStatement, placeOf, takesColumnOf, type Verdicts } from "../../checks/statements";
import { listText, memoize } from "../../collections";
import type { Server } from "../../estate/server";
import { pages } from "../../pages";
import { notApplicable, type Rule } from "../../rule";
import { anyPair } from "../../scope";

/** The rows that a trigger or an event writes are replicated, so the destination must not have a copy of it. */
const writesRows = (change: Change): boolean =>
  change.kind === "object" && ["trigger", "event"].includes(change.object);

const placesOn = memoize(({ statements }: Server) => new Set(statements.map(placeOf)));

export const ddlNotReplicated: Rule = {
  id: "ddl-not-replicated",
  level: "warning",
  scope: anyPair,
  evidence: ["ddl", "job"],
  summary:
    "Each change to a replicated object is of a kind that the pair supports and that the job does not filter out.",
  consequence: "The destination keeps its old structure, so rows may lose values or stop the job.",
  fix: "Make the same change at the destination yourself, if it needs it.",
  url: pages.mysqlToMysql,
  check(job) {
    // `two-way-forward-ddl-only` reports DDL on that side.
    if (job.way === "reverse") return notApplicable;
    const causes = {
      unsupported: `DTS does not replicate that from ${kindOf(job.source).title} to ${kindOf(job.destination).title}`,
      filtered: "the job's settings filter that out",
    };
    const runAtDestination = placesOn(job.destination);
    return eachStatement(job, (statement): Verdicts => {
      if (runAtDestination.has(placeOf(statement))) return [];
      const changes = ownChanges(statement).filter((change) => takesColumnOf(statement, change) && !writesRows(change));
      return Object.entries(causes).flatMap(([fate, cause]) => {
        const left = changes.filter((change) => fateOf(job, statement, change) === fate).map(changeText);
        return left.length > 0
          ? { found: `${objectText(statement)} is changed (${listText(left)}), and ${cause}.` }
          : [];
      });
    });
  },
};
