import { instantDurations } from "../../simulator";
import { outcome, reverseParams, useSimulator, whole } from "./harness";

const { sim, clock, dts, configure, buy, detail, settle, running, status, list } = useSimulator();
const DAY = 86_400_000;
const failedItems = async (DtsJobId) => {
  const { JobProgress } = await dts("DescribePreCheckStatus", { DtsJobId, JobCode: "01" });
  return JobProgress.filter((item) => item.State === "Failed").map((item) => item.Item);
};

describe("buy first", () => {
  test("a configured job starts itself and passes through every stage", async () => {
    const { InstanceId, JobId } = await buy();
    expect(await status(JobId)).toBe("NotConfigured");
    await configure({ DtsInstanceId: InstanceId });
    const seen = [];
    for (const ms of [0, 1000, 5000, 1000, 3000]) {
      clock.advance(ms);
      const [{ Status, Delay }, [row]] = [await detail(JobId), await list()];
      seen.push([Status, Delay, row.Status, row.Delay]);
    }
    expect(seen).toEqual([
      ["Prechecking", -1, "Prechecking", -1],
      ["Initializing", -1, "Initializing", -1],
      ["synchronizing", 4000, "Synchronizing", 4],
      ["synchronizing", 3000, "Synchronizing", 3],
      ["synchronizing", 0, "Synchronizing", 0],
    ]);
    expect(sim().ledger.initialLoads).toMatchObject([
      { jobId: JobId, direction: "Forward", source: { instanceId: "pc-1" }, objects: [{ database: "shop" }] },
    ]);
  });

  test("zero durations answer at once", async () => {
    sim().reset({ durations: instantDurations });
    const { DtsJobId } = await configure({ DtsInstanceId: (await buy()).InstanceId });
    expect(await detail(DtsJobId)).toMatchObject({ Status: "synchronizing", Delay: 0 });
    await dts("SuspendDtsJob", { DtsJobId });
    expect(await status(DtsJobId)).toBe("Suspending");
  });

  test("Reserve can hold the job, and a started job cannot be configured again", async () => {
    const job = await running({ Reserve: '{"autoStartModulesAfterConfig":"none"}' });
    expect(await status(job.DtsJobId)).toBe("NotStarted");
    await configure(job);
    expect(await outcome(configure(job))).toBe("UpdateJob.OperationDenied.InitStatus");
  });

  test("a repeated purchase sells a second instance", async () => {
    await buy();
    await buy();
    expect(sim().ledger.purchases).toHaveLength(2);
    expect(sim().billable()).toHaveLength(2);
  });
});

describe("configure first", () => {
  test("the precheck is free, and the purchase starts the load", async () => {
    const { DtsJobId } = await configure();
    await dts("StartDtsJob", { DtsJobId });
    expect(await status(DtsJobId)).toBe("NotStarted");
    settle();
    expect(await detail(DtsJobId)).toMatchObject({ Status: "PreCheckPass", DtsInstanceID: "" });
    expect(sim().ledger).toMatchObject({ purchases: [], initialLoads: [] });

    const { InstanceId } = await buy({ JobId: DtsJobId, AutoStart: true });
    settle();
    expect(await detail(DtsJobId)).toMatchObject({ Status: "synchronizing", DtsInstanceID: InstanceId });
    expect(sim().ledger.initialLoads).toHaveLength(1);
  });

  test("without AutoStart the purchase starts nothing", async () => {
    const { DtsJobId } = await configure();
    await buy({ JobId: DtsJobId });
    settle();
    expect(await status(DtsJobId)).toBe("NotStarted");
  });

  test("a job that failed its precheck is corrected in place", async () => {
    sim().setDatabase("pc-1", { kind: "polardb-mysql", accounts: { dts: "right" } });
    const { DtsJobId } = await configure();
    await dts("StartDtsJob", { DtsJobId });
    settle();
    expect(await status(DtsJobId)).toBe("PrecheckFailed");
    await configure({ DtsJobId, SourceEndpointPassword: "right" });
    await dts("StartDtsJob", { DtsJobId });
    settle();
    expect(sim().jobs()).toMatchObject([{ id: DtsJobId, status: "PreCheckPass" }]);
  });
});

