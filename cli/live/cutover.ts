import { realClock, type Clock } from "../../alicloud/clock";
import { UserError } from "../../model/errors";
import type { CutoverFlags } from "../commands/cutover";
import { note, printable, type Colors } from "../terminal";
import { count, durationText, timeText } from "../wording";
import { requireJobs } from "./find";
import { Loads } from "./loads";
import { exitCodeOf, jobNameOf, type JobName, type Outcome } from "./outcome";
import type { Proof } from "./proof";
import { emergencySwitch, isReady, plannedSwitch, type Judged } from "./readiness";
import type { Target } from "./reading";
import { sourceFacts } from "./source-facts";

interface JudgedJob extends JobName, Proof {
  label: string;
  lagSeconds: number | undefined;
  /** In an emergency: the changes that the destination may lack. */
  loss: { seconds: number; from: string; to: string } | undefined;
}

export interface CutoverReport {
  ready: boolean;
  summary: string;
  jobs: JudgedJob[];
  /** What no job can prove. */
  notProven: string[];
  next: string | undefined;
}

type Conclusion = Pick<CutoverReport, "summary" | "notProven" | "next">;

function plannedConclusion(judged: Judged[], { maxLag, readings, interval, repaired }: CutoverFlags): Conclusion {
  if (isReady(judged)) {
    const lag = maxLag === 0 ? "no lag" : `at most ${durationText(maxLag)} of lag`;
    return {
      summary: `${lag} in ${count(readings, "reading")}, ${durationText(interval)} apart, and no known difference${repaired ? " but what you repaired" : ""}.`,
      notProven: [
        ...(judged.some(({ reading }) => reading.target.stored?.isPreview === false)
          ? ["The program was read as it was last deployed. An edit since then was not seen."]
          : []),
        "This command cannot see whether writes to the source have stopped. A later write may be left behind.",
      ],
      next: undefined,
    };
  }
  const onlyLag = judged.every(({ problems }) => problems.every(({ code }) => code === "lag"));
  return {
    summary: "a switch now could leave rows behind.",
    notProven: [],
    next: onlyLag
      ? "Add --wait. If the source is idle, DTS shows false lag: write to a synchronized heartbeat table each second."
      : 'Run `dts-guard status`, and follow "A planned switch" in docs/operating.md.',
  };
}

function emergencyConclusion(judged: Judged[], rpo: number): Conclusion {
  const notProven = ["The loss is DTS's own figure. It may miss changes that DTS never read."];
  if (isReady(judged)) {
    const next =
      'Keep applications away from the failed site, switch, and note the window. See "A lost region" in docs/operating.md.';
    return { summary: `the loss is within the RPO of ${durationText(rpo)}.`, notProven, next };
  }
  return {
    summary: `the loss is not shown to be within the RPO of ${durationText(rpo)}.`,
    notProven,
    next: 'The owner of the data must choose: switch and accept the loss, or wait for the failed site. See "A lost region" in docs/operating.md.',
  };
}

function jobOf({ reading, problems, notProven, lostSeconds }: Judged, failedAt = 0): JudgedJob {
  const loss =
    lostSeconds === undefined
      ? undefined
      : { seconds: Math.ceil(lostSeconds), from: timeText(failedAt - lostSeconds * 1000), to: timeText(failedAt) };
  return {
    ...jobNameOf(reading),
    label: reading.label,
    lagSeconds: reading.job?.lagSeconds,
    loss,
    problems,
    notProven,
  };
}

function findingsOf({ problems, loss, lagSeconds }: JudgedJob): string[] {
  const texts = problems.map(({ text }) => text);
  if (!loss) return texts.length > 0 || lagSeconds === undefined ? texts : [`The lag is ${durationText(lagSeconds)}.`];
  if (loss.seconds === 0) return [...texts, `DTS reports every change up to ${loss.to} as applied.`];
  return [...texts, `Up to ${durationText(loss.seconds)} of changes would be lost, from ${loss.from} to ${loss.to}.`];
}

function cutoverText({ ready, summary, jobs, notProven, next }: CutoverReport, { bold, green, red }: Colors): string[] {
  const each = (textsOf: (job: JudgedJob) => string[]): string[] =>
    jobs.flatMap((job) => textsOf(job).map((text) => `${job.label}: ${text}`));
  const indented = (lines: string[]): string[] => lines.map((line) => `  ${printable(line)}`);
  const doubts = [...each((job) => job.notProven), ...notProven];
  return [
    `${bold(ready ? green("Ready:") : red("Not ready:"))} ${summary}`,
    ...indented(each(findingsOf)),
    ...(doubts.length > 0 ? [bold("Not proven:"), ...indented(doubts)] : []),
    ...(next ? [`${bold("Next:")} ${next}`] : []),
  ];
}

function emergencyOf({ rpo, failedAt, reverse }: CutoverFlags): { rpo: number; failedAt: number } | undefined {
  if (rpo !== undefined && failedAt !== undefined) return { rpo, failedAt };
  if ((rpo ?? failedAt ?? reverse) === undefined) return undefined;
  throw new UserError("An emergency switch needs both --rpo and --failed-at.");
}

export async function cutover(
  names: string[],
  flags: CutoverFlags,
  clock: Clock = realClock,
): Promise<Outcome<CutoverReport>> {
  const emergency = emergencyOf(flags);
  const loads = new Loads();
  const onTargets = flags.reverse ? undefined : (some: Target[]) => loads.readAhead(some);
  const { targets, readings } = await requireJobs(names, flags, { clock, onTargets });
  const watch = { targets, readings: await readings, loads, clock, facts: sourceFacts(flags), progress: note };
  const judged = await (emergency ? emergencySwitch(watch, { ...flags, ...emergency }) : plannedSwitch(watch, flags));
  const report = {
    ready: isReady(judged),
    ...(emergency ? emergencyConclusion(judged, emergency.rpo) : plannedConclusion(judged, flags)),
    jobs: judged.map((each) => jobOf(each, flags.failedAt)),
  };
  const exitCode = exitCodeOf(
    report.ready,
    judged.map(({ reading }) => reading),
  );
  return { exitCode, report, text: (colors) => cutoverText(report, colors) };
}
