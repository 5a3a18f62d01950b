import { basic, polardb, rds } from "./driver";

export const selfManaged = {
  kind: "mysql",
  region: "cn-hangzhou",
  host: "10.0.0.1",
  port: 3306,
  user: "dts",
  password: "source-pw-1",
};

/** One change of each kind that is made in place, with what the simulator must show afterwards. */
export const edits = {
  name: { to: { name: "sales" }, job: { name: expect.stringMatching(/^sales-pulumi-/) } },
  objects: {
    to: { objects: [{ database: "shop", tables: ["items", "users"] }] },
    job: { dbList: { shop: { Table: { items: {}, users: {} } } } },
  },
  passwords: {
    to: { source: { ...polardb, password: "source-pw-2" }, destination: { ...rds, password: "destination-pw-2" } },
    job: { source: { password: "source-pw-2" }, destination: { password: "destination-pw-2" } },
    reverse: { destination: { password: "source-pw-2" }, source: { password: "destination-pw-2" } },
  },
  user: {
    to: { source: { ...polardb, user: "replica" } },
    job: { source: { user: "replica" } },
    reverse: { destination: { user: "replica" } },
  },
  address: {
    from: { source: selfManaged },
    to: { source: { ...selfManaged, host: "10.0.0.2", port: 3307, password: "source-pw-2" } },
    job: { source: { ip: "10.0.0.2", port: "3307", password: "source-pw-2" } },
    reverse: { destination: { ip: "10.0.0.2", port: "3307", password: "source-pw-2" } },
  },
  reserve: {
    to: { source: { ...polardb, tls: true }, reserve: { maxRetryTime: 600 } },
    job: { reserve: { srcSSL: "1", maxRetryTime: "600" } },
    reverse: { reserve: { destSSL: "1" } },
  },
  class: { to: { instanceClass: "large" }, instance: { instanceClass: "large" } },
  billing: {
    from: { billing: { type: "subscription", months: 1 } },
    to: { billing: { type: "pay-as-you-go" } },
    instance: { payType: "PostPaid" },
  },
  tags: {
    from: { tags: { team: "data", old: "x" } },
    to: { tags: { team: "platform" }, resourceGroupId: "rg-new" },
    instance: { tags: expect.not.objectContaining({ old: "x" }), resourceGroupId: "rg-new" },
  },
  operations: {
    to: {
      alerts: { lag: { seconds: 60 }, error: {} },
      tuning: { incremental: { "sink.batch.size.maximum": 512 } },
      rateLimits: { incremental: { rowsPerSecond: 100 } },
    },
    job: {
      alerts: { delay: { enabled: true, threshold: 60 }, error: { enabled: true } },
      tuning: { incremental: { "sink.batch.size.maximum": "512" } },
      rateLimits: { incremental: { "dts.datamove.source.rps.max": 100 } },
    },
    reverse: { alerts: { error: { enabled: true } } },
  },
  pause: { to: { state: "paused" }, job: { status: "Suspending" }, reverse: { status: "Suspending" } },
  resume: { from: { state: "paused" }, to: { state: "running" }, job: { status: "Synchronizing" } },
} as Record<string, { from?: object; to: object; job?: object; reverse?: object; instance?: object }>;

export const before = (edit: string) => ({ ...basic, ...edits[edit].from });
export const after = (edit: string) => ({ ...before(edit), ...edits[edit].to });
