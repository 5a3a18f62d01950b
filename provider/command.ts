import pLimit from "p-limit";
import type { Cloud } from "../alicloud/cloud";
import type { ListedJob } from "../alicloud/live-job";
import type { FlatJob } from "../model/codec/job";
import type { Props } from "./state";

/** What the provider needs from the process that it runs in. */
export interface Host {
  cloud: Cloud;
  log(line: string): void;
  /** How long DTS may take to list a purchase. */
  listingSeconds?: number;
}

/** DTS does not document it. */
const DEFAULT_LISTING_SECONDS = 60;

/** What `check` was asked about a resource. */
export interface Checked {
  /** Absent if the engine gave none: for a new resource, and under `up --replace`. */
  olds?: Props;
  news: Props;
  retained: boolean;
  /** Whether a `delete` that follows is the first half of a replacement. */
  replaces: boolean;
}

/** What the calls of one Pulumi command, which all reach one provider process, have to know of each other. */
export class Command {
  /** By the resource's owner, both old and new. One that is being created is taken out. */
  readonly checked = new Map<unknown, Checked>();
  /** Owners whose old job this command has deleted. No earlier run can have bought its successor. */
  readonly replaced = new Set<string | undefined>();
  /** Jobs that a create has stopped for. After a rename without an alias, the old name must not go on to delete one. */
  readonly contested = new Set<string>();
  /** The jobs that this command is creating, by owner. */
  readonly claims = new Map<string | undefined, { name: string; accountKey: string; flat: FlatJob }>();
  /** By region and account. */
  readonly listings = new Map<string, { jobs: Promise<ListedJob[]>; expires: number }>();
  /** Purchases that come before their job look alike, so they are made one at a time. */
  readonly oneAtATime = pLimit(1);
  private readonly began: number;

  constructor(readonly host: Host) {
    this.began = this.now;
  }

  get now(): number {
    return this.host.cloud.options.clock.now();
  }

  /** How much longer a purchase by an earlier, killed run may stay out of DTS's replies. */
  get unlistedMs(): number {
    return Math.max(0, this.began + (this.host.listingSeconds ?? DEFAULT_LISTING_SECONDS) * 1000 - this.now);
  }
}
