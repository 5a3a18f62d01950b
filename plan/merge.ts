import { own, sameJson } from "../model/json";
import type { OutsideChange } from "./change-plan";
import type { Comparison } from "./comparison";

/** The values of a setting, by key. */
export interface Versions<Value> {
  /** Where the keys are in the inputs. */
  path: string[];
  values: [stored: Partial<Record<string, Value>>, declared: Partial<Record<string, Value>>];
  /** Null if DTS reports that there is none. Undefined if DTS does not say. */
  live: (key: string) => Value | null | undefined;
  /** Whether DTS means the same by two values. */
  same?: (a: Value, b: Value) => boolean;
  /** The inputs that would match the live value, where they are not `path` and the key. */
  inputsFor?: (key: string, live: Value | undefined) => Pick<OutsideChange, "path" | "live">[];
}

interface Change<Value> {
  decision: "nothing" | "send" | "outside" | "conflict";
  key: string;
  part: string;
  from: Value | undefined;
  to: Value | undefined;
}

/** The three-way merge of one value. */
function decide<Value>(
  [stored, declared, live]: [Value | undefined, Value | undefined, Value | null | undefined],
  unsettled: boolean,
  same: (a: Value, b: Value) => boolean,
): Change<Value>["decision"] {
  const edited = !sameJson(stored, declared);
  if (live === undefined) return edited || unsettled ? "send" : "nothing";
  const has = (value: Value | undefined): boolean =>
    live === null || value === undefined ? live === null && value === undefined : same(live, value);
  if (!edited && !unsettled) return has(stored) ? "nothing" : "outside";
  // A removal is sent even if it seems done, since a list that DTS cut short also lacks the key.
  if (live === null || (edited && has(stored))) return "send";
  if (has(declared)) return "nothing";
  // A key that the program names for the first time becomes its own, whatever DTS had there.
  return unsettled || stored === undefined ? "send" : "conflict";
}

/**
 * Returns what is to be sent: what the program has changed, and what an unfinished run left, unless the job has it
 * already. Each outside change is added to the plan, or a conflict where the program has changed the same key.
 */
export function merge<Value>(job: Comparison, versions: Versions<Value>, { report = true } = {}): Change<Value>[] {
  const { path, values, same = sameJson } = versions;
  const inputsFor = versions.inputsFor ?? ((key, live) => [{ path: [...path, key], live }]);
  const named = values.flatMap((each) => Object.keys(each).filter((key) => each[key] !== undefined));
  const keys = new Set([...named, ...(path.length > 0 ? job.unsettledKeys(...path) : [])]);
  const changes = [...keys].map((key) => {
    const part = job.part(...path, key);
    const [stored, to] = values.map((each) => own(each, key) as Value | undefined);
    const live = versions.live(key);
    const decision = decide([stored, to, live], job.isUnsettled(part), same);
    return { decision, key, part, from: live === undefined ? stored : (live ?? undefined), to };
  });
  for (const { decision, key, part, from } of report ? changes : []) {
    if (decision === "conflict") job.conflict(part);
    if (decision === "outside")
      for (const input of inputsFor(key, from)) job.changedOutside(part, input.path, input.live);
  }
  return changes.filter(({ decision }) => decision === "send");
}

/** `merge` for a setting with one value. `asInput` gives the input that would match a live value, if that differs. */
export function mergeOne<Value>(
  job: Comparison,
  field: string,
  [stored, declared]: [Value | undefined, Value | undefined],
  live: Value | undefined,
  asInput = (value: Value | undefined): unknown => value,
): Change<Value> | undefined {
  return merge(job, {
    path: [],
    values: [{ [field]: stored }, { [field]: declared }],
    live: () => live,
    inputsFor: (_, value) => [{ path: [field], live: asInput(value) }],
  })[0];
}
