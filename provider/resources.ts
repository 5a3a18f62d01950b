import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import { shortHash } from "../model/mark";
import { isSecret } from "../model/secrets";
import type { syncJobSpec, twoWaySyncSpec } from "../model/spec";
import { SYNC_JOB_TYPE, TWO_WAY_SYNC_TYPE } from "../model/tokens";

/** `T`, where any part may be an Output or a Promise. Tags such as `kind` stay plain, so that the editor can narrow. */
export type Inputs<T> =
  pulumi.Input<T> | (T extends readonly (infer Item)[] ? Inputs<Item>[] : T extends object ? Fields<T> : never);
type Fields<T> = { [K in keyof T]: K extends "kind" | "via" | "generation" ? T[K] : Inputs<T[K]> };

export type SyncJobArgs = Fields<z.input<typeof syncJobSpec>>;
export type TwoWaySyncArgs = Fields<z.input<typeof twoWaySyncSpec>>;

/** Marks each secret where it stands, so that the fields beside it stay readable and known at preview. */
function sealed(value: unknown, key = ""): unknown {
  if (value === undefined || value === null || key === "facts") return value;
  if (isSecret(key, value)) return pulumi.secret(value);
  if (pulumi.Output.isInstance(value)) return value.apply((inner) => sealed(inner));
  if (value instanceof Promise) return value.then((inner) => sealed(inner));
  if (Array.isArray(value)) return value.map((item) => sealed(item));
  if (typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, sealed(item, name)]));
}

/** Names of tables and tags are no secrets, whatever they look like; one secret in a list would hide all of it. */
const neverSecret = new Set(["objects", "waivers", "tags"]);

/** A Promise, since an Output would make the job depend on its parent, and so on all of its siblings. */
function ownerOf(type: string, name: string, parent: pulumi.Resource | undefined): Promise<string> {
  return new Promise((resolve) => {
    pulumi.createUrn(name, type, parent).apply((urn) => resolve(shortHash([pulumi.getOrganization(), urn])));
  });
}

/** What the state holds in place of code. It never changes, so that a new release manages the resources of an old one. */
function shim(exportName: string): string {
  return `exports.handler=()=>require("module").createRequire(process.cwd()+"/")("pulumi-alicloud-dts/provider").${exportName};`;
}

abstract class DtsResource extends pulumi.CustomResource {
  /** The id of the job in DTS; for a two-way link, of the forward job. */
  declare readonly jobId: pulumi.Output<string>;
  /** The id of the DTS instance, which is what is billed. */
  declare readonly instanceId: pulumi.Output<string>;
  /** DTS's status at the last `up` or `refresh`, such as `Synchronizing`. A paused job is `Suspending`. */
  declare readonly status: pulumi.Output<string>;
  /** The lag at the last `up` or `refresh`. Undefined until incremental synchronization has begun. */
  declare readonly lagSeconds: pulumi.Output<number | undefined>;
  /** The DTS console's list of sync jobs in the job's region. */
  declare readonly consoleUrl: pulumi.Output<string>;

  protected constructor(
    type: string,
    provider: string,
    name: string,
    args: SyncJobArgs,
    outputs: string[],
    opts: pulumi.CustomResourceOptions = {},
  ) {
    const props = {
      ...Object.fromEntries(
        ["jobId", "instanceId", "status", "lagSeconds", "consoleUrl", ...outputs].map((key) => [key, undefined]),
      ),
      ...Object.fromEntries(
        Object.entries(args).map(([key, value]) => [key, neverSecret.has(key) ? value : sealed(value, key)]),
      ),
      name: args.name ?? name,
      owner: ownerOf(type, name, opts.parent),
      __provider: shim(provider),
    };
    // In the other order, `up --replace` would resume the old job as the new one and then delete it.
    super(type, name, props, { ...opts, deleteBeforeReplace: true });
  }
}

/** A one-way synchronization job, with the DTS instance that it runs on. */
export class SyncJob extends DtsResource {
  /** @internal Lets `validateResourceOfType` match this class. */
  static readonly __pulumiType = SYNC_JOB_TYPE;

  static override isInstance(value: unknown): value is SyncJob {
    return pulumi.CustomResource.isInstance(value) && Reflect.get(value, "__pulumiType") === SYNC_JOB_TYPE;
  }

  constructor(name: string, args: SyncJobArgs, opts?: pulumi.CustomResourceOptions) {
    super(SYNC_JOB_TYPE, "syncJob", name, args, [], opts);
  }
}

/** Two-way synchronization between two databases: one DTS instance with a job in each direction. */
export class TwoWaySync extends DtsResource {
  /** @internal Lets `validateResourceOfType` match this class. */
  static readonly __pulumiType = TWO_WAY_SYNC_TYPE;

  static override isInstance(value: unknown): value is TwoWaySync {
    return pulumi.CustomResource.isInstance(value) && Reflect.get(value, "__pulumiType") === TWO_WAY_SYNC_TYPE;
  }

  /** The id of the reverse job in DTS. */
  declare readonly reverseJobId: pulumi.Output<string>;
  /** The reverse job's status at the last `up` or `refresh`. */
  declare readonly reverseStatus: pulumi.Output<string>;
  /** The reverse job's lag at the last `up` or `refresh`. */
  declare readonly reverseLagSeconds: pulumi.Output<number | undefined>;

  constructor(name: string, args: TwoWaySyncArgs, opts?: pulumi.CustomResourceOptions) {
    super(TWO_WAY_SYNC_TYPE, "twoWaySync", name, args, ["reverseJobId", "reverseStatus", "reverseLagSeconds"], opts);
  }
}
