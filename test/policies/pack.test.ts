import { unknownCheckingProxy } from "@pulumi/policy";
import { UNKNOWN } from "../../model/unknown";
import { dtsPolicies } from "../../policies/index";
import { relay } from "../../policies/crossguard/relay";
import { fromInputs } from "../../policies/crossguard/resources";
import { resourceTypes, type Resource } from "../../policies/resource";
import { startSimulator, type Simulator } from "../../simulator";
import { job, resource } from "./stack";

type Policy = ReturnType<typeof dtsPolicies>[number];

/** Calls each policy's validations in order, as CrossGuard does. */
async function analyze(policies: Policy[], { address: urn, ...rest }: Resource) {
  const reports: string[] = [];
  let calls = 0;
  for (const { name, validateResource } of policies) {
    for (const validate of [validateResource ?? []].flat()) {
      calls++;
      await validate({ urn, ...rest } as never, () => reports.push(name));
    }
  }
  return { reports, calls };
}

test("after the first resource, only the judging policy and those with a finding are called", async () => {
  const heads = ["a", "b", "c", "d"].map((name) => ({
    name,
    description: name,
    enforcementLevel: "mandatory" as const,
  }));
  const policies = relay(heads, {
    resource: async ({ name }) => [{ policy: name, text: "bad" }],
    stack: async () => [],
  });
  const enabled = policies.slice(1);
  expect(await analyze(enabled, resource("t", "none", {}))).toEqual({ reports: [], calls: 3 });
  expect(await analyze(enabled, resource("t", "none", {}))).toEqual({ reports: [], calls: 1 });
  const [c, d] = await Promise.all(["c", "d"].map((name) => analyze(enabled, resource("t", name, {}))));
  expect([c?.reports, d?.reports]).toEqual([["c"], ["d"]]);
});

test("unknowns of every type are copied out of CrossGuard's proxy", () => {
  const props = unknownCheckingProxy({ port: "3eeb2bf0-c639-47a8-9e75-3b44932eb421", list: [{ id: UNKNOWN }, 1] });
  expect(fromInputs({ props } as never).props).toEqual({ port: UNKNOWN, list: [{ id: UNKNOWN }, 1] });
});

test("a misspelt rule in a pack's options is refused", () => {
  expect(() => dtsPolicies({ unwaivable: ["binlog-retension"] })).toThrow('Did you mean "binlog-retention"');
});

describe("during an update", () => {
  let simulator: Simulator;
  const binlog = (value: string) =>
    simulator.setDatabase("src", { kind: "polardb-mysql", parameters: { loose_polar_log_bin: value } });
  const include = ({ id }: { id: string }) => id === "polardb-binlog-enabled";

  beforeAll(async () => {
    simulator = await startSimulator();
    Object.assign(process.env, simulator.env, { PULUMI_NODEJS_DRY_RUN: "false" });
  });
  afterAll(() => simulator.close());

  test("a job is not blocked on a reading from before its cluster was fixed", async () => {
    const policies = dtsPolicies({ include });
    binlog("OFF");
    await analyze(policies, job({ name: "into-it", between: ["other", "src"] }));
    await analyze(policies, resource(resourceTypes.polardbCluster, "cluster", { loosePolarLogBin: "ON" }));
    binlog("ON");
    expect((await analyze(policies, job())).reports).toEqual([]);
  });

  test("a rule that the pack makes unwaivable blocks in spite of a waiver", async () => {
    binlog("OFF");
    const waived = job({ props: { waivers: [{ rule: "polardb-binlog-enabled", reason: "Later" }] } });
    expect((await analyze(dtsPolicies({ include }), waived)).reports).toEqual(["guard-notices"]);
    const strictPack = dtsPolicies({ include, unwaivable: ["polardb-binlog-enabled"] });
    expect((await analyze(strictPack, waived)).reports).toEqual(["polardb-binlog-enabled"]);
  });
});
