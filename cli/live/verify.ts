import { realClock, type Clock } from "../../alicloud/clock";
import { readDifferingRows, type DifferingColumn } from "../../alicloud/verification";
import { objectText } from "../../model/overlap";
import { groupBy } from "../../policies/collections";
import type { VerifyFlags } from "../commands/verify";
import { forEach } from "../concurrency";
import { printable, table, type Colors } from "../terminal";
import { count } from "../wording";
import { checkedTables, checkProblems, readChecks, type Checks } from "./checks";
import { requireJobs } from "./find";
import { exitCodeOf, jobNameOf, type JobName, type Outcome } from "./outcome";
import { highLagOf, programProblems, runningProblem, type Problem } from "./problems";
import type { Reading } from "./reading";
import { sourceFacts, type SourceFacts } from "./source-facts";
import { forwardsOf, results, tableResults, tableText, type TableResult } from "./tables";

interface VerifiedJob extends JobName {
  label: string;
  problems: Problem[];
  /** What an equal table does not prove. */
  notes: string[];
  tables: (TableResult & { rows?: DifferingColumn[][] })[];
}

export interface VerifyReport {
  verified: boolean;
  jobs: VerifiedJob[];
}

/** The first differing rows of each table, by its name. */
async function readRows(reading: Reading, checks: Checks, limit: number): Promise<Map<string, DifferingColumn[][]>> {
  const { target, job } = reading;
  if (!job) return new Map();
  const differing = checkedTables(checks).filter(({ differingRows }) => differingRows > 0);
  const entries = await forEach([...groupBy(differing, objectText)], async ([name, reports]) => {
    const rows = await forEach(reports, (report) => readDifferingRows(target.dts, job.id, report, limit));
    return [name, rows.flat().slice(0, limit)] as const;
  });
  return new Map(entries);
}

/** What was equal when DTS compared it may not be equal now. */
function outdated(table: TableResult): TableResult {
  if (table.result !== "equal") return table;
  return { ...table, result: "not-verified", detail: "it was equal when compared, but the job is not up to date" };
}

async function verifyJob(
  reading: Reading,
  forward: Reading | undefined,
  facts: SourceFacts,
  { rows: limit }: VerifyFlags,
): Promise<VerifiedJob> {
  const checks = await readChecks(reading);
  const behind = runningProblem(reading, highLagOf(reading));
  const judged = await tableResults(reading, forward, checks, facts);
  const rows = limit === undefined ? undefined : await readRows(reading, checks, limit);
  const tables = (behind ? judged.map(outdated) : judged).map((each) => ({
    ...each,
    rows: rows?.get(objectText(each)),
  }));
  const problems = [
    ...(behind ? [behind] : []),
    ...programProblems(reading, { dataOnly: true }),
    ...checkProblems(checks),
  ];
  if (!forward && tables.length === 0 && problems.length === 0) {
    problems.push({ code: "verification", text: "The job selects no table that DTS could compare." });
  }
  const onlyOnce = !checks.incremental && tables.some(({ result }) => result === "equal");
  const notes = onlyOnce
    ? ["The job has no incremental check, so changes since the full check were not compared."]
    : [];
  return { ...jobNameOf(reading), label: reading.label, problems, notes, tables };
}

function rowText(columns: DifferingColumn[]): string {
  const texts = columns.map(({ column, primaryKey, source, destination }) => {
    const [from, to] = [JSON.stringify(source), JSON.stringify(destination)];
    return primaryKey && from === to
      ? `${column} = ${from}`
      : `${column}: ${from} at the source, ${to} at the destination`;
  });
  return `  ${printable(texts.join("; "))}`;
}

function verifyText({ verified, jobs }: VerifyReport, { rows }: VerifyFlags, { bold, green, red }: Colors): string[] {
  const tables = jobs.flatMap(({ label, tables }) => tables.map((each) => ({ label, ...each })));
  const words = (result: string): string => result.replace("-", " ");
  const [heading = "", ...lines] = table([
    ["JOB", "TABLE", "RESULT", "DETAIL"],
    ...tables.map((each) => [each.label, tableText(each), words(each.result), each.detail]),
  ]);
  const byResult = groupBy(tables, ({ result }) => result);
  const totals = results.flatMap((result) => {
    const amount = byResult.get(result)?.length;
    return amount ? `${amount} ${words(result)}` : [];
  });
  const remarks = jobs.flatMap(({ label, problems, notes }) =>
    [...problems.map(({ text }) => text), ...notes].map((text) => printable(`${label}: ${text}`)),
  );
  if (byResult.has("different") && rows === undefined) {
    remarks.push("Add --rows to print the rows that differ. They hold real values.");
  }
  return [
    bold(heading),
    ...tables.flatMap((each, index) => [lines[index] ?? "", ...(each.rows ?? []).map(rowText)]),
    "",
    ...remarks,
    verified
      ? `${bold(green("Verified:"))} ${count(tables.length, "table is", "tables are")} equal.`
      : `${bold(red("Not verified:"))} ${totals.join(", ") || "no table was compared"}.`,
  ];
}

export async function verify(
  names: string[],
  flags: VerifyFlags,
  clock: Clock = realClock,
): Promise<Outcome<VerifyReport>> {
  const found = await requireJobs(names, flags, { clock });
  const readings = await found.readings;
  const [facts, forwardOf] = [sourceFacts(flags), forwardsOf(readings)];
  const jobs = await forEach(readings, (reading) => verifyJob(reading, forwardOf(reading), facts, flags));
  const verified = jobs.every(
    ({ problems, tables }) => problems.length === 0 && tables.every(({ result }) => result === "equal"),
  );
  const report = { verified, jobs };
  return { exitCode: exitCodeOf(verified, readings), report, text: (colors) => verifyText(report, flags, colors) };
}
