import type { Way } from "../model/direction";
import type { JobClient } from "./job-client";

/** The steps that bring a resource to its declared inputs. The preview shows it, and `up` sends its steps and nothing else. */
export interface ChangePlan {
  /** In the order in which they are sent. None is sent if there is a refusal. */
  steps: Step[];
  refusals: Refusal[];
  /** What was changed outside Pulumi, and is kept. */
  outside: OutsideChange[];
  /** What could not be compared with the live job, because DTS's reply lacked it. */
  unread: string[];
}

export interface Step {
  way: Way;
  /** For the preview: "adds shop.refunds (loads it)". It never quotes a value that could be a secret. */
  says: string;
  /** The parts of the settings that it writes, such as `tags.team`. If the run fails, they are unsettled. */
  parts: string[];
  effects?: Effect[];
  /** Only a step that others must recognize has one. */
  kind?: "launch" | "delete" | "password" | "repoint" | "objects" | "pause" | "resume";
  /** Whether it gives the job data to load, so that `up` waits for the job to catch up. */
  loads?: boolean;
  /** Makes the calls. The provider itself launches and deletes a job, so those two steps have none. */
  send?: (job: JobClient) => Promise<void>;
}

/** What a step does to the data or to the bill. */
export type Effect = Notice | Risk;

/** An effect that the preview shows. */
export interface Notice {
  kind: "loads" | "reloads" | "not-loaded" | "unverified" | "stops-replicating" | "replays" | "undoes" | "irreversible";
  object: string;
}

/** An effect that is refused unless `accept` names it. */
export interface Risk {
  kind: "missing-rows" | "missing-columns" | "stale-rows" | "lost-writes" | "no-writes" | "outage" | "takeover";
  object: string;
  /** The input that causes it. */
  field: string;
  /** What would go wrong, and how to avoid it. */
  reason: string;
  /** What else the consent is tied to. */
  basis?: string;
}

/** A change that cannot be made. No reason quotes a value that could be a secret. */
export interface Refusal {
  field: string;
  reason: string;
  /** Set where the program and someone else have changed the same thing. */
  conflict?: true;
}

/** An input that the live job does not match. */
export interface OutsideChange {
  part: string;
  path: string[];
  /** What a program would write at `path` to match the job. It may be a secret. */
  live: unknown;
  /** More than the path says, without any secret. */
  detail?: string;
}

export const REBUILD_ADVICE =
  "That takes a rebuild: the job is deleted, a new one is bought, and all data is loaded again. To accept that cost, raise `generation`.";

export function planOf(steps: Step[]): ChangePlan {
  return { steps, refusals: [], outside: [], unread: [] };
}

export function refused(...refusals: Refusal[]): ChangePlan {
  return { ...planOf([]), refusals };
}

export function effectsIn(steps: readonly Step[]): Effect[] {
  return steps.flatMap(({ effects = [] }) => effects);
}

/** The plan with effects that belong to it as a whole. They are put on its first step. */
export function withEffects({ steps: [first, ...rest], ...plan }: ChangePlan, effects: Effect[]): ChangePlan {
  return { ...plan, steps: first ? [{ ...first, effects: [...effects, ...effectsIn([first])] }, ...rest] : [] };
}
