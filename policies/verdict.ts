import type { FactsEntry } from "../model/facts/file";
import { appliesTo, catalogue } from "./catalogue";
import { groupBy } from "./collections";
import type { Config } from "./config";
import type { Evaluation } from "./evaluate";
import type { Job } from "./jobs/job";
import { notes } from "./notes";
import type { Caveat, NotChecked, Report, Verdict } from "./report";
import { selectedTables } from "./checks/selection";
import { staleFactsOf } from "./stale";
import { applyWaivers } from "./waivers";

interface Judged {
  jobs: readonly Job[];
  evaluation: Evaluation;
  /** The entries of the facts file that concern these jobs and are over 30 days old. */
  stale: readonly FactsEntry[];
  /** Required facts on which two sources disagree, each as a sentence. */
  disagreements: readonly string[];
  config: Config;
  now: Date;
}

const premises = new Map(notes.map((note) => [note.id, note.when]));

function notesFor(jobs: readonly Job[]): Report["notes"] {
  const byPair = [...groupBy(jobs, ({ pair }) => `${pair.source} ${pair.destination} ${pair.twoWay}`).values()];
  return catalogue.filter(
    (entry) =>
      entry.kind === "note" &&
      byPair.some((alike) => appliesTo(entry, alike[0].pair) && alike.some(premises.get(entry.id) ?? (() => true))),
  );
}

const isNeeded = ({ optional }: NotChecked): boolean => !optional;

const seesTable = (job: Job): boolean => job.knows("objects") && selectedTables(job).some(({ facts }) => facts);

function caveatsOf(
  { jobs, evaluation, disagreements, config: { strict } }: Judged,
  staleFacts: Report["staleFacts"],
): Caveat[] {
  if (jobs.length === 0) {
    return [{ kind: "no-jobs", message: "The plan has no DTS job, so nothing was checked.", blocking: strict }];
  }
  const caveats = staleFacts.map(({ message }): Caveat => ({ kind: "stale-facts", message, blocking: strict }));
  for (const message of disagreements) caveats.push({ kind: "facts-disagree", message, blocking: false });
  for (const { id } of evaluation.switchedOff.filter(({ headline }) => headline)) {
    const message = `The rule ${id} is switched off, so one of the five headline limits was not checked.`;
    caveats.push({ kind: "headline-rule-off", message, blocking: false });
  }
  // Where a check was skipped, the run is incomplete already, and that check names what is missing.
  if (!evaluation.notChecked.some(isNeeded) && !jobs.some(seesTable)) {
    const message = "No table was checked, because the facts list none that a job selects.";
    caveats.push({ kind: "no-tables", message, blocking: strict });
  }
  return caveats;
}

/** A waived finding was looked at and accepted, so it can pass. A waived gap stops blocking, but was never looked at. */
function verdictOf(report: Pick<Report, "findings" | "notChecked" | "waiverProblems" | "caveats">): Verdict {
  const { findings, notChecked, waiverProblems, caveats } = report;
  const isBlocked =
    findings.some(({ level, waived }) => level === "error" && !waived) ||
    notChecked.some(({ blocking, waived }) => blocking && !waived) ||
    waiverProblems.some(({ level }) => level === "error") ||
    caveats.some(({ blocking }) => blocking);
  if (isBlocked) return "blocked";
  return notChecked.some(isNeeded) || caveats.length > 0 ? "incomplete" : "passed";
}

/** Applies the waivers to what the rules found, and reaches the verdict. */
export function reportOf(judged: Judged): Report {
  const { jobs, evaluation, stale, config, now } = judged;
  const { findings, notChecked } = evaluation;
  const waiverProblems = applyWaivers(evaluation, jobs, config, now);
  const staleFacts = staleFactsOf(stale, jobs);
  const caveats = caveatsOf(judged, staleFacts);
  const verdict = verdictOf({ findings, notChecked, waiverProblems, caveats });
  return {
    verdict,
    blocked: verdict === "blocked",
    findings,
    notChecked,
    waiverProblems,
    caveats,
    staleFacts,
    rulesOff: evaluation.switchedOff.map(({ id }) => id),
    jobs,
    get notes() {
      return notesFor(jobs);
    },
  };
}
