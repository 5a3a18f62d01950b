import { ask } from "../../alicloud/dts";
import { readJob } from "../../alicloud/job-reads";
import { readDtsAddresses, readPrecheck } from "../../alicloud/precheck";
import { instantDurations } from "../../simulator";
import { listing, simulate } from "./harness";

const region = "cn-shanghai";

test("a precheck's warnings are told apart from its failures", async () => {
  const { simulator, cloud } = await simulate({ durations: instantDurations });
  const end = { instanceType: "RDS", instanceId: "rm-1", region };
  const { jobId, instanceId } = simulator.outside.createJob({ source: end, destination: end });
  simulator.failPrecheck(["CHECK_BINLOG_ON"]);
  simulator.warnPrecheck(["CHECK_ENGINE"]);
  const dts = { cloud, region };
  const DbList = JSON.stringify({ app: { name: "app", all: true }, crm: { name: "crm", all: true } });
  await ask(dts, "ModifyDtsJob", { DtsInstanceId: instanceId, DbList }, listing.reply);
  const { rejectedChangeId } = await readJob(dts, jobId);
  expect(await readPrecheck(dts, rejectedChangeId)).toMatchObject({
    failures: [{ item: "CHECK_BINLOG_ON", canSkip: false }],
    warnings: [{ item: "CHECK_ENGINE", canSkip: true }],
  });
});

test("DTS's addresses are asked for by both regions", async () => {
  const { simulator, cloud } = await simulate();
  expect(await readDtsAddresses({ cloud, region }, "cn-hangzhou", "internet")).toEqual([
    "198.51.100.0/24",
    "203.0.113.0/24",
  ]);
  expect(simulator.ledger.calls[0].params).toMatchObject({ Region: "cn-hangzhou", DestinationRegion: region });
});
