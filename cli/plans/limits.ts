import { UserError } from "../../model/errors";

/** A plan of 1,000 jobs takes about 7 MB. */
export const MAX_PLAN_MEGABYTES = 256;

const MAX_DEPTH = 100;

/** Guards each walk of a plan, whose recursion would otherwise end in a stack overflow. */
export function deeper(depth: number): number {
  if (depth >= MAX_DEPTH) throw new UserError(`The plan nests values or modules more than ${MAX_DEPTH} deep.`);
  return depth + 1;
}
