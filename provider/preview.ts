import { listJobs } from "../alicloud/job-reads";
import type { ListedJob } from "../alicloud/live-job";
import { messageOf } from "../model/errors";
import { markOf } from "../model/identity";
import { inputProblems, specIn } from "../model/inputs";
import { valueAt } from "../model/json";
import { listText } from "../model/lists";
import { hasMark, isOwnedBy } from "../model/mark";
import type { Spec } from "../model/spec";
import { hasUnknown } from "../model/unknown";
import type { ChangePlan } from "../plan/change-plan";
import { ENDED, isLocalChange, planInputs, unknownFields } from "../plan/inputs";
import { hasStarted } from "../plan/job-states";
import { generationOf } from "../plan/plan";
import type { LiveJobs } from "../plan/request";
import { withLookups } from "../plan/settings";
import { describePlan, refusalLines } from "../plan/words";
import type { Checked, Command } from "./command";
import { findJobsToCreateFrom } from "./create";
import { readStoredJobs, withMark } from "./find-jobs";
import { Operation, type Stored } from "./operation";
import { notesIfReplaced, obstaclesToNewJob } from "./replacement";
import type { JobRecord, Props } from "./state";

// The engine lets only `check` refuse in plain words, and gives only `diff` the outputs. So `check` refuses, and `diff`
// says what an update will send. Both work without the live job if DTS cannot be asked.

/** What was read, or why it could not be. */
function attempt<T>(read: () => Promise<T>): Promise<{ value?: T; failure?: string }> {
  return read().then(
    (value) => ({ value }),
    (error: unknown) => ({ failure: messageOf(error) }),
  );
}

function announce({ host }: Command, news: Props, plan: ChangePlan, notes: string[]): void {
  const lines = [...describePlan(plan), ...notes];
  if (lines.length === 0) lines.push("sends nothing to DTS");
  host.log(lines.map((line) => `${hasUnknown(news.name) ? "job" : String(news.name)}: ${line}`).join("\n"));
}

function notesOn(unknown: string[], failure: string | undefined): string[] {
  return [
    ...(unknown.length > 0 ? [`Not known yet: ${listText(unknown)}. \`up\` plans again before it writes.`] : []),
    ...(failure ? [`DTS was not read, so \`up\` plans again before it writes. ${failure}`] : []),
  ];
}

/** The jobs that a create begins from, and what the preview should say of them. */
async function readForCreation(operation: Operation, retained: boolean): Promise<{ live?: LiveJobs; notes: string[] }> {
  const { dts, spec } = operation;
  if (!spec.adoptJobId && !(await dts.cloud.hasCredentials())) return { notes: [] };
  const notes = await notesIfReplaced(operation, retained);
  const { value: live, failure } = await attempt(async () =>
    withLookups(dts, await findJobsToCreateFrom(operation), [spec]),
  );
  if (failure) notes.push(`${notes.length > 0 ? "Without `--replace`, " : ""}\`up\` may stop with: ${failure}`);
  return { live, notes };
}

async function checkCreation(command: Command, { news, retained }: Checked): Promise<string[]> {
  const spec = specIn(news);
  // An adoption compares every input, so all must be known.
  const canRead = spec && markOf(news) && !hasUnknown(spec.adoptJobId ? news : [spec.dtsInstanceId, spec.account]);
  const { value, failure } = canRead
    ? await attempt(() => readForCreation(new Operation(command, "preview", spec), retained))
    : {};
  const plan = planInputs({}, news, { live: value?.live, now: command.now });
  if (plan?.refusals.length === 0) announce(command, news, plan, value?.notes ?? notesOn([], failure));
  return refusalLines(plan?.refusals ?? []);
}

/** The operation for a stored job, with the credentials that the program has now if they are known. */
function onStoredJob(command: Command, stored: Spec, declared: Spec, replaces: boolean, where?: Stored): Operation {
  const account = replaces || hasUnknown(declared.account) ? stored.account : declared.account;
  return new Operation(command, "preview", { ...stored, account }, { other: declared, ...where });
}

