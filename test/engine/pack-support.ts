import { instantDurations, startSimulator, type Simulator } from "../../simulator";
import type { Result } from "../support/engine";

/** The start of every program: helpers that keep a job to one line. */
export const prelude = `
const pulumi = require("@pulumi/pulumi");
const dts = require("pulumi-alicloud-dts");
const db = (instanceId, more) => ({ kind: "polardb-mysql", instanceId, region: "cn-hangzhou", user: "dts", password: "hunter2", ...more });
const args = (name, from, to, more) => ({ source: db(from), destination: db(to), objects: [{ database: "shop" }], ...more });
const job = (name, from, to, more, opts) => new dts.SyncJob(name, args(name, from, to, more), opts);
const link = (name, from, to, more) => new dts.TwoWaySync(name, args(name, from, to, more));
const official = (type, name, props) => new pulumi.CustomResource("alicloud:" + type, name, props);
`;

/** A simulator for the test file, emptied before each test. */
export function useSimulator() {
  const holder = {} as { simulator: Simulator };
  beforeAll(async () => (holder.simulator = await startSimulator({ durations: instantDurations })));
  beforeEach(() => holder.simulator.reset());
  afterAll(() => holder.simulator.close());
  return holder;
}

export const streamEvents = { PULUMI_ENABLE_STREAMING_JSON_PREVIEW: "true" };

/** The violations of a run with `--json`, as `level policy resource`. The line that each job may get is left out. */
export function violations({ stdout }: Result) {
  return stdout
    .split("\n")
    .flatMap((line) => (line.includes('"policyEvent"') ? [JSON.parse(line).policyEvent] : []))
    .filter(({ policyName }) => policyName !== "not-checked")
    .map(
      ({ enforcementLevel, policyName, resourceUrn }) =>
        `${enforcementLevel} ${policyName} ${resourceUrn.split("::").pop()}`,
    )
    .sort();
}
