const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { afterAll, beforeAll, expect, test } = require("@jest/globals");
const { LocalWorkspace } = require("@pulumi/pulumi/automation");
const { instantDurations, startSimulator } = require("pulumi-alicloud-dts/simulator");

const policyPacks = [join(__dirname, "node_modules/pulumi-alicloud-dts/policies")];
const state = mkdtempSync(join(tmpdir(), "stack-test-"));
const timeout = 180_000;
let simulator;
let stack;

beforeAll(async () => {
  simulator = await startSimulator({ durations: instantDurations });
  stack = await LocalWorkspace.createStack(
    { stackName: "jest", workDir: __dirname },
    { envVars: { ...simulator.env, PULUMI_BACKEND_URL: pathToFileURL(state).href, PULUMI_CONFIG_PASSPHRASE: "test" } },
  );
  await stack.setAllConfig({
    clusterId: { value: "pc-orders" },
    clusterPassword: { value: "not-a-real-password", secret: true },
    standbyId: { value: "rm-standby" },
    standbyPassword: { value: "not-a-real-password", secret: true },
  });
}, timeout);

afterAll(async () => {
  await simulator.close();
  for (const path of [state, join(__dirname, "Pulumi.jest.yaml")]) rmSync(path, { recursive: true, force: true });
});

test(
  "a cluster with binary logging off blocks the preview",
  async () => {
    simulator.setDatabase("pc-orders", { kind: "polardb-mysql", parameters: { loose_polar_log_bin: "OFF" } });

    await expect(stack.preview({ policyPacks })).rejects.toThrow("polardb-binlog-enabled");
  },
  timeout,
);

test(
  "the job is bought once, even if the reply to the purchase is lost",
  async () => {
    simulator.reset();
    simulator.inject({ kind: "lost-reply", action: "CreateDtsInstance" });

    const { outputs } = await stack.up({ policyPacks });

    expect(outputs.status.value).toBe("Synchronizing");
    expect(simulator.ledger.purchases).toHaveLength(1);
  },
  timeout,
);
