import { instanceOf, type Spec } from "../../model/spec";
import type { Effect } from "../change-plan";
import type { Setting } from "../comparison";
import { differencesOf } from "../objects/differences";
import { namesText } from "../objects/effects";
import { describeBilling } from "./billing";

function purchaseOf(spec: Spec): { says: string; effects: Effect[] } {
  const { instanceClass = "small", billing = { type: "pay-as-you-go" } } = instanceOf(spec);
  const { says, effects } = describeBilling(billing);
  const object = `a ${instanceClass} instance`;
  return { says: `buys ${object}, ${says}; `, effects: [{ kind: "buys", object }, ...effects] };
}

/** Configures, prechecks, pays for and starts a job, from wherever it stands. `provider/launch.ts` does that. */
export const launch: Setting = {
  plan(job) {
    if (!job.launches) return;
    const { declared, live } = job;
    const objects = differencesOf([], declared.objects).map(({ object }) => object);
    const purchase = job.buys ? purchaseOf(job.specs.declared) : { says: "", effects: [] };
    const starts = live && live.state !== "unconfigured" ? `starts job ${live.id}` : "starts a job";
    const when = job.way === "reverse" ? " once the forward job has caught up" : "";
    const load = declared.phases.full ? "loads and replicates" : "replicates new changes of";
    const loads = declared.phases.full ? objects.map((object): Effect => ({ kind: "loads", object })) : [];
    const says = `${purchase.says}${starts}${when}, which ${load} ${namesText(objects)}`;
    job.step({ kind: "launch", says, parts: [], effects: [...purchase.effects, ...loads], loads: true });
  },
};