/** `check` is given no outputs, so a resource's job is found by its owner's half of the mark. */
async function findStoredJob({ dts, spec }: Operation, news: Props): Promise<ListedJob | undefined> {
  // A job that is corrected before its purchase may have moved to the new region.
  const regions = [spec.destination.region, valueAt(news, ["destination", "region"])];
  const lists = [...new Set(regions)].map(async (region) =>
    typeof region === "string" && !hasUnknown(region) ? listJobs({ ...dts, region }, { nameContains: spec.owner }) : [],
  );
  const jobs = (await Promise.all(lists)).flat().filter((job) => !job.isReverse && isOwnedBy(job, spec.owner));
  const stopped = jobs.filter((job) => job.paid && hasMark(job, markOf(spec)));
  const drafts = jobs.filter((job) => !hasStarted(job));
  return [...withMark(jobs, markOf(spec)), ...withMark(jobs, markOf(news)), ...drafts, ...stopped][0];
}

async function checkChange(command: Command, olds: Props, { news, retained, replaces }: Checked): Promise<string[]> {
  const stored = replaces || !isLocalChange(olds, news) ? specIn(olds) : undefined;
  if (!stored) return [];
  const declared = specIn(news);
  const operation = onStoredJob(command, stored, declared ?? stored, replaces);
  const { value: job } = await attempt(() => findStoredJob(operation, news));
  // The engine keeps the old inputs when an update fails, even one that got as far as correcting and starting the job.
  if (job && !replaces && !hasMark(job, markOf(olds)) && olds.owner === news.owner) return [];

  const jobs = job && { forward: job, reverse: job.reverse };
  const { value: live } = await attempt(
    async () => jobs && withLookups(operation.dts, jobs, [stored, declared ?? stored]),
  );
  const ended = olds.condition === ENDED || job?.state === "ended" || job?.reverse?.state === "ended";
  const forced = replaces && generationOf(news) <= generationOf(olds);
  const plan = planInputs(olds, news, { live, ended, retained, forced, now: command.now });
  if (!plan) return [];
  // A refresh may have settled a conflict in a way that only the outputs show.
  const refusals = plan.refusals.filter(({ conflict }) => !conflict || !("condition" in olds));

  if (replaces && job && declared && !hasUnknown([declared.destination, declared.dtsInstanceId, declared.account])) {
    const next = new Operation(command, "preview", declared, { other: stored });
    refusals.push(...((await attempt(() => obstaclesToNewJob(next, stored, job.id))).value ?? []));
  }
  if (forced && refusals.length === 0) announce(command, news, plan, []);
  return refusalLines(refusals);
}

/** Why the new inputs are refused, if they are. */
export async function check(command: Command, given: Props, news: Props, retained: boolean): Promise<string[]> {
  const problems = inputProblems(news);
  if (problems.length > 0) return problems;

  // Before a replacement the engine checks once more without the old inputs. Under `up --replace` that is its only check.
  const hasOlds = "owner" in given;
  const earlier = command.checked.get(news.owner);
  const olds = hasOlds ? given : earlier?.olds;
  const checked = { olds, news, retained, replaces: !hasOlds || generationOf(news) > generationOf(given) };
  for (const { owner } of [news, olds ?? news]) command.checked.set(owner, checked);
  if (!olds) return checkCreation(command, checked);
  const isCheckedAlready = !hasOlds && earlier?.replaces;
  return isCheckedAlready ? [] : checkChange(command, olds, checked);
}

/** Says what the update or the rebuild of a stored resource will do. */
export async function announceChange(
  command: Command,
  olds: Props,
  record: JobRecord,
  { news, replaces }: Checked,
): Promise<void> {
  const { region, accountId, unfinished, unsettled } = record.progress;
  const stored = unfinished || !isLocalChange(olds, news) ? specIn(olds) : undefined;
  if (!stored) return;
  const declared = specIn(news) ?? stored;
  const operation = onStoredJob(command, stored, declared, replaces, { region, accountId });
  const { value, failure } = await attempt(async () => {
    const { live, ended } = await readStoredJobs(operation, record);
    return { ended, live: await withLookups(operation.dts, live, [stored, declared]) };
  });
  const plan = planInputs(olds, news, { ...value, unsettled, now: command.now });
  if (plan) announce(command, news, plan, notesOn(unknownFields(olds, news), failure));
}
