import { appliesTo, catalogue } from "./catalogue";
import type { Config } from "./config";
import { evaluate } from "./evaluate";
import { gather } from "./evidence/gather";
import type { EvidenceOptions } from "./evidence/sources";
import type { Job } from "./jobs/job";
import { notes } from "./notes";
import type { Report } from "./report";
import type { Resource } from "./resource";
import type { Rule } from "./rule";
import { rules as allRules } from "./rules";
import { applyWaivers } from "./waivers";

export interface JudgeOptions extends EvidenceOptions {
  resources: readonly Resource[];
  /** `loadConfig(...)`, with any flags laid over it. */
  config: Config;
  /** All of them by default. */
  rules?: readonly Rule[];
  /** Decides what has expired and what is stale. */
  now?: Date;
}

const premises = new Map(notes.map((note) => [note.id, note.when]));

function notesFor(jobs: readonly Job[]): Report["notes"] {
  return catalogue.filter(
    (entry) =>
      entry.kind === "note" &&
      jobs.some((job) => (premises.get(entry.id)?.(job) ?? true) && appliesTo(entry, job.pair)),
  );
}

/** Judges the jobs among some resources. The pack and `dts-guard check` both come here. */
export async function judge(options: JudgeOptions): Promise<Report> {
  const { resources, config, rules = allRules, now = new Date() } = options;
  const { stale, ...context } = await gather(resources, config.facts, options, now);
  const { jobs } = context;
  const evaluation = evaluate(rules, context, config);
  const waiverProblems = applyWaivers(evaluation, new Set(jobs.map(({ resource }) => resource)), config, now);
  const { findings, notChecked } = evaluation;
  return {
    findings,
    notChecked,
    waiverProblems,
    jobs,
    staleFacts: stale.map(({ id, readAt = "" }) => ({
      id,
      readAt,
      message: `The facts of ${id} were read on ${readAt.slice(0, 10)}, over 30 days ago. Run \`dts-guard inspect\` again.`,
    })),
    get notes() {
      return notesFor(jobs);
    },
    blocked:
      findings.some(({ level, waived }) => level === "error" && !waived) ||
      notChecked.some(({ blocking, waived }) => blocking && !waived) ||
      waiverProblems.some(({ level }) => level === "error"),
  };
}
