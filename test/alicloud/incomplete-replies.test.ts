import { listJobs, readJob } from "../../alicloud/job-reads";
import { readAlerts, setAlert } from "../../plan/settings/alerts";
import { required } from "../../alicloud/live-job";
import { simulate } from "./harness";

const region = "cn-hangzhou";
const end = (instanceId: string) => ({ instanceType: "RDS", instanceId, region });

async function withJobs(count: number) {
  const { simulator, cloud } = await simulate();
  const jobs = Array.from({ length: count }, (_, index) =>
    simulator.outside.createJob({ name: `job-${index}`, source: end("rm-1"), destination: end("rm-2") }),
  );
  const lose = (field: string, more = {}) => simulator.inject({ kind: "incomplete", field, times: Infinity, ...more });
  return { simulator, dts: { cloud, region }, jobId: jobs[0].jobId, lose };
}

describe.each(["blank", "null", "absent"])("a field that is %s", (as) => {
  test.each([
    "DtsJobList",
    "TotalRecordCount",
    "DtsJobList[].DtsJobId",
    "DtsJobList[].DtsJobName",
    "DtsJobList[].Status",
  ])("makes a listing fail: %s", async (field) => {
    const { dts, lose } = await withJobs(1);
    lose(field, { as });
    await expect(listJobs(dts)).rejects.toMatchObject({
      code: expect.stringMatching(/^(Incomplete|Unexpected)Reply$/),
    });
  });

  test.each([
    ["DbObject", (job) => job.flat.dbList],
    ["Reserved", (job) => job.flat.reserve],
    ["MigrationMode", (job) => job.flat.phases],
    ["DtsJobClass", (job) => required(job, "instanceClass")],
    ["PayType", (job) => required(job, "subscription")],
  ])("fails only the decision that needs it: %s", async (field, use) => {
    const { dts, jobId, lose } = await withJobs(1);
    lose(field, { as });
    const job = await readJob(dts, jobId);
    expect(job).toMatchObject({ state: "synchronizing", paid: true });
    expect(() => use(job)).toThrow(field);
  });

  test.each(["Type", "State", "DelayRuleTime"])("does not hide an alert: %s", async (field) => {
    const { dts, jobId, lose } = await withJobs(1);
    await setAlert(dts, jobId, "lag", { seconds: 60 });
    lose(`MonitorRules[].${field}`, { as });
    await expect(readAlerts(dts, jobId)).rejects.toThrow(field);
  });
});

test.each([1, 2, 3])("a list whose page %i was empty once is read again", async (atCall) => {
  const { dts, lose } = await withJobs(61);
  const fault = lose("DtsJobList", { atCall, times: 1 });
  expect(await listJobs(dts)).toHaveLength(61);
  expect(fault.struck).toBe(1);
});

test("a job with a garbled object list does not hide the others", async () => {
  const { simulator, dts, jobId } = await withJobs(2);
  simulator.outside.setObjects(jobId, [] as never);
  const lacks = (await listJobs(dts)).map((job) => job.lacks.join());
  expect(lacks.sort()).toEqual(["", "dbList"]);
});

test("a job's error does not quote a secret host or Reserve value", async () => {
  const { simulator, dts, jobId } = await withJobs(1);
  simulator.outside.fail(jobId, "Cannot reach DB.Internal.example:3306 with s3cr%2Ft.");
  const cloud = dts.cloud.with({ secrets: ["db.internal.example", "s3cr/t"] });
  const errors = [await readJob({ cloud, region }, jobId), ...(await listJobs({ cloud, region }))].map(
    (job) => job?.error,
  );
  expect(errors).toEqual(Array(2).fill("Cannot reach [secret]:3306 with [secret]."));
});
