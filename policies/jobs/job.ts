import type { Account } from "../../model/account";
import type { FlatJob } from "../../model/codec/job";
import type { Direction, Phases, Way } from "../../model/direction";
import type { Endpoint, Side } from "../../model/endpoints";
import type { JsonObject } from "../../model/json";
import type { DatabaseSelection } from "../../model/objects";
import { routesOf, type Route } from "../../model/overlap";
import type { JobState } from "../../model/status";
import type { ResolvedEnd } from "../estate/databases";
import type { Server } from "../estate/server";
import type { Gap } from "../gap";
import { hiddenGap, type Hidden } from "../hidden";
import type { Resource } from "../resource";
import type { Pair } from "../scope";
import { toolOf, type Tool } from "../tool";

/** The settings that rules read. `exactlyOnce` is whether Exactly-Once writes are on. */
export type Settings = Pick<
  Direction,
  "objects" | "phases" | "reserve" | "existingTables" | "copyTriggers" | "replicateDdl" | "verification"
> & { exactlyOnce: boolean };

/** One direction as a resource declares it, before any evidence. */
export interface Declaration<End = ResolvedEnd> extends Record<Side, End> {
  resource: Resource;
  way: Way;
  twoWay: boolean;
  /** The same for the two directions of one link. */
  link: string;
  /** The credentials that the job is managed with, if they are not the stack's. */
  account?: Account;
  settings: Settings;
  /** The settings whose values are not to be believed. */
  hidden: Partial<Record<keyof Settings, Hidden | "invalid">>;
  /** The objects as they will be on this job, if it runs already. Only for our own jobs into Kafka. */
  objectsOn?: (running: FlatJob) => DatabaseSelection[];
  /** `settings.objects` come from `objectsOn`. */
  hasRunningObjects?: true;
  /** What is wrong with the resource's inputs. */
  problems: readonly string[];
}

/** Thrown on reading a setting that the plan hides. The evaluation reports its gap for the rule that read it. */
export class HiddenSetting extends Error {
  constructor(readonly gap: Gap) {
    super(gap.missing);
  }
}

/** One direction of replication, as rules see it: a two-way link is two of these. */
export class Job {
  readonly resource: Resource;
  readonly way: Way;
  readonly twoWay: boolean;
  /** What this job says of its two ends: region, user, topic and so on. Other jobs may say otherwise of the same server. */
  readonly endpoints: Record<Side, Endpoint>;
  readonly tool: Tool;
  readonly pair: Pair;
  /** The other direction of a two-way link, if the stack has it. */
  opposite: Job | undefined;
  private knownRoutes: Route[] | undefined;

  constructor(
    readonly declaration: Declaration,
    readonly source: Server,
    readonly destination: Server,
    /** Where the job stands in the cloud: `absent` if it is not there, undefined if that was not read. */
    readonly live: JobState | "absent" | undefined,
  ) {
    ({ resource: this.resource, way: this.way, twoWay: this.twoWay } = declaration);
    this.endpoints = { source: declaration.source.endpoint, destination: declaration.destination.endpoint };
    this.tool = toolOf(this.resource);
    this.pair = { source: source.kind, destination: destination.kind, twoWay: this.twoWay };
  }

  /** Whether the job is known to exist already. */
  get exists(): boolean {
    return this.resource.isNew === undefined ? this.live !== undefined && this.live !== "absent" : !this.resource.isNew;
  }

  /** The gap of a job whose source or destination is hidden as a whole. */
  get hiddenEnd(): Gap | undefined {
    const side = this.declaration.source.kindHidden ? "source" : "destination";
    const hidden = this.declaration[side].kindHidden;
    return hidden && hiddenGap(this[side].label, hidden, this.tool);
  }

  /** The gap of a job that does not show the region of an end. */
  get regionGap(): Gap {
    return this.hiddenEnd ?? { missing: `the regions of ${this.resource.name}`, remedy: "Give both as plain text." };
  }

  /** Whether a setting can be read. Call it before reading another job's setting, or that job's gap is reported on this one. */
  knows(name: keyof Settings): boolean {
    return this.declaration.hidden[name] === undefined;
  }

  setting<Name extends keyof Settings>(name: Name): Settings[Name] {
    const hidden = this.declaration.hidden[name];
    if (hidden === undefined) return this.declaration.settings[name];
    const missing = `\`${name}\` of ${this.resource.name}`;
    throw new HiddenSetting(
      hidden === "invalid" ? { missing, remedy: "Correct it." } : hiddenGap(missing, hidden, this.tool),
    );
  }

  get objects(): DatabaseSelection[] {
    return this.setting("objects");
  }

  /** Where each selected table or whole database goes. */
  get routes(): Route[] {
    return (this.knownRoutes ??= routesOf(this.objects));
  }

  get phases(): Phases {
    return this.setting("phases");
  }

  /** Reserve keys that no field covers. Never quote a value: it may be a secret. */
  get reserve(): JsonObject {
    return this.setting("reserve");
  }
}
