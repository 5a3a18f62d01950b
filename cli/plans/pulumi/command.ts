import { execFile } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { UserError } from "../../../model/errors";
import { MAX_PLAN_MEGABYTES } from "../limits";

interface Output {
  stdout: string;
  /** Set if the command failed: what it said. */
  failure: string | undefined;
}

/** Runs the user's own `pulumi`, here. */
export function runPulumi(args: string[], stack: string | undefined): Promise<Output> {
  const all = [...args, "--non-interactive", "--color=never", ...(stack === undefined ? [] : [`--stack=${stack}`])];
  // This variable turns `preview --json` into a stream of events.
  const { PULUMI_ENABLE_STREAMING_JSON_PREVIEW, ...env } = process.env;
  return new Promise((resolve, reject) => {
    execFile("pulumi", all, { env, maxBuffer: MAX_PLAN_MEGABYTES * 2 ** 20 }, (error, stdout, stderr) => {
      if (error?.code === "ENOENT") {
        reject(new UserError("There is no pulumi on PATH. Install it, or name a saved plan with --plan."));
      }
      const said = stripVTControlCharacters(stderr)
        .trim()
        .replace(/^error: /, "");
      resolve({ stdout, failure: error ? said || error.message.trim() : undefined });
    });
  });
}

const configuration = z.record(z.string(), z.object({ value: z.string().optional() }));

/** The stack's configuration, where it may keep its cloud credentials. Empty if Pulumi cannot show it. */
export async function readStackConfig(stack: string | undefined): Promise<Map<string, string | undefined>> {
  const { stdout, failure } = await runPulumi(["config", "--json", "--show-secrets"], stack);
  const entries = failure === undefined ? Object.entries(configuration.parse(JSON.parse(stdout))) : [];
  return new Map(entries.map(([key, { value }]) => [key, value]));
}