describe("precheck", () => {
  const taken = { databases: [{ name: "shop", tables: ["orders"] }] };
  const table = (name) =>
    JSON.stringify({ shop: { name: "shop", all: false, Table: { orders: { name, all: true } } } });
  const selfManaged = { SourceEndpointInstanceType: "ECS", SourceEndpointInstanceID: "i-1", SourceEndpointPort: 3306 };

  test.each([
    ["healthy", {}, {}, {}, []],
    ["binlog off", { parameters: { loose_polar_log_bin: "OFF" } }, {}, {}, ["CHECK_BINLOG_ON"]],
    ["5.6 with binlog on", { version: "5.6" }, {}, {}, []],
    ["minimal row image", { parameters: { binlog_row_image: "MINIMAL" } }, {}, {}, ["CHECK_BINLOG_ROW_IMAGE"]],
    ["wrong password", {}, { accounts: { dts: "other" } }, {}, ["CHECK_CONN_DEST"]],
    ["unlisted instance", {}, {}, { SourceEndpointInstanceID: "pc-2" }, ["CHECK_CONN_SRC"]],
    ["unlisted self-managed server", {}, {}, selfManaged, []],
    ["table exists", {}, taken, { DbList: table("orders") }, ["CHECK_SAME_OBJ"]],
    ["table exists in a whole database", {}, taken, {}, ["CHECK_SAME_OBJ"]],
    ["only other tables exist", { databases: [{ name: "shop", tables: ["items"] }] }, taken, {}, []],
    ["table renamed out of the way", {}, taken, { DbList: table("sales") }, []],
    ["existing tables tolerated", {}, taken, { Reserve: '{"targetTableMode":2}' }, []],
    ["no schema phase", {}, taken, { StructureInitialization: false }, []],
  ])("%s", async (_name, source, destination, params, expected) => {
    const databases = { "pc-1": { kind: "polardb-mysql", ...source }, "rm-1": { kind: "rds-mysql", ...destination } };
    sim().reset({ cloud: { databases } });
    const { DtsJobId } = await running(params);
    expect(await failedItems(DtsJobId)).toEqual(expected);
    expect(await status(DtsJobId)).toBe(expected.length > 0 ? "PrecheckFailed" : "synchronizing");
  });

  test("only skippable items can be skipped", async () => {
    sim().failPrecheck(["CHECK_SRC", "CHECK_AUTH_SRC"]);
    const { DtsJobId } = await running();
    const skip = (item) => outcome(dts("SkipPreCheck", { DtsJobId, Skip: true, SkipPreCheckItems: `["${item}"]` }));
    expect([await skip("CHECK_AUTH_SRC"), await skip("CHECK_SRC")]).toEqual(["InvalidParameter", "ok"]);
    await dts("StartDtsJob", { DtsJobId });
    settle();
    expect(await failedItems(DtsJobId)).toEqual(["CHECK_AUTH_SRC"]);
    sim().clearPrecheck();
    await dts("StartDtsJob", { DtsJobId });
    settle();
    expect(await status(DtsJobId)).toBe("synchronizing");
  });
});

describe("pausing and ending", () => {
  test("a pause lags its reply, lag grows, and resuming loads nothing", async () => {
    const job = await running();
    await dts("SuspendDtsJob", job);
    expect(await status(job.DtsJobId)).toBe("synchronizing");
    clock.advance(60_500);
    expect(sim().jobs()).toMatchObject([{ status: "Suspending", lagSeconds: 60 }]);
    await dts("StartDtsJob", job);
    settle();
    expect(sim().jobs()).toMatchObject([{ status: "Synchronizing", lagSeconds: 0 }]);
    expect(sim().ledger.initialLoads).toHaveLength(1);
  });

  test("after seven days a paused job fails for good", async () => {
    const job = await running();
    sim().outside.pause(job.DtsJobId);
    clock.advance(7 * DAY - 1);
    expect(await status(job.DtsJobId)).toBe("Suspending");
    clock.advance(1);
    expect(await status(job.DtsJobId)).toBe("Failed");
    expect(await outcome(dts("StartDtsJob", job))).toBe("OperationDenied.JobStatus");
  });

  test("a failed initial load resumes as the same load", async () => {
    sim().failInitialLoad("disk full");
    const job = await running();
    expect(await detail(job.DtsJobId)).toMatchObject({ Status: "InitializeFailed", ErrorMessage: "disk full" });
    await dts("StartDtsJob", job);
    settle();
    expect(await status(job.DtsJobId)).toBe("synchronizing");
    expect(sim().ledger.initialLoads).toHaveLength(1);
  });

  test("stopping is final and keeps the instance; deleting releases it", async () => {
    const job = await running();
    await dts("StopDtsJob", job);
    expect(await outcome(dts("StartDtsJob", job))).toBe("OperationDenied.JobStatus");
    expect(sim().billable()).toHaveLength(1);
    await dts("DeleteDtsJob", { DtsInstanceId: job.DtsInstanceId });
    expect(sim().billable()).toEqual([]);
    expect(await outcome(dts("DeleteDtsJob", job))).toBe("Forbidden.InstanceNotFound");
  });

  test("a reset puts a new job on the same instance", async () => {
    const job = await running();
    await dts("ResetDtsJob", job);
    const fresh = await dts("DescribeDtsJobDetail", { DtsInstanceID: job.DtsInstanceId });
    expect(fresh.Status).toBe("NotConfigured");
    expect(fresh.DtsJobId).not.toBe(job.DtsJobId);
    expect(sim().billable()).toHaveLength(1);
  });
});

