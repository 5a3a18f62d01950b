import { realClock, type Clock } from "../../alicloud/clock";
import type { StatusFlags } from "../commands/status";
import { forEach } from "../concurrency";
import { printable, table, type Colors } from "../terminal";
import { durationText } from "../wording";
import type { Deadline } from "./deadlines";
import { findJobs, requireJobs } from "./find";
import { healthOf, type Health } from "./health";
import { Loads } from "./loads";
import { exitCodeOf, type Outcome } from "./outcome";
import { sourceFacts } from "./source-facts";

export interface StatusReport {
  needsAttention: boolean;
  jobs: Health[];
}

function cellsOf(job: Health): string[] {
  const { phase, loadedPercent, lagSeconds, lagHigh, statementsPerSecond, expiresAt } = job;
  return [
    job.label,
    loadedPercent === undefined ? phase : `${phase} ${loadedPercent}%`,
    lagSeconds === undefined ? "-" : durationText(lagSeconds) + (lagHigh ? " (high)" : ""),
    statementsPerSecond === undefined ? "-" : `${Math.round(statementsPerSecond)}/s`,
    job.instanceClass ?? "-",
    expiresAt === undefined ? (job.billing ?? "-") : `subscription to ${expiresAt.slice(0, 10)}`,
    job.jobId ?? "-",
  ];
}

const deadlineEvents: Record<Deadline["of"], string> = {
  "source-log": "the source's log no longer has the changes that the job needs",
  pause: "DTS can no longer resume the paused job",
  retries: "DTS stops retrying and the job fails",
  lock: "DTS releases the locked instance",
};

function deadlineText({ of, at, secondsLeft }: Health["deadlines"][number]): string {
  if (at === undefined || secondsLeft === undefined) {
    const remedy = of === "source-log" ? " `dts-guard inspect` records how long the log is kept." : "";
    return `Unknown, until ${deadlineEvents[of]}.${remedy}`;
  }
  if (secondsLeft === 0) return `None. Since about ${at}, ${deadlineEvents[of]}.`;
  return `About ${durationText(secondsLeft - (secondsLeft % 60) || secondsLeft)}, until ${deadlineEvents[of]} (${at}).`;
}

/** A stack trace in a log line would bury the rest. `dts-guard logs` prints all of it. */
const firstLine = (text: string): string => text.split(/\r?\n/, 1).join("");

function detailsOf(job: Health): [heading: string, text: string | undefined][] {
  if (!job.needsAttention && job.deadlines.length === 0) return [];
  const each = (heading: string, texts: string[]): [string, string][] => texts.map((text) => [heading, text]);
  return [
    ...each(
      "Problem:",
      job.problems.map(({ text }) => text),
    ),
    ["DTS says:", job.error],
    ["Unreachable:", job.unreachable && `The ${job.unreachable}.`],
    ["Since:", job.since],
    ["Checkpoint:", job.checkpoint],
    ...each("Time left:", job.deadlines.map(deadlineText)),
    ...each(
      "Log:",
      job.lastErrors.map(({ time, text }) => `${time}  ${firstLine(text)}`),
    ),
    ["Log:", job.logFailure],
    ["Next:", job.next],
    ["Console:", job.consoleUrl],
  ];
}

const HEADING_WIDTH = "Unreachable:".length;

function statusText({ jobs }: StatusReport, { bold, dim, red }: Colors): string[] {
  if (jobs.length === 0) return ["No DTS jobs were found."];
  const [heading = "", ...lines] = table([
    ["JOB", "STATE", "LAG", "RATE", "CLASS", "BILLING", "ID"],
    ...jobs.map(cellsOf),
  ]);
  return [
    bold(heading),
    ...jobs.flatMap((job, index) => [
      (job.needsAttention ? red : String)(lines[index] ?? ""),
      ...detailsOf(job).flatMap(([title, text]) =>
        text ? `  ${dim(title.padEnd(HEADING_WIDTH))} ${printable(text)}` : [],
      ),
    ]),
  ];
}

export async function status(
  names: string[],
  flags: StatusFlags,
  clock: Clock = realClock,
): Promise<Outcome<StatusReport>> {
  const found = await (flags.check ? requireJobs : findJobs)(names, flags, { clock });
  const readings = await found.readings;
  const facts = sourceFacts(flags);
  // That is one more call for each job, which would make the overview of a large stack ten times slower.
  const loads = flags.check || names.length > 0 ? new Loads() : undefined;
  const jobs = await forEach(readings, (reading) => healthOf(reading, flags, facts, loads));
  const report = { needsAttention: jobs.some((job) => job.needsAttention), jobs };
  const exitCode = exitCodeOf(!(flags.check && report.needsAttention), readings);
  return { exitCode, report, text: (colors) => statusText(report, colors) };
}
