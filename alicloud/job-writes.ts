import * as z from "zod";
import { purchaseEngineOf, type FlatEndpoint } from "../model/codec/endpoint";
import { encodeJob, encodeRateLimits, encodeVerification, startingReserve } from "../model/codec/job";
import type { Direction, Phases, Way } from "../model/direction";
import type { JsonObject } from "../model/json";
import type { Billing } from "../model/settings";
import { instanceOf, type Spec } from "../model/spec";
import { ask, tell, wireDirection, type Dts } from "./dts";
import { ifNotFound } from "./errors";
import { optionalText } from "./reply";

// The calls that make, start and remove a job. A call that changes one setting is in that setting's file, in `plan/settings/`.

/** Names a job in a call. A call that lacks the direction acts on the forward job. */
export interface JobRef {
  id: string;
  instanceId: string | undefined;
  way: Way;
}

export function target({ id, instanceId, way }: Partial<JobRef> & Pick<JobRef, "way">): object {
  return { DtsJobId: id, DtsInstanceId: instanceId, SynchronizationDirection: wireDirection[way] };
}

function endpointParams(prefix: string, flat: FlatEndpoint): object {
  const names = Object.entries(flat).map(([field, value]) => [prefix + field, value] as const);
  // DTS capitalizes these names differently for the source and the destination.
  return Object.fromEntries(
    names.map(([name, value]) => [name.replace(/^(DestinationEndpointData)base/, "$1Base"), value]),
  );
}

export function phaseParams({ schema, full }: Phases): object {
  return { StructureInitialization: schema, DataInitialization: full, DataSynchronization: true };
}

function startingLimits({ rateLimits }: Direction): JsonObject {
  const stages = {
    fullDynamicConfig: encodeRateLimits(rateLimits, "full"),
    incDynamicConfig: encodeRateLimits(rateLimits, "incremental"),
  };
  return Object.fromEntries(Object.entries(stages).filter(([, limits]) => Object.keys(limits).length > 0));
}

/** Writes a job's definition, without starting it, and returns its id. With neither id it makes a new, unpaid job. */
export async function configureJob(
  dts: Dts,
  job: Direction,
  name: string,
  on: Partial<Omit<JobRef, "way">>,
  resourceGroupId?: string,
): Promise<string> {
  const flat = encodeJob(job);
  const params = {
    ...target({ ...on, way: job.way }),
    JobType: "SYNC",
    DtsJobName: name,
    ResourceGroupId: resourceGroupId,
    ...endpointParams("SourceEndpoint", flat.source),
    ...endpointParams("DestinationEndpoint", flat.destination),
    ...phaseParams(flat.phases),
    DbList: JSON.stringify(flat.dbList),
    Reserve: JSON.stringify({
      ...startingLimits(job),
      ...startingReserve(job),
      ...flat.reserve,
      autoStartModulesAfterConfig: "none",
    }),
    Checkpoint: job.checkpoint && Math.floor(Date.parse(job.checkpoint) / 1000),
    DataCheckConfigure: job.verification && JSON.stringify(encodeVerification(job.verification, flat.dbList)),
  };
  const reply = await ask(dts, "ConfigureDtsJob", params, z.object({ DtsJobId: z.string().min(1) }), {
    once: !on.id && !on.instanceId,
  });
  return reply.DtsJobId;
}

/** Starts or resumes a job. One that is not paid for only runs its precheck. */
export function startJob(dts: Dts, job: JobRef): Promise<void> {
  return tell(dts, "StartDtsJob", target(job));
}

/** Removes a job and keeps its instance, which gets a new, unconfigured job. */
export function resetJob(dts: Dts, job: JobRef): Promise<void> {
  return tell(dts, "ResetDtsJob", target(job), { once: true });
}

/** Removes a job. Removing the forward job releases a pay-as-you-go instance. */
export function deleteJob(dts: Dts, job: JobRef): Promise<void> {
  return tell(dts, "DeleteDtsJob", { ...target(job), JobType: "SYNC" });
}

/** Removes a job that was never paid for, if it is still there. */
export async function deleteDraft(dts: Dts, id: string): Promise<void> {
  await deleteJob(dts, { id, instanceId: undefined, way: "forward" }).catch(ifNotFound);
}

export function billingTerm(billing: Billing | undefined): { PayType: string; Period?: string; count?: number } {
  if (billing?.type !== "subscription") return { PayType: "PostPaid" };
  const { months } = billing;
  return {
    PayType: "PrePaid",
    ...(months < 12 ? { Period: "Month", count: months } : { Period: "Year", count: months / 12 }),
  };
}

/**
 * Buys an instance for a configured job and starts it; or, with no `jobId`, buys one with an unconfigured job. The call
 * has no idempotency token, so it is sent `once`.
 */
export async function buyInstance(
  dts: Dts,
  spec: Spec,
  jobId?: string,
): Promise<{ instanceId: string; jobId: string | undefined }> {
  const { source, destination } = spec;
  const { instanceClass, billing } = instanceOf(spec);
  const { count, ...payment } = billingTerm(billing);
  const params = {
    Type: "SYNC",
    SyncArchitecture: spec.twoWay ? "bidirectional" : "oneway",
    InstanceClass: instanceClass,
    SourceRegion: source.region,
    DestinationRegion: destination.region,
    // A purchase for a job takes its engines from the job.
    ...(jobId === undefined && {
      SourceEndpointEngineName: purchaseEngineOf(source),
      DestinationEndpointEngineName: purchaseEngineOf(destination),
    }),
    // Despite its name, AutoPay means renewal.
    ...payment,
    UsedTime: count,
    AutoPay: billing?.type === "subscription" && (billing.autoRenew ?? false),
    JobId: jobId,
    AutoStart: jobId !== undefined,
    ResourceGroupId: spec.resourceGroupId,
    DatabaseCount: source.kind === "polardbx-1" ? source.storageCount : undefined,
  };
  const bought = z.object({ InstanceId: z.string().min(1), JobId: optionalText });
  const reply = await ask(dts, "CreateDtsInstance", params, bought, { once: true });
  return { instanceId: reply.InstanceId, jobId: reply.JobId };
}
