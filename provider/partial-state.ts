import { CloudError } from "../alicloud/errors";
import { sides } from "../model/endpoints";
import { messageOf, UserError } from "../model/errors";
import { isObject, valueAt } from "../model/json";
import type { Operation } from "./operation";
import type { Run } from "./run";
import { outputsOf, standingOf, withSecretsMarked, type Props, type Standing } from "./state";

function merged(old: unknown, attempted: unknown): unknown {
  if (!isObject(old) || !isObject(attempted)) return attempted ?? old;
  return Object.fromEntries(
    Object.keys({ ...old, ...attempted }).map((key) => [key, merged(valueAt(old, [key]), valueAt(attempted, [key]))]),
  );
}

/** Settings that DTS keeps until told otherwise. Both the old and the attempted ones may need undoing later. */
function lingering(old: unknown, attempted: unknown, fields: string[]): Props {
  return Object.fromEntries(fields.map((field) => [field, merged(valueAt(old, [field]), valueAt(attempted, [field]))]));
}

/** The inputs to remember after a failure: the old ones, since the next run must see the same change again. */
function rememberedInputs(run: Run, news: Props, olds: Props | undefined): Props {
  if (!olds || run.converged || run.jobs.forward?.configured) return news;
  const reserveSent = Object.values(run.jobs).some((job) => job.reserveSent);
  const perDirection = ["alerts", "tuning", "rateLimits", ...(reserveSent ? ["onConflict"] : [])];
  const inputs = { ...olds, ...lingering(olds, news, ["tags", ...perDirection]) };
  if (olds.reverse ?? news.reverse)
    inputs.reverse = { ...(olds.reverse ?? {}), ...lingering(olds.reverse, news.reverse, perDirection) };
  for (const side of run.passwords.keys())
    inputs[side] = merged(olds[side], { password: valueAt(news, [side, "password"]) });
  return inputs;
}

export function standingAfter(run: Run, stored: Standing | undefined, unfinished: boolean): Standing | undefined {
  const { jobs, ids, mark, operation } = run;
  const forward = jobs.forward?.live ?? (ids.jobId === undefined ? undefined : { id: ids.jobId, status: "Unknown" });
  if (!forward) return undefined;
  const standing = standingOf(forward, jobs.reverse?.live, {
    region: operation.dts.region,
    marks: unfinished ? [...new Set([...(stored?.progress.marks ?? []), mark])] : [mark],
    unfinished,
    loading: unfinished && (run.interrupted.loading || Object.values(jobs).some((job) => job.loading)),
    doubtfulPasswords: unfinished ? sides.filter((side) => run.passwords.get(side) === "doubtful") : [],
  });
  standing.instanceId ??= ids.instanceId;
  standing.reverseJobId ??= stored?.reverseJobId;
  return standing;
}

/**
 * An error that the host may see. Another's may quote a secret, or have an `id`, which the host takes for a resource's.
 * A failed call does not know what it was part of, so it gets `nextStep` added.
 */
export function shown(error: unknown, operation: Operation, nextStep: string): Error {
  const cause =
    error instanceof UserError ? error.message : operation.redact(`Unexpected failure: ${messageOf(error)}.`);
  const complete = error instanceof UserError && !(error instanceof CloudError);
  return Object.assign(new Error(complete ? cause : `${cause} ${nextStep}`), { stack: "" });
}

/** The error for a failed create or update. If a job exists, the engine saves it with the error, for the next run to finish. */
export function failureOf(
  error: unknown,
  run: Run,
  news: Props,
  old?: { id: string; inputs: Props; standing: Standing },
): Error {
  const standing = standingAfter(run, old?.standing, true);
  if (!standing)
    return shown(error, run.operation, "Nothing was changed. Run `pulumi up` again once the cause is gone.");
  const failure = shown(
    error,
    run.operation,
    `Job ${standing.jobId} is saved, and the next \`pulumi up\` continues from here.`,
  );
  const properties = withSecretsMarked(outputsOf(rememberedInputs(run, news, old?.inputs), standing));
  return Object.assign(failure, { id: old?.id ?? standing.jobId, properties, reasons: [failure.message] });
}
