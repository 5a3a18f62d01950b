import type { Side } from "../model/endpoints";
import type { ServerFacts, FactName } from "../model/facts/server";
import type { Graph } from "./estate/graph";
import type { Server } from "./estate/server";
import type { ObjectRef, Gap } from "./gap";
import type { Job } from "./jobs/job";
import type { Location } from "./resource";
import type { Scope } from "./scope";

export type { Gap, ObjectRef };

export type Level = "error" | "warning";

/** What a limit is judged from. `runbook` means that no program can check it. */
export type EvidenceKind = "job" | "stack" | "server" | "schema" | "data" | "ddl" | "runtime" | "runbook";

/** One breach of a limit. */
export interface Violation {
  /** What was found, as a sentence. The report adds the rule's `consequence`. */
  found: string;
  /** Where that came from: `server.evidence(...)`. The job's own settings if left out. */
  evidence?: string;
  /** Replaces the rule's `fix` with the one that applies here. */
  fix?: string;
  /** The statement that fixes it, with its identifiers quoted. */
  sql?: string;
  /** The `label` of the server that is at fault, if one is. Waivers can name it. */
  server?: string;
  /** The fact that would settle it, if only the user can declare that. `dts-guard init` writes a stub for it. */
  declare?: FactName;
  /** What waivers match. */
  object?: ObjectRef;
  /** A migration's line. The line that declares the job if left out. */
  location?: Location;
  /** Reports it as a warning, under the rule's `-advisory` twin. */
  advisory?: boolean;
  /** Within one resource, both directions included, violations of a rule with the same cause are one. `found` by default. */
  cause?: string;
}

/** Violations and gaps may be mixed: one table is wrong, another unknown. A generator will do. */
export type Result = Iterable<Violation | Gap>;

export const pass: Result = [];
/** The job is in the rule's scope, but the limit's premise does not hold: it has no full phase, say. */
export const notApplicable = Symbol("not applicable");
export type NotApplicable = typeof notApplicable;

export interface Context {
  /** Every direction of every job in the stack. Index them once, with `memoize`. */
  jobs: readonly Job[];
  /** The same jobs as edges between servers, for rules about several jobs. */
  graph: Graph;
  /**
   * Migrations that may have run since the facts were recorded, and that this run is not given: `any` during a deploy,
   * and in the check of a change those that `deployed` jobs already rely on. If left out, the facts are taken as they are.
   */
  unseenMigrations?: "any" | "deployed";
}

/** What the catalogue says of a documented limit. */
export interface Limit {
  id: string;
  scope: Scope;
  /** The primary kind first. */
  evidence: readonly EvidenceKind[];
  /** What must hold, as one sentence. */
  summary: string;
  /** The vendor's page, if it is not the one for the job's source. */
  url?: string;
}

interface RuleBase extends Limit {
  level: Level;
  /** Part of one of the five headline limits. An unknown that hides it blocks, unless a later step will check it. */
  headline?: true;
  /** What breaks, as one sentence. */
  consequence: string;
  fix: string;
  /**
   * Gives the rule a twin, `ID-advisory`, for the cases that only warn: violations marked `advisory`, and all
   * violations for pairs that are in this `scope` and not in the rule's.
   */
  advisory?: { summary: string; scope?: Scope };
}

export interface JobRule extends RuleBase {
  /** Called for each direction in scope. Reading an input that the plan hides ends it with a gap. */
  check(job: Job, context: Context): Result | NotApplicable;
}

/** A rule about one server alone. It is judged once for each server, and reported on each job that uses the server. */
export interface ServerRule extends RuleBase {
  /** The end of the job that it judges. */
  side: Side;
  checkServer(server: Server, context: Context): Result | NotApplicable;
}

export type Rule = JobRule | ServerRule;

/** Judges a fact, or reports that it is missing. What `judge` finds is about this server, unless it names another. */
export function* withFact<Name extends FactName>(
  server: Server,
  name: Name,
  judge: (value: NonNullable<ServerFacts[Name]>, evidence: string) => Result,
): Result {
  const value = server.fact(name);
  const outcomes = value === undefined ? [server.missing(name)] : judge(value, server.evidence(name));
  for (const outcome of outcomes) yield { server: server.label, ...outcome };
}

/** The same result, with its gaps `optional`. */
export function* ifKnown(result: Result): Result {
  for (const outcome of result) yield "missing" in outcome ? { ...outcome, optional: true } : outcome;
}
