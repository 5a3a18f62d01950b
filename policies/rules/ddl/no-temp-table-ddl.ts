import { objectText } from "../../../model/overlap";
import type { Rule } from "../../rule";
import { swapsNamedTable } from "./online-ddl";
import { changesOf, eachStatement, type SelectedStatement } from "./statements";

export const noTempTableDdl: Rule = {
  id: "no-temp-table-ddl",
  level: "error",
  scope: ["M→*"],
  evidence: ["ddl"],
  summary: "No selected table is altered by way of a temporary copy.",
  consequence: "The destination may lose data, or the job may fail.",
  fix: "Use a change that MySQL makes with ALGORITHM=INPLACE or INSTANT, or take the table out of the job and add it again afterwards.",
  advisory: {
    summary: "From PolarDB, the vendor only advises against altering a table by way of a temporary copy.",
    scope: ["P→polardb,mysql,px1,adb2,adb3,adbpg,oracle"],
  },
  check: (job) =>
    eachStatement(job, (statement) => {
      const isLeftToDmsRule = statement.tool === "dms" && !statement.whole && job.source.kind === "polardb-mysql";
      if (statement.newTable || swapsNamedTable(statement) || isLeftToDmsRule) return [];
      const cause = causeOf(statement);
      return cause === undefined
        ? []
        : [{ found: `${objectText(statement)} is rebuilt through a temporary table, by ${cause}.` }];
    }),
};

function causeOf(statement: SelectedStatement): string | undefined {
  const [swap] = changesOf(statement, "shadow-swap");
  const tool = statement.tool === "dms" ? "a lock-free change in DMS" : statement.tool;
  return tool ?? (swap ? `swapping in ${swap.shadow}` : changesOf(statement, "table-copy")[0]?.cause);
}
