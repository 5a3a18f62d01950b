import * as z from "zod";
import { ask, tell, type Dts } from "../../alicloud/dts";
import { incompleteReply } from "../../alicloud/errors";
import { optionalNumber, optionalText, requiredText } from "../../alicloud/reply";
import type { Alerts } from "../../model/settings";
import type { Setting } from "../comparison";
import { merge } from "../merge";

interface Rule {
  seconds?: number;
  phones?: string[];
}

const wireTypes = { lag: "delay", error: "error" } satisfies Record<keyof Alerts, string>;

const monitorRule = z.object({
  Type: requiredText,
  JobType: optionalText,
  State: requiredText,
  Phone: optionalText,
  DelayRuleTime: optionalNumber,
});
const monitorRules = z.object({ MonitorRules: z.array(monitorRule).nullish() });

export async function readAlerts(dts: Dts, jobId: string): Promise<Alerts> {
  const { MonitorRules } = await ask(dts, "DescribeJobMonitorRule", { DtsJobId: jobId }, monitorRules);
  const alerts: Alerts = {};
  for (const { Type, JobType = "normal", State, Phone, DelayRuleTime } of MonitorRules ?? []) {
    // Rules of other job types watch the verification tasks.
    if (State !== "Y" || JobType !== "normal") continue;
    const phones = Phone ? { phones: Phone.split(",") } : {};
    if (Type === wireTypes.error) alerts.error = phones;
    if (Type !== wireTypes.lag) continue;
    if (DelayRuleTime === undefined)
      throw incompleteReply("dts:DescribeJobMonitorRule", "a lag alert has no DelayRuleTime");
    alerts.lag = { seconds: DelayRuleTime, ...phones };
  }
  return alerts;
}

/** No call deletes a rule, so an absent one is switched off. */
export function setAlert(dts: Dts, jobId: string, kind: keyof Alerts, rule: Rule | undefined): Promise<void> {
  return tell(dts, "CreateJobMonitorRule", {
    DtsJobId: jobId,
    Type: wireTypes[kind],
    State: rule ? "Y" : "N",
    DelayRuleTime: rule?.seconds,
    Phone: rule && (rule.phones ?? []).join(","),
  });
}

function withPhonesSorted({ lag, error }: Alerts = {}): Partial<Record<string, Rule>> {
  const sorted = (rule: Rule | undefined): Rule | undefined => rule && { ...rule, phones: rule.phones?.toSorted() };
  return { lag: sorted(lag), error: sorted(error) };
}

/** An alert that no version of the program has named is left alone. */
export const alerts: Setting<Alerts> = {
  lookup: { input: "alerts", read: (dts, { id }) => readAlerts(dts, id) },
  plan(job, found) {
    const changes = merge(job, {
      path: ["alerts"],
      values: job.both((direction) => withPhonesSorted(direction.alerts)),
      live: (kind) => found && (withPhonesSorted(found)[kind] ?? null),
    });
    for (const { key, to, part } of changes) {
      const kind = key as keyof Alerts;
      job.step({
        says: to ? `sets the ${kind} alert` : `turns off the ${kind} alert`,
        parts: [part],
        send: ({ dts, live }) => setAlert(dts, live.id, kind, job.declared.alerts?.[kind]),
      });
    }
  },
};
