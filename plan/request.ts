import type { LiveJob } from "../alicloud/live-job";
import type { Way } from "../model/direction";
import type { Spec } from "../model/spec";

/** A resource's jobs. `lookups` has, for each setting, the value that took a call of its own to read. */
export type LiveJobs = Partial<Record<Way, LiveJob & { lookups?: ReadonlyMap<object, unknown> }>>;

/** In `unsettled`: any part may have been sent. */
export const EVERY_PART = "*";

/** All that a plan is made from. */
export interface PlanRequest {
  /** Absent for a resource that is not in the state yet. */
  stored?: Spec;
  declared: Spec;
  /** Absent when DTS was not asked. The jobs are then taken to be as stored. */
  live?: LiveJobs;
  /** Whether a job of the resource was stopped or deleted outside Pulumi. */
  ended?: boolean;
  /** For a new job: whether it takes the place of one that has just been deleted, with the consent that this needed. */
  isSuccessor?: boolean;
  /** Whether the engine replaces the resource, though `generation` has not risen. */
  forced?: boolean;
  /** Whether the resource has `retainOnDelete`, with which Pulumi would leave the old job running. */
  retained?: boolean;
  /** Parts that an unfinished run may have changed, so the stored values may be wrong. They are set as declared. */
  unsettled?: readonly string[];
  /** In milliseconds since the epoch. */
  now: number;
}

/** For a resource that is in the state. */
export type UpdateRequest = PlanRequest & { stored: Spec };
