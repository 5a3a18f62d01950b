import * as z from "zod";
import { consoleUrl } from "../alicloud/dts";
import type { LiveJob } from "../alicloud/live-job";
import { plain } from "../model/json";
import { parseOrExplain } from "../model/problems";
import { EVERY_PART } from "../plan/request";

/** A resource's inputs or outputs, as the engine hands them over. */
export type Props = Record<string, unknown>;

const progress = z
  .object({
    /** The layout of a resource's outputs. A release that changes it migrates the old one here. */
    format: z.literal([1, 2], "was written by a later release of pulumi-alicloud-dts; upgrade the package"),
    /** Where the job lives, which after a failed correction need not be where the stored inputs say. */
    region: z.string(),
    /** The account that owns the job. Format 1 did not record it. */
    accountId: z.string().optional(),
    /** The marks that the job may have: two, if a rename was interrupted. */
    marks: z.array(z.string()),
    /** The last operation did not end. It is kept here because a refresh erases the engine's own note of that. */
    unfinished: z.boolean(),
    /** That operation gave the job data to load, so the next one waits as `waitUntil` says. */
    loading: z.boolean(),
    /** The parts of the settings that the next update sets as declared, whatever is stored. */
    unsettled: z.array(z.string()).optional(),
    /** A refresh has overwritten the stored objects or ends, so `dts-guard cutover` must not take them for the program's. */
    refreshed: z.literal(true).optional(),
    /** Objects that were added or widened after verification began. DTS may still show an earlier result for them. */
    unverified: z.array(z.string()).optional(),
  })
  // Format 1 did not record what an unfinished run had sent.
  .transform(({ format, unsettled, ...rest }) => ({
    ...rest,
    unsettled: unsettled ?? (rest.unfinished ? [EVERY_PART] : []),
  }));

const record = z.object({
  jobId: z.string(),
  instanceId: z.string().optional(),
  status: z.string(),
  lagSeconds: z.number().optional(),
  reverseJobId: z.string().optional(),
  reverseStatus: z.string().optional(),
  reverseLagSeconds: z.number().optional(),
  progress,
});

/** The outputs that are not inputs. The inputs are echoed beside them, since `diff` and stack policies get only outputs. */
export type JobRecord = z.infer<typeof record>;

export function inputsIn({ consoleUrl: _, ...outputs }: Props): Props {
  return Object.fromEntries(Object.entries(outputs).filter(([key]) => !Object.hasOwn(record.shape, key)));
}

export function recordIn(outputs: Props): JobRecord {
  return parseOrExplain(record, outputs, "The stored state of this job");
}

type Reading = Pick<LiveJob, "id" | "status"> & Partial<LiveJob>;

export function recordOf(forward: Reading, reverse: Reading | undefined, kept: JobRecord["progress"]): JobRecord {
  return {
    jobId: forward.id,
    instanceId: forward.instanceId,
    status: forward.status,
    lagSeconds: forward.lagSeconds,
    reverseJobId: reverse?.id,
    reverseStatus: reverse?.status,
    reverseLagSeconds: reverse?.lagSeconds,
    progress: kept,
  };
}

/** The host fails on `undefined`, after the work is done. */
export function outputsOf(inputs: Props, state: JobRecord): Props {
  return plain({
    ...inputs,
    ...state,
    consoleUrl: consoleUrl(state.progress.region),
    progress: { ...state.progress, format: 2 },
  });
}
