import { Cloud } from "../../alicloud/cloud";
import { emergencySwitch, plannedSwitch } from "../../cli/live/cutover";
import { readTargets } from "../../cli/live/reading";
import { startSimulator, VirtualClock, type Simulator } from "../../simulator";
import { exportOf, job, workspace } from "./support";

const region = "cn-hangzhou";
let simulator: Simulator;
beforeAll(async () => void (simulator = await startSimulator()));
beforeEach(() => simulator.reset());
afterAll(() => simulator.close());

function createJob(name: string, twoWay = false) {
  const end = (instanceId: string) => ({ instanceType: "RDS", engine: "MySQL", instanceId, region });
  return simulator.outside.createJob({ name, twoWay, source: end("rm-a"), destination: end("rm-b") });
}

describe("status", () => {
  test("shows a stack's jobs with what to do, and no password or escape from DTS's text", async () => {
    const [orders, geo] = [createJob("orders"), createJob("geo", true)];
    simulator.outside.fail(orders.jobId, "Access denied with hunter2-secret\u001b[2J");
    simulator.outside.setLag(geo.reverseJobId!, 75);
    const plan = exportOf(
      job("orders", {}, { id: orders.jobId }),
      job("geo", {}, { id: geo.jobId, twoWay: true }),
      job("gone", {}, { id: "nothing" }),
    );
    const { code, stdout } = await workspace({ "plan.json": plan }, simulator.env).run("status", "--plan", "plan.json");
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /^orders +failed .*\n {2}DTS says: Access denied with \[secret\]\\u001b\[2J\n {2}Next: .*pulumi up --refresh/m,
    );
    expect(stdout).toMatch(/^geo \(reverse\) +synchronizing +1m 15s/m);
    expect(stdout).toMatch(/^gone +missing/m);
    expect(simulator.ledger.calls.filter(({ action }) => !action.startsWith("Describe"))).toEqual([]);
  });

  test("lists a region without its ended jobs, and suggests a name", async () => {
    const [orders, old] = [createJob("orders"), createJob("old")];
    simulator.outside.stop(old.jobId);
    const { run } = workspace({}, simulator.env);
    expect(JSON.parse((await run("status", "--region", region, "--format", "json")).stdout).jobs).toMatchObject([
      { name: "orders", jobId: orders.jobId, phase: "synchronizing", lagSeconds: 0 },
    ]);
    expect(await run("status", "order", "--region", region)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"orders"'),
    });
  });
});

describe("cutover", () => {
  const flags = { maxLag: 0, readings: 3, interval: 5 };

  /** Before each reading, the lag of `moving` becomes the next of `lags`. */
  function watch(jobId: string, lags: number[], { twoWay = false, moving = jobId } = {}) {
    const cloud = new Cloud({ env: simulator.env });
    const read = jest.fn(() => {
      simulator.outside.setLag(moving, lags[Math.min(read.mock.calls.length, lags.length) - 1]);
      return readTargets(cloud, [{ name: "orders", jobId, region, twoWay, ours: true }]);
    });
    return { read, clock: new VirtualClock(Date.parse("2030-01-31T08:10:00Z")), progress: jest.fn() };
  }

  test.each([
    [[0, 0, 0], {}, true, 3],
    [[0, 0, 1], {}, false, 3],
    [[1], {}, false, 1],
    [[2, 2, 2], { maxLag: 2 }, true, 3],
    [[2, 3], { maxLag: 2 }, false, 2],
    [[9, 0, 0, 1, 0, 0, 0], { wait: 60 }, true, 7],
    [[9], { wait: 20 }, false, 5],
  ])("with lags %j and %j, ready is %s after %d readings", async (lags, extra, ready, readings) => {
    const watching = watch(createJob("orders").jobId, lags);
    expect(await plannedSwitch(watching, { ...flags, ...extra })).toMatchObject({ ready });
    expect(watching.read).toHaveBeenCalledTimes(readings);
    expect(watching.progress).toHaveBeenCalledTimes(readings - 1);
  });

  test("needs both directions of a two-way link", async () => {
    const { jobId, reverseJobId } = createJob("orders", true);
    const lagging = await plannedSwitch(watch(jobId, [4], { moving: reverseJobId }), flags);
    expect(lagging).toMatchObject({
      ready: false,
      details: ["orders (reverse): it is 4s behind.", expect.stringContaining("heartbeat")],
    });
    const halfMade = await plannedSwitch(watch(createJob("half").jobId, [0], { twoWay: true }), flags);
    expect(halfMade.details).toEqual(["orders (reverse): DTS has no such job."]);
  });

  const emergency = { ...flags, rpo: 300, failedAt: Date.parse("2030-01-31T08:00:00Z") };

  test.each(["Suspending", "Failed", "Initializing", "Finished", "Novel"])(
    "a job that is %s is never ready",
    async (status) => {
      const { jobId } = createJob("orders");
      simulator.outside.setStatus(jobId, status);
      const watching = watch(jobId, [0]);
      expect((await plannedSwitch(watching, { ...flags, wait: 10 })).ready).toBe(false);
      expect(watching.read).toHaveBeenCalledTimes(status === "Initializing" ? 3 : 1);
      expect((await emergencySwitch(watch(jobId, [0]), emergency)).ready).toBe(false);
    },
  );

  // The readings are 600 and 610 seconds after the failure.
  test.each([
    [
      "grows with the clock",
      [640, 650],
      true,
      "up to 40s of changes would be lost, from 2030-01-31T07:59:20Z to 2030-01-31T08:00:00Z",
    ],
    ["grows, and leaves a gap equal to the RPO", [900, 910], false, "up to 5m of changes"],
    ["stands still", [640, 640], false, "up to 10m 40s of changes"],
    ["stands still within the RPO", [299, 299], true, "up to 4m 59s of changes"],
    ["is zero", [0, 0], true, "every change up to 2030-01-31T08:00:00Z"],
  ])("in an emergency, a lag that %s", async (_, lags, ready, loss) => {
    const { jobId } = createJob("orders");
    simulator.outside.setStatus(jobId, "Retrying");
    const verdict = await emergencySwitch(watch(jobId, lags), emergency);
    expect([verdict.ready, verdict.details.join("\n")]).toEqual([ready, expect.stringContaining(loss)]);
  });

  test("exits 0 when ready, 1 when not, and 2 when it cannot tell", async () => {
    const { run } = workspace({}, simulator.env);
    const cutover = (...args: string[]) => run("cutover", "--region", region, "--interval", "10ms", ...args);
    expect((await cutover()).code).toBe(2);
    const { jobId } = createJob("orders");
    expect(await cutover("orders")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("cannot see whether writes"),
    });
    simulator.outside.setLag(jobId, 30);
    expect(await cutover(jobId)).toMatchObject({ code: 1, stdout: expect.stringMatching(/^Not ready/) });
    expect((await cutover("--rpo", "1m", "--failed-at", "2020-01-01T08:00:00+08:00")).code).toBe(0);
    expect((await cutover("--rpo", "1m")).code).toBe(2);
    expect((await cutover("--rpo", "1m", "--failed-at", "2020-01-01T08:00:00Z", "--reverse")).code).toBe(2);
  });
});
