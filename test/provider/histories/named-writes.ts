import type { Call } from "../../../simulator";

const launch = /starts (a )?job/;

/** The words by which a preview names each write that a history can cause. */
const wordsFor: Record<string, RegExp | undefined> = {
  CreateDtsInstance: /buys a/,
  ConfigureDtsJob: launch,
  SkipPreCheck: launch,
  StartDtsJob: new RegExp(`${launch.source}|resumes the`),
  // A purchase deletes the unpaid jobs that earlier runs left.
  DeleteDtsJob: /deletes (the old )?job|buys a/,
  SuspendDtsJob: /pauses the job|keeps the job stopped/,
  ModifyDtsJobName: /renames the job|writes this resource's mark/,
  ModifyDtsJobPassword: /sets the \w+'s (user and )?password/,
  ModifyDtsJobEndpoint: /10 seconds are (then )?written again/,
  ModifyDtsJob: /shop\.|rewrites the object list|sets (existingTables|reserve)/,
  TagResources: /sets tag/,
  UntagResources: /removes tag/,
  CreateJobMonitorRule: /(sets|turns off) the \w+ alert/,
};

/** Whether the preview says that `up` does this. A caution, or a remark on an outside change, does not count. */
export function names(preview: string, { action, params }: Call) {
  const words = params.DryRun === "true" ? /or tests it/ : wordsFor[action];
  const steps = preview
    .split("\n")
    .filter((line) => !/^\w+: (Caution|Changed outside|Not compared|Will be refused)/.test(line));
  return steps.some((line) => words?.test(line));
}
