import { changedRebuildFields } from "../../model/rebuilds";
import { instanceOf } from "../../model/spec";
import type { Effect } from "../change-plan";
import type { Comparison, Setting } from "../comparison";
import { differencesOf } from "../objects/differences";
import { namesText } from "../objects/effects";
import { linksExistingTables, noWrites } from "../rebuild/lost-writes";
import { describeBilling } from "./billing";

/** Asked once: not again after a rebuild's own consent, nor for each correction of a job that waits at its precheck. */
function needsQuietDestination({ way, request: { stored, declared, isSuccessor } }: Comparison): boolean {
  const wasAsked = isSuccessor ?? (stored !== undefined && linksExistingTables(stored));
  return way === "forward" && linksExistingTables(declared) && !wasAsked;
}

/** Configures, prechecks, pays for and starts a job, from wherever it stands. `provider/launch.ts` does that. */
export const launch: Setting = {
  plan(job) {
    if (!job.launches) return;
    const { declared, live } = job;
    if (declared.checkpoint && Date.parse(declared.checkpoint) > job.request.now)
      job.refuse("checkpoint", "it is in the future, so the job would skip every change until then.");

    // A job that was never paid for has moved no data, so nothing is lost by making it anew.
    const isUnpaid = job.way === "forward" && live && !live.paid;
    const isRemade = isUnpaid && changedRebuildFields(job.specs.stored, job.specs.declared).length > 0;
    if (isRemade) job.step({ kind: "delete", says: `deletes job ${live.id}, which was never paid for`, parts: [] });

    const { instanceClass = "small", billing = { type: "pay-as-you-go" } } = instanceOf(job.specs.declared);
    const payment = job.buys ? describeBilling(billing) : undefined;
    const buys = payment ? `buys a ${instanceClass} instance, ${payment.says}; ` : "";
    const starts = live && live.state !== "unconfigured" && !isRemade ? `starts job ${live.id}` : "starts a job";
    const when = job.way === "reverse" ? " once the forward job has caught up" : "";
    const load = declared.phases.full ? "loads and replicates" : "replicates new changes of";
    const objects = namesText(differencesOf([], declared.objects).map(({ object }) => object));
    const effects: Effect[] = [
      ...(needsQuietDestination(job) ? [noWrites("existingTables")] : []),
      ...(payment?.effects ?? []),
    ];
    job.step({
      kind: "launch",
      says: `${buys}${starts}${when}, which ${load} ${objects}`,
      parts: [],
      effects,
      loads: true,
    });
  },
};
