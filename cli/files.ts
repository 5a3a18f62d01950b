import { readFileSync, statSync } from "node:fs";
import { messageOf, UserError } from "../model/errors";
import { decodeText } from "../model/text";

/** Reads a file that the user named. */
export function readText(path: string, maxMegabytes: number): string {
  const refuseAbove = (size: number): void => {
    if (size > maxMegabytes * 2 ** 20) throw new Error(`it is larger than the limit of ${maxMegabytes} MB`);
  };
  try {
    refuseAbove(statSync(path).size);
    const bytes = readFileSync(path);
    // A pipe has no size until it is read.
    refuseAbove(bytes.length);
    return decodeText(bytes);
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${messageOf(error).replace(/^E[A-Z]+: ([^,]+),.*/s, "$1")}.`);
  }
}
