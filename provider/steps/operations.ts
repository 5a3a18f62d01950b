import {
  readAlerts,
  readParameters,
  setAlert,
  setParameters,
  setRateLimits,
  type Parameter,
} from "../../alicloud/job-settings";
import { encodeRateLimits } from "../../model/codec/job";
import { own, sameJson } from "../../model/json";
import { stages, type Alerts, type Tuning } from "../../model/settings";
import type { Job } from "../job";
import { refuseIfPaused } from "./run-state";

export const alertKinds = ["lag", "error"] as const;

export function sameAlert(a: Alerts[keyof Alerts], b: Alerts[keyof Alerts]): boolean {
  const [first, second] = [a, b].map((rule) => rule && { ...rule, phones: rule.phones?.toSorted() });
  return sameJson(first, second);
}

/** An alert that no program of ours has declared is left alone. */
export async function ensureAlerts({ operation: { dts }, live, desired, applied }: Job): Promise<void> {
  const ours = alertKinds.filter((kind) => desired.alerts?.[kind] ?? applied?.alerts?.[kind]);
  const found = ours.length > 0 ? await readAlerts(dts, live.id) : {};
  for (const kind of ours) {
    if (!sameAlert(found[kind], desired.alerts?.[kind])) await setAlert(dts, live.id, kind, desired.alerts?.[kind]);
  }
}

export function parametersOf(tuning: Tuning | undefined): Parameter[] {
  return stages.flatMap((stage) =>
    Object.entries(tuning?.[stage] ?? {}).map(([name, value]) => ({ stage, name, value: String(value) })),
  );
}

export async function ensureTuning(job: Job): Promise<void> {
  const { operation, desired, applied } = job;
  const wanted = parametersOf(desired.tuning);
  const dropped = parametersOf(applied?.tuning).filter(
    ({ stage, name }) => own(desired.tuning?.[stage] ?? {}, name) === undefined,
  );
  if (wanted.length + dropped.length === 0) return;

  const found = await readParameters(operation.dts, job.live.id);
  const current = ({ stage, name }: Parameter): (typeof found)[number] | undefined =>
    found.find((each) => each.stage === stage && each.name === name);
  const defaults = dropped
    .flatMap((parameter) => current(parameter) ?? [])
    .map((each) => ({ ...each, value: each.defaultValue }));
  const stale = [...wanted, ...defaults].filter((parameter) => current(parameter)?.value !== parameter.value);
  if (stale.length === 0) return;
  refuseIfPaused(job, "tuning");
  await setParameters(operation.dts, job.live.id, stale);
  await job.refresh();
}

/** DTS does not report these, so they are sent when they change, and again after a run that did not end. */
export async function ensureRateLimits(
  { operation, live, desired, applied, configured }: Job,
  resend: boolean,
): Promise<void> {
  if (configured) return;
  for (const stage of stages) {
    const [before, after] = [encodeRateLimits(applied?.rateLimits, stage), encodeRateLimits(desired.rateLimits, stage)];
    const limits = { ...Object.fromEntries(Object.keys(before).map((key) => [key, -1])), ...after };
    if (Object.keys(limits).length > 0 && (resend || !sameJson(before, after)))
      await setRateLimits(operation.dts, live.id, stage, limits);
  }
}
