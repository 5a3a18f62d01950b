import { sides } from "../model/endpoints";
import { markOf } from "../model/identity";
import { isObject, own, plain, sameJson } from "../model/json";
import { isSecret } from "../model/secrets";
import { effectsIn, type Effect } from "../plan/change-plan";
import { EVERY_PART } from "../plan/request";
import { inputOf } from "../plan/settings/connection";
import type { Journal } from "./journal";
import type { Operation } from "./operation";
import { outputsOf, recordOf, type Props, type JobRecord } from "./state";

// The outputs that a create or an update saves, as pure functions of its journal.

/** What an update began with. */
export interface Old {
  inputs: Props;
  record: JobRecord;
}

type Outputs = Props & { jobId: string };

/** After one of these, what verification found earlier in the object no longer holds. */
const outdatingEffects: readonly Effect["kind"][] = ["unverified", "missing-rows", "missing-columns"];

/** A failed run leaves parts `unsettled`, though perhaps none. */
function outputsAfter(
  { journal, spec, dts }: Operation,
  jobId: string,
  before: JobRecord | undefined,
  unsettled?: string[],
): Outputs {
  const { forward, reverse } = journal.jobs;
  const sent = journal.steps("sent");
  const unfinished = unsettled !== undefined;
  const outdated = effectsIn(sent.filter(({ kind }) => spec.verification && kind === "objects"))
    .filter(({ kind }) => outdatingEffects.includes(kind))
    .map(({ object }) => object);
  const unverified = [...new Set([...(before?.progress.unverified ?? []), ...outdated])];
  const record = recordOf(
    forward?.id === jobId ? forward : { id: jobId, status: "Unknown" },
    reverse?.state === "unconfigured" ? undefined : reverse,
    {
      region: dts.region,
      accountId: journal.latest("accountId") ?? before?.progress.accountId,
      marks: [...new Set([...(unfinished && before ? before.progress.marks : []), markOf(spec) ?? ""])],
      unfinished,
      loading: unfinished && ((before?.progress.loading ?? true) || sent.some(({ loads }) => loads)),
      unsettled: unsettled ?? [],
      unverified: unverified.length > 0 ? unverified : undefined,
    },
  );
  record.instanceId ??= journal.latest("bought") ?? before?.instanceId;
  record.reverseJobId ??= before?.reverseJobId;
  return { ...outputsOf({}, record), jobId };
}

export function finishedOutputs(operation: Operation, news: Props, old?: Old): Outputs {
  const jobId = operation.journal.jobs.forward?.id;
  if (!jobId) throw new Error("the run ended without a job");
  return { ...plain(news), ...outputsAfter(operation, jobId, old?.record) };
}

/** The old inputs with each password that is now in force in every direction. DTS would refuse it a second time. */
function withNewPasswords(journal: Journal, inputs: Props, news: Props): [inputs: Props, settled: string[]] {
  const [saved, settled] = [{ ...inputs }, [] as string[]];
  for (const side of sides) {
    const parts = [`${side}.password`, `reverse.${inputOf("reverse", side)}.password`];
    const steps = (journal.latest("planned") ?? []).filter((step) => step.parts.some((part) => parts.includes(part)));
    if (steps.length === 0 || !steps.every((step) => journal.steps("done").includes(step))) continue;
    saved[side] = { ...(inputs[side] as object), password: own(news[side], "password") };
    settled.push(...parts);
  }
  return [saved, settled];
}

/**
 * What a failed run leaves for the next, or undefined if the stored state still holds. An update keeps the old inputs,
 * so that the next run sees the same change again, and notes the parts that it may have written.
 */
export function unfinishedOutputs(operation: Operation, news: Props, old?: Old): Outputs | undefined {
  const { journal } = operation;
  const [planned, newJobId] = [journal.latest("planned"), journal.latest("jobId")];
  // An adoption that fails has nothing to save: the next one begins again.
  const onOwnJob = old ? planned !== undefined : journal.steps("sent", "forward").some(({ kind }) => kind === "launch");
  const jobId = newJobId ?? (onOwnJob ? journal.jobs.forward?.id : undefined);
  if (!jobId) return undefined;

  // A job that this run configured has the new inputs. An entry of `accept` stays valid until the change is done.
  const [inputs, settled]: [Props, string[]] =
    !old || newJobId
      ? [{ ...news, ...(old && { accept: old.inputs.accept }) }, []]
      : withNewPasswords(journal, old.inputs, news);
  // The settings that a new job still lacks do not show as a difference between stored and declared inputs.
  const touched = planned?.some(({ kind }) => kind === "launch") ? planned : journal.steps("sent");
  const all = [
    ...(old?.record.progress.unsettled ?? []),
    ...(journal.latest("leftBehind") ? [EVERY_PART] : []),
    ...touched.flatMap(({ parts }) => parts),
  ];
  const unsettled = [...new Set(all)].filter((part) => !settled.includes(part));
  return {
    ...(withOldSecrets(plain(inputs), news) as Props),
    ...outputsAfter(operation, jobId, old?.record, unsettled),
  };
}

/** How Pulumi's wire format marks a secret. */
const SECRET_SIGNATURE = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270" };

/**
 * The engine encrypts an output only where the new input is a secret, so old inputs need marks of their own. An old host
 * or Reserve value that the program no longer has may have been one.
 */
function withOldSecrets(value: unknown, newValue: unknown, key = "", parentKey = ""): unknown {
  const mayHaveBeenSecret = (key === "host" || parentKey === "reserve") && !sameJson(value, newValue);
  if (isSecret(key, value) || mayHaveBeenSecret) return { ...SECRET_SIGNATURE, value };
  if (Array.isArray(value)) return value.map((item, index) => withOldSecrets(item, own(newValue, index)));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, withOldSecrets(item, own(newValue, name), name, key)]),
  );
}
