import { realClock, type Clock } from "../../alicloud/clock";
import { CloudError } from "../../alicloud/errors";
import { readLog, type LogLine } from "../../alicloud/logs";
import { UserError } from "../../model/errors";
import type { LogsFlags } from "../commands/logs";
import { note, print, printable, printableLines } from "../terminal";
import { timeText } from "../wording";
import { requireJobs } from "./find";
import { jobNameOf } from "./outcome";
import type { Reading } from "./reading";

interface Entry extends LogLine {
  reading: Reading;
}

/** A line can reach DTS's log after later ones have, so each poll reads this far back again. */
const OVERLAP_MS = 120_000;

async function readEntries(readings: Reading[], since: number, until: number, { level }: LogsFlags): Promise<Entry[]> {
  const logs = readings.map(async (reading) => {
    const lines = reading.job ? await readLog(reading.target.dts, reading.job.id, { since, until, level }) : [];
    return lines.map((line) => ({ ...line, reading }));
  });
  return (await Promise.all(logs)).flat().sort((a, b) => a.time - b.time);
}

/** Lines have no id, and the same text may be logged twice in one second. */
function keyed(entries: Entry[]): Map<string, Entry> {
  const repeats = new Map<string, number>();
  return new Map(
    entries.map((entry) => {
      const key = JSON.stringify([entry.reading.job?.id, entry.time, entry.level, entry.text]);
      const repeat = (repeats.get(key) ?? 0) + 1;
      repeats.set(key, repeat);
      return [`${repeat}${key}`, entry];
    }),
  );
}

function entryText({ reading, time, level, text }: Entry, { format }: LogsFlags, showWay: boolean): string {
  if (format === "json") return printable(JSON.stringify({ ...jobNameOf(reading), time: timeText(time), level, text }));
  const columns = [timeText(time), level.toUpperCase().padEnd(5), ...(showWay ? [reading.way] : []), text.trimEnd()];
  // Further lines of one entry are indented, so that none looks like a separate entry.
  return printableLines(columns.join("  ").replaceAll("\t", "  ")).replaceAll("\n", "\n    ");
}

async function findJob(name: string, flags: LogsFlags, clock: Clock): Promise<Reading[]> {
  const found = await requireJobs([name], flags, { clock });
  const [targets, readings] = [found.targets, await found.readings];
  if (targets.length > 1) {
    throw new UserError(
      `Several jobs are called "${name}". Give one id: ${targets.map(({ jobId }) => jobId).join(", ")}.`,
    );
  }
  if (readings.every(({ job }) => !job)) throw new UserError(readings[0]?.failure ?? `DTS has no job for "${name}".`);
  return readings;
}

/** With `--follow`, it goes on until `stop` is aborted. */
export async function logs(name: string, flags: LogsFlags, stop: AbortSignal, clock: Clock = realClock): Promise<void> {
  const readings = await findJob(name, flags, clock);
  // DTS gives whole seconds, so a period must begin on one for two polls to agree.
  const wholeSecond = (time: number): number => time - (time % 1000);
  const start = wholeSecond("time" in flags.since ? flags.since.time : clock.now() - flags.since.secondsAgo * 1000);
  let since = start;
  let printed = new Map<string, Entry>();

  async function printNewLines(): Promise<void> {
    const until = clock.now();
    const entries = keyed(await readEntries(readings, since, until, flags));
    const lines = [...entries].flatMap(([key, entry]) =>
      printed.has(key) ? [] : entryText(entry, flags, readings.length > 1),
    );
    if (lines.length > 0) print(lines);
    printed = entries;
    since = Math.max(start, wholeSecond(until - OVERLAP_MS));
  }

  await printNewLines();
  if (printed.size === 0) note(`The log has no line at level ${flags.level} or above since ${timeText(start)}.`);
  while (flags.follow && !stop.aborted) {
    await clock.sleep(flags.interval * 1000);
    await printNewLines().catch((error: unknown) => {
      if (!(error instanceof CloudError) || error.unauthorized || error.rejected || error.notFound) throw error;
      note(`${error.message} Trying again.`);
    });
  }
}
