import { isObject } from "../model/json";
import { UNKNOWN } from "../model/unknown";
import type { Gap } from "./gap";
import { SECRET } from "./resource";
import type { Tool } from "./tool";

/** Why a plan does not show a value. */
export type Hidden = "unknown" | "secret";

export function hiddenAs(value: unknown): Hidden | undefined {
  if (value === UNKNOWN) return "unknown";
  return value === SECRET ? "secret" : undefined;
}

/** As `hiddenAs`, for the value or anything inside it. */
export function hiddenIn(value: unknown): Hidden | undefined {
  if (typeof value !== "object" || value === null) return hiddenAs(value);
  for (const item of Object.values(value)) {
    const hidden = hiddenIn(item);
    if (hidden) return hidden;
  }
  return undefined;
}

/** An object without the fields that are hidden in whole or in part. */
export function visibleFields(value: unknown, except: readonly string[] = []): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  if (!isObject(value)) return fields;
  for (const name of Object.keys(value))
    if (!except.includes(name) && !hiddenIn(value[name])) fields[name] = value[name];
  return fields;
}

/** The gap that a hidden value leaves. It can wait for the update only where something checks the update. */
export function hiddenGap(missing: string, hidden: Hidden, { checksUpdate }: Tool): Gap {
  if (!checksUpdate) {
    const remedy =
      hidden === "secret"
        ? "The plan marks it as sensitive. Pass it through `nonsensitive()`."
        : "The plan does not show it, and nothing checks an apply. Write the value itself, or refer to its resource " +
          "directly and not through a `local`, or first apply that resource with `-target`.";
    return { missing, remedy };
  }
  return hidden === "unknown"
    ? {
        missing,
        remedy:
          "It is known only during the update. The pack checks it then; without the pack, check again after the update.",
        deferred: true,
      }
    : { missing, remedy: "The plan hides it as a secret: save the plan with its secrets shown, or use the pack." };
}
