import * as z from "zod";
import type { LiveJob } from "../alicloud/live-job";
import { plain } from "../model/json";
import { parseOrExplain } from "../model/problems";
import { isSecret } from "../model/secrets";

/** A resource's inputs or outputs, as the engine hands them over. */
export type Props = Record<string, unknown>;

const progress = z.object({
  /** The layout of a resource's outputs. A release that changes it migrates the old one here. */
  format: z.literal(1, "was written by a later release of pulumi-alicloud-dts; upgrade the package"),
  /** Where the job lives, which after a failed correction need not be where the stored inputs say. */
  region: z.string(),
  /** The marks that the job may bear: two, if a rename was cut short. */
  marks: z.array(z.string()),
  /** The last operation did not end. It is kept here because a refresh erases the engine's own note of that. */
  unfinished: z.boolean(),
  /** That operation gave the job data to load, so the next one waits as `waitUntil` says. */
  loading: z.boolean(),
  /** Sides whose stored password was sent, but may not be in force in every direction. */
  doubtfulPasswords: z.array(z.enum(["source", "destination"])),
});

const standing = z.object({
  jobId: z.string(),
  instanceId: z.string().optional(),
  status: z.string(),
  lagSeconds: z.number().optional(),
  consoleUrl: z.string(),
  reverseJobId: z.string().optional(),
  reverseStatus: z.string().optional(),
  reverseLagSeconds: z.number().optional(),
  progress,
});

/** The outputs that are not inputs. The inputs are echoed beside them, since `diff` and stack policies get only outputs. */
export type Standing = z.infer<typeof standing>;

export function inputsIn(outputs: Props): Props {
  return Object.fromEntries(Object.entries(outputs).filter(([key]) => !Object.hasOwn(standing.shape, key)));
}

export function standingIn(outputs: Props): Standing {
  return parseOrExplain(standing, outputs, "The stored state of this job");
}

type Reading = Pick<LiveJob, "id" | "status"> & Partial<LiveJob>;

export function standingOf(
  forward: Reading,
  reverse: Reading | undefined,
  kept: Omit<Standing["progress"], "format">,
): Standing {
  return {
    jobId: forward.id,
    instanceId: forward.instanceId,
    status: forward.status,
    lagSeconds: forward.lagSeconds,
    reverseJobId: reverse?.id,
    reverseStatus: reverse?.status,
    reverseLagSeconds: reverse?.lagSeconds,
    consoleUrl: `https://dtsnew.console.aliyun.com/sync/${kept.region}`,
    progress: { ...kept, format: 1 },
  };
}

/** The host fails on `undefined`, after the work is done. */
export function outputsOf(inputs: Props, state: Standing): Props {
  return plain({ ...inputs, ...state });
}

/** How Pulumi's wire format marks a secret. */
const SECRET_SIGNATURE = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270" };

/** The engine encrypts an output only where a new input is secret; old inputs that we hand back need marks of their own. */
export function withSecretsMarked(props: Props): Props {
  const marked = (key: string, value: unknown): unknown => {
    if (isSecret(key, value)) return { ...SECRET_SIGNATURE, value };
    if (Array.isArray(value)) return value.map((item) => marked("", item));
    return typeof value === "object" && value !== null ? withSecretsMarked(value as Props) : value;
  };
  return Object.fromEntries(
    Object.entries(props).map(([key, value]) => [key, key === "progress" ? value : marked(key, value)]),
  );
}
