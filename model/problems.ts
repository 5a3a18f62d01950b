import { closest, distance } from "fastest-levenshtein";
import type * as z from "zod";
import { UserError } from "./errors";
import { isUnknownAt } from "./unknown";

/** ` Did you mean "x"?`, or nothing if no candidate is close. */
export function suggestion(typed: string, candidates: readonly string[]): string {
  if (candidates.length === 0) return "";
  const best = closest(typed, candidates);
  return distance(typed.toLowerCase(), best.toLowerCase()) <= Math.max(2, typed.length / 3)
    ? ` Did you mean "${best}"?`
    : "";
}

function pathText(path: readonly PropertyKey[]): string {
  return path.map((key, i) => (typeof key === "number" ? `[${key}]` : `${i ? "." : ""}${String(key)}`)).join("");
}

/** No wording repeats a value, because a password can land in any field by mistake. */
const wording: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "unrecognized_keys") {
    const allowed = Object.keys((issue.inst as z.ZodObject).shape);
    const unknown = issue.keys.map((key) => `unknown field "${key}".${suggestion(key, allowed)}`);
    return `${unknown.join(" ")} Allowed: ${allowed.join(", ")}`;
  }
  if (issue.code === "invalid_union" && "options" in issue && Array.isArray(issue.options)) {
    return `must be one of: ${issue.options.map(String).join(", ")}`;
  }
  if (issue.code === "invalid_value") return `must be one of: ${issue.values.map(String).join(", ")}`;
  if (issue.code === "invalid_type" && issue.input === undefined) return "is required";
  if (issue.code === "invalid_type" && issue.input === null) return `has no value; expected ${issue.expected}`;
  if (issue.code === "too_small" && issue.minimum === 1 && issue.origin !== "number") return "must not be empty";
  return undefined;
};

interface Problem {
  path: PropertyKey[];
  message: string;
}

/** Of a union's alternatives, the one whose type the value has explains the mistake. */
function problemsOf(issue: z.core.$ZodIssue, parent: PropertyKey[]): Problem[] {
  const path = [...parent, ...issue.path];
  const meant =
    issue.code === "invalid_union"
      ? issue.errors.find((issues) => !issues.some((each) => each.code === "invalid_type" && each.path.length === 0))
      : undefined;
  return meant ? meant.flatMap((inner) => problemsOf(inner, path)) : [{ path, message: issue.message }];
}

function problemsIn(input: unknown, error: z.ZodError | undefined): string[] {
  return (error?.issues ?? [])
    .flatMap((issue) => problemsOf(issue, []))
    .filter(({ path }) => !isUnknownAt(input, path))
    .map(({ path, message }) => (path.length ? `${pathText(path)}: ${message}` : message));
}

/** Parses input from a user. A value that a preview cannot know yet is no problem, but leaves `value` undefined. */
export function examine<T>(schema: z.ZodType<T>, input: unknown): { value: T | undefined; problems: string[] } {
  const { data, error } = schema.safeParse(input, { error: wording });
  return { value: data, problems: problemsIn(input, error) };
}

/** Parses input from a user, or throws every problem under the heading `what`. */
export function parseOrExplain<T>(schema: z.ZodType<T>, input: unknown, what: string): T {
  const result = schema.safeParse(input, { error: wording });
  if (result.success) return result.data;
  throw new UserError([`${what} is not valid:`, ...problemsIn(input, result.error)].join("\n  "));
}
