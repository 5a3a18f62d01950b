import { fstatSync } from "node:fs";

/**
 * A provider outlives a Pulumi CLI that is killed, and would go on creating beside the next run. The engine holds our
 * standard input open for as long as it lives, so we end when that does; the next `up` finishes the work.
 */
export function exitWithEngine(): void {
  const input = fstatSync(0);
  if (input.isFIFO() || input.isSocket())
    process.stdin
      .once("end", () => process.exit(1))
      .resume()
      .unref();
}
