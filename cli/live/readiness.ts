// Whether traffic may be switched: as planned, with nothing lost, or in an emergency, with a bounded loss.
import type { Clock } from "../../alicloud/clock";
import { UserError } from "../../model/errors";
import type { JobState } from "../../model/status";
import type { CutoverFlags } from "../commands/cutover";
import { forEach } from "../concurrency";
import { count, durationText, timeText } from "../wording";
import { readHistory } from "./history";
import { Loads } from "./loads";
import { lostSeconds } from "./loss";
import { lagProblem, programProblems, runningProblem, stateProblem, type Problem } from "./problems";
import { proveObjects, proveRows, type Proof } from "./proof";
import { readTargets, type Reading, type Target } from "./reading";
import type { SourceFacts } from "./source-facts";
import { forwardsOf } from "./tables";

/** One direction, judged. It is ready if it has no problems. */
export interface Judged extends Proof {
  reading: Reading;
  /** In an emergency: at most this many seconds of changes before the failure would be lost. */
  lostSeconds?: number;
}

export interface Watch {
  targets: Target[];
  /** The first reading of them. */
  readings: Reading[];
  loads: Loads;
  clock: Clock;
  facts: SourceFacts;
  progress: (line: string) => void;
}

export function isReady(judged: readonly Judged[]): boolean {
  return judged.every(({ problems }) => problems.length === 0);
}

/** Under `--strict`, what was not proven is a problem. */
function combine(reading: Reading, first: Problem | undefined, proofs: Proof[], { strict }: CutoverFlags): Judged {
  const notProven = proofs.flatMap((proof) => proof.notProven);
  const doubts = strict ? notProven.map((text): Problem => ({ code: "not-proven", text })) : [];
  return {
    reading,
    problems: [...(first ? [first] : []), ...proofs.flatMap(({ problems }) => problems), ...doubts],
    notProven: strict ? [] : notProven,
  };
}

/** Reads on until the lag has held for enough readings in a row, or has not. Returns the last reading. */
async function watchLag({ targets, readings: first, clock, progress }: Watch, flags: CutoverFlags): Promise<Reading[]> {
  // A table that joined the job from now on would be loaded after the job's detail was read.
  if (first.some((reading) => programProblems(reading, { dataOnly: true }).length > 0)) return first;
  let readings = first;
  for (let held = 1; held < flags.readings; held++) {
    if (readings.some((reading) => runningProblem(reading, flags.maxLag))) break;
    progress(`${timeText(clock.now())}  The lag is within its limit in reading ${held} of ${flags.readings}.`);
    await clock.sleep(flags.interval * 1000);
    readings = await readTargets(targets);
  }
  return readings;
}

/** Verification is asked last, so that it has had the most time for the last writes. */
async function judgeOnce(watch: Watch, flags: CutoverFlags): Promise<Judged[]> {
  const { loads, facts } = watch;
  loads.start(watch.readings);
  const last = await watchLag(watch, flags);
  const forwardOf = forwardsOf(last);
  return forEach(last, async (reading) => {
    const proofs = await Promise.all([
      proveObjects(reading, loads),
      proveRows(reading, forwardOf(reading), facts, flags),
    ]);
    return combine(reading, runningProblem(reading, flags.maxLag), proofs, flags);
  });
}

export async function plannedSwitch(first: Watch, flags: CutoverFlags): Promise<Judged[]> {
  const { targets, clock, progress } = first;
  const deadline = clock.now() + (flags.wait ?? 0) * 1000;
  for (let watch = first; ; watch = { ...first, readings: await readTargets(targets), loads: new Loads() }) {
    const judged = await judgeOnce(watch, flags);
    const problems = judged.flatMap(({ reading, problems }) =>
      problems.map((problem) => ({ ...problem, label: reading.label })),
    );
    const [next] = problems;
    if (!next || clock.now() >= deadline || problems.some(({ temporary }) => !temporary)) return judged;
    const more = problems.length > 1 ? ` And ${count(problems.length - 1, "more problem")}.` : "";
    progress(`${timeText(clock.now())}  ${next.label}: ${next.text}${more}`);
    await clock.sleep(flags.interval * 1000);
  }
}

/** A job whose source is gone retries and then fails. What counts is how far it had got. */
const measurableStates: readonly JobState[] = ["synchronizing", "retrying", "failed", "paused"];

/** A loss equal to the RPO does not meet it. */
function lossProblem(reading: Reading, lost: number | undefined, rpo: number): Problem | undefined {
  if (lost === undefined) {
    const cause = "the lag figure does not change, and DTS does not show when the job stopped";
    return { code: "loss", text: `The loss cannot be measured: ${cause} (${reading.job?.status ?? ""} in DTS).` };
  }
  return lost < rpo ? undefined : { code: "loss", text: `The loss is not within the RPO of ${durationText(rpo)}.` };
}

export async function emergencySwitch(
  watch: Watch,
  flags: CutoverFlags & { rpo: number; failedAt: number },
): Promise<Judged[]> {
  const { targets, loads, clock, facts, progress } = watch;
  const way = flags.reverse ? "reverse" : "forward";
  const first = watch.readings.filter((reading) => reading.way === way);
  if (first.length === 0) {
    throw new UserError("--reverse needs a two-way link, and none of these jobs is one.");
  }
  const span = (flags.readings - 1) * flags.interval;
  progress(`Watching for ${durationText(span)} how the lag moves.`);
  loads.start(first);
  await clock.sleep(span * 1000);
  const last = await readTargets(targets);
  const forwardOf = forwardsOf(last);
  const latest = new Map(last.flatMap((reading) => (reading.way === way ? [[reading.target, reading]] : [])));

  return forEach(first, async (earlier) => {
    // A link whose reverse job has vanished since the first reading must still be judged.
    const reading = latest.get(earlier.target) ?? { ...earlier, job: undefined };
    const forward = forwardOf(reading);
    const proofs = await Promise.all([
      proveObjects(reading, loads),
      proveRows(reading, forward, facts, flags),
      // It is the forward job's checks that compare the two ends of a link.
      ...(forward ? [proveRows(forward, undefined, facts, flags)] : []),
    ]);
    const unmeasurable = stateProblem(reading, measurableStates) ?? lagProblem(reading, Infinity);
    if (unmeasurable) return combine(reading, unmeasurable, proofs, flags);
    const history = reading.job?.state === "synchronizing" ? undefined : await readHistory(reading);
    const lost = lostSeconds(earlier, reading, flags.failedAt, history?.stoppedAt);
    return { ...combine(reading, lossProblem(reading, lost, flags.rpo), proofs, flags), lostSeconds: lost };
  });
}
