import type { Dts } from "../alicloud/dts";
import type { LiveJob } from "../alicloud/live-job";
import { directionOf, type Direction, type Way } from "../model/direction";
import type { Spec } from "../model/spec";
import type { ChangePlan, Step } from "./change-plan";
import { hasStarted } from "./job-states";
import { EVERY_PART, type LiveJobs, type PlanRequest } from "./request";

/** Says how one setting differs, whether it may change, what that does to the data, and which calls make it so. */
export interface Setting<Found = unknown> {
  /** For a live value that takes a call of its own. It is read before planning, if the program has or had `input`. */
  lookup?: { input: keyof Spec; read(dts: Dts, job: LiveJob): Promise<Found> };
  /** Adds to the plan, and makes no call. `found` is undefined if the lookup was not made. */
  plan(job: Comparison, found: Found | undefined): void;
}

/** One direction's job as stored, as declared and as DTS has it. A setting adds what it finds to the plan through this. */
export class Comparison {
  readonly specs: { stored: Spec; declared: Spec };
  readonly stored: Direction;
  readonly declared: Direction;
  readonly live: LiveJobs[Way];
  /** Whether this plan configures and starts the job, and whether it also buys the instance. */
  readonly launches: boolean;
  readonly buys: boolean;
  private readonly unsettled: ReadonlySet<string>;

  constructor(
    readonly request: PlanRequest,
    readonly way: Way,
    private readonly plan: ChangePlan,
    /** For a job that someone else made: what DTS does not report counts as not set. */
    readonly adopts: boolean,
  ) {
    const { declared, stored = declared, live, unsettled = [] } = request;
    this.specs = { stored, declared };
    this.stored = directionOf(stored, way);
    this.declared = directionOf(declared, way);
    this.live = live?.[way];
    this.launches = live ? !hasStarted(this.live) : !request.stored;
    this.buys = way === "forward" && this.launches && !this.live?.paid && !declared.dtsInstanceId;
    this.unsettled = new Set(this.launches ? [...unsettled, EVERY_PART] : unsettled);
  }

  /** A value as stored and as declared. In a refresh the two are the same, and it is worked out once. */
  both<Value>(valueIn: (direction: Direction, spec: Spec) => Value): [stored: Value, declared: Value] {
    const stored = valueIn(this.stored, this.specs.stored);
    return [stored, this.specs.stored === this.specs.declared ? stored : valueIn(this.declared, this.specs.declared)];
  }

  /** Where an input of this direction is among the resource's inputs. */
  path(...path: string[]): string[] {
    return this.way === "reverse" ? ["reverse", ...path] : path;
  }

  /** The name of a part of the settings: `tags.team`, `reverse.alerts.lag`. */
  part(...path: string[]): string {
    return this.path(...path).join(".");
  }

  isUnsettled(part: string): boolean {
    return this.unsettled.has(part) || this.unsettled.has(EVERY_PART);
  }

  /** The keys under `path` that an unfinished run is known to have written. */
  unsettledKeys(...path: string[]): string[] {
    const prefix = `${this.part(...path)}.`;
    return [...this.unsettled].filter((part) => part.startsWith(prefix)).map((part) => part.slice(prefix.length));
  }

  /** The steps that earlier settings have planned for this job. They are all sent before the next one. */
  get planned(): Step[] {
    return this.plan.steps.filter(({ way }) => way === this.way);
  }

  step(step: Omit<Step, "way">): void {
    this.plan.steps.push({ way: this.way, ...step });
  }

  refuse(field: string, reason: string): void {
    this.plan.refusals.push({ field, reason });
  }

  /** Someone else has changed `part`, and that is kept. A program would match it with `live` at `path`. */
  changedOutside(part: string, path: string[], live: unknown, detail?: string): void {
    this.plan.outside.push({ part, path: this.path(...path), live, detail });
  }

  conflict(field: string): void {
    const reason =
      "it was changed outside Pulumi, and this program changes it in another way. " +
      "Write the live value into the program, or overwrite it with `pulumi up --refresh`.";
    this.plan.refusals.push({ field, reason, conflict: true });
  }

  /** For a setting that DTS's reply lacks. A guess could undo an outside change, or repeat a load or an order. */
  unread(field: string, changes: boolean): void {
    this.plan.unread.push(field);
    if (changes) this.refuse(field, "DTS's reply lacks it, so it was not changed. Run `pulumi up` again.");
  }
}
