import * as z from "zod";
import type { FlatEndpoint } from "../model/codec/endpoint";
import { parseJsonField, type FlatJob } from "../model/codec/job";
import { isObject, type JsonObject } from "../model/json";
import { jobStateOf, type JobState } from "../model/status";
import { incompleteReply } from "./errors";
import { optionalFlag, optionalText, requiredText } from "./reply";
import { vitalsFields, vitalsOf, type Vitals } from "./vitals";

/** The parts of a job's definition that a reply may lack and still be usable. */
type DefinitionPart = "dbList" | "reserve" | "phases";

/**
 * A job as DTS reports it. What the reply left out is `undefined` or in `lacks`, and never a default. Use `required`
 * where a decision depends on such a field.
 */
export interface LiveJob {
  id: string;
  /** Absent until the job is paid for, and perhaps for a while after that. */
  instanceId: string | undefined;
  /** Whether it shows an instance, or has got further than a job gets without one. Never buy for such a job. */
  paid: boolean;
  name: string;
  /** As DTS spells it, with a capital. */
  status: string;
  state: JobState;
  /** Absent until incremental synchronization has begun. */
  lagSeconds: number | undefined;
  /** DTS's own verdict that there is no lag. */
  caughtUp: boolean;
  /**
   * DTS's `Checkpoint`, in milliseconds since the epoch. The API's description leaves open whether that is where
   * incremental synchronization began or where it has got to. Either way the job has got at least this far.
   */
  checkpoint: number | undefined;
  /** Whether it has ever reached its incremental phase. */
  incrementalBegan: boolean;
  /** Unknown if absent, like the next two. */
  instanceClass: string | undefined;
  subscription: boolean | undefined;
  resourceGroupId: string | undefined;
  /** Reading a part that is in `lacks` throws. A field of an end that is absent may be unknown. */
  flat: FlatJob;
  /** The parts of `flat` that the reply left out or garbled. A job that is not configured has none to lack. */
  readonly lacks: DefinitionPart[];
  /** In a row of the list only. Absent if the row has no list of tags, which does not show that there are none. */
  tags?: Record<string, string>;
  /** The sub-job of a change of objects that failed its precheck. In a job's detail only. */
  rejectedChangeId: string | undefined;
  /** The states of the sub-jobs that changes of objects have made. In a job's detail only, and unknown if absent. */
  subJobStates: JobState[] | undefined;
  /** DTS's text for a failure, without the `secrets` of the `Cloud` that read it. It may quote others. */
  error: string | undefined;
  /** PolarDB-X 1.0 sources, in a job's detail only. */
  storageCount: number | undefined;
}

/** A row of the job list, which tells more than a job's detail does. */
export interface ListedJob extends LiveJob {
  /** A reverse job may have a row of its own when its forward job has none. */
  isReverse: boolean;
  /** The initial load's progress. */
  loadedPercent: string | undefined;
  fullVerification: boolean;
  vitals: Vitals;
  reverse: (LiveJob & { vitals: Vitals }) | undefined;
}

/** A field that a decision depends on, or an error if DTS left it out. */
export function required<Job extends LiveJob, Key extends keyof Job & string>(
  job: Job,
  key: Key,
): NonNullable<Job[Key]> {
  return job[key] ?? throwLacking(job.id, key);
}

function throwLacking(jobId: string, what: string): never {
  throw incompleteReply(`Reading job ${jobId}`, `it has no usable ${wireNames.get(what) ?? what}`);
}

const wireNames = new Map([
  ["dbList", "object list (DbObject)"],
  ["reserve", "Reserve (Reserved)"],
  ["phases", "load phases (MigrationMode)"],
  ["instanceId", "instance id (DtsInstanceID)"],
  ["instanceClass", "instance class (DtsJobClass)"],
  ["subscription", "billing method (PayType)"],
  ["lagSeconds", "lag (Delay)"],
]);

const endpoint = z
  .object({
    InstanceType: optionalText,
    EngineName: optionalText,
    InstanceID: optionalText,
    Region: optionalText,
    Ip: optionalText,
    Port: optionalText,
    UserName: optionalText,
    DatabaseName: optionalText,
    OracleSID: optionalText,
    SslSolutionEnum: optionalText,
    AliyunUid: optionalText,
    RoleName: optionalText,
  })
  .nullish();