describe("two-way", () => {
  const twoWay = async () => {
    const forward = await running({}, { SyncArchitecture: "bidirectional" });
    const { DtsJobId } = await configure({ DtsInstanceId: forward.DtsInstanceId, ...reverseParams });
    settle();
    return { forward, reverse: { ...forward, DtsJobId } };
  };

  test("the reverse job is nested in the forward job's row", async () => {
    const { forward, reverse } = await twoWay();
    expect(await list()).toMatchObject([
      { DtsJobId: forward.DtsJobId, ReverseJob: { DtsJobId: reverse.DtsJobId, Status: "Synchronizing" } },
    ]);
    expect(sim().ledger.initialLoads).toHaveLength(1);
  });

  test("ModifyDtsJob without a direction edits the forward job", async () => {
    const { reverse } = await twoWay();
    await dts("ModifyDtsJob", { ...reverse, DbList: whole("shop", "crm") });
    const [forwardJob, reverseJob] = sim().jobs();
    expect([Object.keys(forwardJob.dbList), Object.keys(reverseJob.dbList)]).toEqual([["shop", "crm"], ["shop"]]);
  });

  test("deleting the reverse job leaves the forward one", async () => {
    const { reverse } = await twoWay();
    await dts("DeleteDtsJob", { ...reverse, SynchronizationDirection: "Reverse" });
    expect(sim().jobs()).toMatchObject([{ deleted: false }, { deleted: true }]);
    expect(sim().billable()).toHaveLength(1);
  });

  test("Reverse needs a two-way instance and swapped ends", async () => {
    const { DtsInstanceId: oneWay } = await running();
    const { DtsInstanceId } = await running({}, { SyncArchitecture: "bidirectional" });
    await expect(configure({ DtsInstanceId: oneWay, ...reverseParams })).rejects.toThrow("needs a two-way instance");
    await expect(configure({ DtsInstanceId, SynchronizationDirection: "Reverse" })).rejects.toThrow(
      "forward destination",
    );
  });
});

describe("outside changes", () => {
  const source = { instanceType: "RDS", instanceId: "rm-a", region: "cn-hangzhou" };
  const destination = { instanceType: "RDS", instanceId: "rm-b", region: "cn-shanghai" };

  test("someone else's job is listed but is not in the ledger", async () => {
    const { jobId, reverseJobId } = sim().outside.createJob({ name: "theirs", source, destination, twoWay: true });
    expect(await list()).toMatchObject([
      { DtsJobId: jobId, Delay: 0, ReverseJob: { DtsJobId: reverseJobId, SourceEndpoint: { InstanceID: "rm-b" } } },
    ]);
    expect(sim().ledger).toMatchObject({ purchases: [], initialLoads: [] });
  });

  test.each([
    ["pause", [], { Status: "Suspending" }],
    ["fail", ["duplicate key"], { Status: "Failed", ErrorMessage: "duplicate key" }],
    ["stop", [], { Status: "Finished" }],
    ["delete", [], { Status: "Finished" }],
    ["rename", ["other"], { DtsJobName: "other" }],
    ["setClass", ["large"], { DtsJobClass: "large" }],
    ["setLag", [90], { Delay: 90_000 }],
    ["setStatus", ["Hibernating"], { Status: "Hibernating" }],
    ["setObjects", [{ crm: { name: "crm", all: true } }], { DbObject: expect.stringContaining("crm") }],
  ])("%s", async (change, args, expected) => {
    const { jobId } = sim().outside.createJob({ source, destination });
    sim().outside[change](jobId, ...args);
    settle();
    expect(await detail(jobId)).toMatchObject(expected);
    expect(sim().billable()).toHaveLength(change === "delete" ? 0 : 1);
  });
});
