import { groupBy, listText } from "../model/lists";
import { UNKNOWN } from "../model/unknown";
import { effectsIn, type ChangePlan, type Effect, type OutsideChange, type Refusal } from "./change-plan";

/** What each step does, in order. */
export function actionsOf({ steps }: ChangePlan): string[] {
  return steps.map(
    ({ way, says }) => `${way === "reverse" ? "reverse job: " : ""}${says.replaceAll(UNKNOWN, "[unknown]")}`,
  );
}

const cautions: Partial<Record<Effect["kind"], (objects: string) => string>> = {
  "stops-replicating": (objects) =>
    `What is no longer replicated of ${objects} stays at the destination and goes out of date.`,
  reloads: (objects) => `All of ${objects} is loaded again, and the old copy goes out of date.`,
  "not-loaded": (objects) => `The rows that exist in ${objects} are not copied.`,
  unverified: (objects) => `DTS cannot add objects to a running verification, so it does not verify ${objects}.`,
  replays: () => "Writing 10 seconds again can duplicate rows in tables without a key.",
  undoes: (objects) => `The new job does not get what was changed outside Pulumi: ${objects}.`,
  irreversible: (objects) => `This cannot be undone: ${objects}.`,
  "missing-rows": (objects) => `Rows may be missing: ${objects}.`,
  "missing-columns": (objects) => `Column values may be missing: ${objects}.`,
  "stale-rows": (objects) => `Rows may be out of date: ${objects}.`,
  "lost-writes": () => "Writes that were not replicated yet are lost.",
  "no-writes": () => "The destination must take no writes until the new reverse job runs.",
  outage: () => "The new job waits until the destination's tables are dropped.",
  takeover: (objects) => `Job ${objects} is taken from another resource.`,
};

/** A sentence for each kind of effect that removes something, puts data at risk or cannot be undone. */
export function cautionsOf({ steps }: ChangePlan): string[] {
  return [...groupBy(effectsIn(steps), ({ kind }) => kind)].flatMap(
    ([kind, group]) => cautions[kind]?.(listText([...new Set(group.map(({ object }) => object))])) ?? [],
  );
}

export function describeOutside({ path, detail }: OutsideChange): string {
  return detail ? `${path.join(".")} (${detail})` : path.join(".");
}

export function refusalLines(refusals: Refusal[]): string[] {
  return [...new Set(refusals.map(({ field, reason }) => `${field}: ${reason}`))];
}

/** The whole plan, for the preview. */
export function describePlan(plan: ChangePlan): string[] {
  const { outside, unread } = plan;
  const undo = "`pulumi up --refresh` undoes that.";
  return [
    ...(plan.steps.length > 0 ? [actionsOf(plan).join("; ")] : []),
    ...cautionsOf(plan).map((caution) => `Caution: ${caution}`),
    ...(outside.length > 0
      ? [`Changed outside Pulumi, and kept: ${outside.map(describeOutside).join(", ")}. ${undo}`]
      : []),
    ...(unread.length > 0 ? [`Not compared, because DTS's reply lacks it: ${unread.join(", ")}.`] : []),
    ...refusalLines(plan.refusals).map((line) => `Will be refused: ${line}`),
  ];
}