const job = z.object({
  ...vitalsFields,
  DtsJobId: requiredText,
  Status: requiredText,
  DtsInstanceID: optionalText,
  DtsJobName: optionalText,
  DtsJobClass: optionalText,
  PayType: optionalText,
  ErrorMessage: optionalText,
  Delay: optionalText,
  Checkpoint: optionalText,
  ResourceGroupId: optionalText,
  DatabaseCount: optionalText,
  DbObject: optionalText,
  Reserved: optionalText,
  SourceEndpoint: endpoint,
  DestinationEndpoint: endpoint,
  MigrationMode: z
    .object({
      StructureInitialization: optionalFlag,
      DataInitialization: optionalFlag,
      FullDataCheck: optionalFlag,
      IncDataCheck: optionalFlag,
    })
    .nullish(),
  DataSynchronizationStatus: z.object({ Status: optionalText, NeedUpgrade: optionalFlag }).nullish(),
  SubSyncJob: z.array(z.object({ DtsJobId: optionalText, Status: optionalText })).nullish(),
});

const sslModes = new Map([
  ["DISABLE", "0"],
  ["ENABLE_WITH_CERTIFICATE", "1"],
  ["ENABLE_ONLY_4_KAFKA_SCRAM_SHA_256", "3"],
]);

function flatEndpoint(reply: z.infer<typeof endpoint>): FlatEndpoint {
  if (!reply) return {};
  const { Ip, AliyunUid, RoleName, SslSolutionEnum, ...same } = reply;
  // Zhangjiakou has two region ids.
  const Region = same.Region === "cn-zhangbei" ? "cn-zhangjiakou" : same.Region;
  return { ...same, Region, IP: Ip, OwnerID: AliyunUid, Role: RoleName };
}

type JobReply = z.infer<typeof job>;

/** A job that is not paid for gets no further than these. */
const mayBeUnpaid: JobState[] = ["not-started", "prechecking", "precheck-passed", "precheck-failed", "ended"];

/** The name holds the resource's mark. Without a name, it is unknown whose job this is. */
function requireName(reply: JobReply, context: z.RefinementCtx): void {
  const state = jobStateOf(reply.Status);
  if (reply.DtsJobName || state === "unconfigured" || state === "ended") return;
  context.addIssue({ code: "custom", path: ["DtsJobName"], message: "is missing" });
}

/** A configured job has at least one key in either of its JSON fields. */
function jsonField(text: string | undefined): JsonObject | undefined {
  try {
    const value = parseJsonField(text, "field");
    return Object.keys(value).length > 0 ? value : undefined;
  } catch {
    return undefined;
  }
}

type Definition = { [Part in DefinitionPart]: FlatJob[Part] | undefined };

function definitionOf(reply: JobReply): Definition {
  if (jobStateOf(reply.Status) === "unconfigured") {
    return { dbList: {}, reserve: {}, phases: { schema: false, full: false } };
  }
  const srcSSL = sslModes.get(reply.SourceEndpoint?.SslSolutionEnum ?? "");
  const destSSL = sslModes.get(reply.DestinationEndpoint?.SslSolutionEnum ?? "");
  const reserve = jsonField(reply.Reserved);
  const { StructureInitialization: schema, DataInitialization: full } = reply.MigrationMode ?? {};
  return {
    dbList: jsonField(reply.DbObject),
    reserve: reserve && { ...reserve, ...(srcSSL && { srcSSL }), ...(destSSL && { destSSL }) },
    phases: schema === undefined || full === undefined ? undefined : { schema, full },
  };
}

