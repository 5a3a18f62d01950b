import { isObject, valueAt } from "./json";

/** What the Pulumi engine sends in place of a value that a preview cannot know, whatever its type. */
export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

/** Whether the value at `path`, or something that contains it, is unknown. */
export function isUnknownAt(root: unknown, path: readonly PropertyKey[]): boolean {
  return root === UNKNOWN || path.some((_, index) => valueAt(root, path.slice(0, index + 1)) === UNKNOWN);
}

export function hasUnknown(value: unknown): boolean {
  return value === UNKNOWN || (typeof value === "object" && value !== null && Object.values(value).some(hasUnknown));
}

/** `value` with each unknown part replaced by the same part of `fallback`. */
export function fillUnknown(value: unknown, fallback: unknown): unknown {
  if (value === UNKNOWN) return fallback;
  if (Array.isArray(value)) return value.map((item, index) => fillUnknown(item, valueAt(fallback, [index])));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, fillUnknown(item, valueAt(fallback, [key]))]),
  );
}