function progressOf(
  reply: JobReply,
  delayUnitsPerSecond: number,
): Pick<LiveJob, "lagSeconds" | "caughtUp" | "checkpoint" | "incrementalBegan"> {
  const delay = Number(reply.Delay);
  const stage = reply.DataSynchronizationStatus?.Status;
  // Each of these can show that the phase has not begun. Either will do where the other is missing.
  const signs = [reply.Delay && delay >= 0, stage && !/^(NotStarted|Checking)$/i.test(stage)];
  return {
    lagSeconds: delay >= 0 ? delay / delayUnitsPerSecond : undefined,
    caughtUp: delay === 0 || stage === "Catched",
    checkpoint: Number(reply.Checkpoint) > 0 ? Number(reply.Checkpoint) * 1000 : undefined,
    incrementalBegan: signs.includes(true) && !signs.includes(false),
  };
}

function liveJob(reply: JobReply, delayUnitsPerSecond: number): LiveJob {
  const id = reply.DtsJobId;
  const state = jobStateOf(reply.Status);
  const change = (...states: JobState[]): string | undefined =>
    reply.SubSyncJob?.find(({ Status = "" }) => states.includes(jobStateOf(Status)))?.DtsJobId;
  // Polls and listings mostly need the status alone, and an object list can be a megabyte.
  let parsed: Definition | undefined;
  const definition = (): Definition => (parsed ??= definitionOf(reply));
  return {
    id,
    instanceId: reply.DtsInstanceID,
    paid: reply.DtsInstanceID !== undefined || !mayBeUnpaid.includes(state),
    name: reply.DtsJobName ?? "",
    status: reply.Status.charAt(0).toUpperCase() + reply.Status.slice(1),
    // Added objects are loaded by a sub-job, while the job itself may read as healthy.
    state: state === "synchronizing" && change("prechecking", "loading") ? "changing" : state,
    ...progressOf(reply, delayUnitsPerSecond),
    rejectedChangeId: change("precheck-failed"),
    subJobStates: reply.SubSyncJob?.map(({ Status = "" }) => jobStateOf(Status)),
    error: reply.ErrorMessage,
    instanceClass: reply.DtsJobClass?.toLowerCase().replace(/^xxlarge$/, "2xlarge"),
    subscription: reply.PayType === undefined ? undefined : /^pre/i.test(reply.PayType),
    resourceGroupId: reply.ResourceGroupId,
    storageCount: Number(reply.DatabaseCount) || undefined,
    flat: {
      source: flatEndpoint(reply.SourceEndpoint),
      destination: flatEndpoint(reply.DestinationEndpoint),
      get dbList() {
        return definition().dbList ?? throwLacking(id, "dbList");
      },
      get reserve() {
        return definition().reserve ?? throwLacking(id, "reserve");
      },
      get phases() {
        return definition().phases ?? throwLacking(id, "phases");
      },
    },
    get lacks() {
      return (["dbList", "reserve", "phases"] as const).filter((part) => !definition()[part]);
    },
  };
}

/** `Delay` is in milliseconds here, and in seconds in the list. */
export const jobDetail = job.superRefine(requireName).transform((reply) => liveJob(reply, 1000));

/** Undefined if the reply has no list at all. */
export const tagList = z
  .array(z.object({ TagKey: requiredText, TagValue: optionalText }))
  .nullish()
  .transform((tags) => (tags ? Object.fromEntries(tags.map((tag) => [tag.TagKey, tag.TagValue ?? ""])) : undefined));

/** A one-way job may have an empty object here. One with an id or a status is a job, and must be whole. */
const reverseJob = z.preprocess(
  (value) => (isObject(value) && (value.DtsJobId || value.Status) ? value : undefined),
  job.optional(),
);

export const listedJob = job
  .extend({
    DtsJobDirection: optionalText,
    TagList: tagList,
    DataInitializationStatus: z.object({ Percent: optionalText }).nullish(),
    ReverseJob: reverseJob,
  })
  .superRefine(requireName)
  .transform((row): ListedJob =>
    Object.assign(liveJob(row, 1), {
      isReverse: row.DtsJobDirection?.toLowerCase() === "reverse",
      tags: row.TagList,
      loadedPercent: row.DataInitializationStatus?.Percent,
      fullVerification: row.MigrationMode?.FullDataCheck ?? false,
      vitals: vitalsOf(row),
      reverse: row.ReverseJob && Object.assign(liveJob(row.ReverseJob, 1), { vitals: vitalsOf(row.ReverseJob) }),
    }),
  );
