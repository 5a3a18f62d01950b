import { UNKNOWN } from "../../model/unknown";
import { resourceTypes as types } from "../../policies/resource";
import { brief, judged, officialKafkaJob, resource } from "./stack";

function official(name: string, props: object = {}, [from, to] = ["pc-a", "pc-b"]) {
  const end = (side: string, id?: string) => ({
    ...{ [`${side}EndpointInstanceType`]: "PolarDB", [`${side}EndpointEngineName`]: "PolarDB" },
    ...{
      [`${side}EndpointInstanceId`]: id,
      [`${side}EndpointRegion`]: "cn-hangzhou",
      [`${side}EndpointPassword`]: "hunter2",
    },
  });
  const phases = { structureInitialization: true, dataInitialization: true, dataSynchronization: true };
  const all = { dtsInstanceId: name, dbList: '{"shop":{"name":"shop","all":true}}', ...phases };
  return resource(types.officialJob, name, { ...all, ...end("source", from), ...end("destination", to), ...props });
}
const jobOf = async (props: object) => (await judged([official("job", props)])).jobs[0]!;

test.each([
  ["polardb", "POLARDB", "polardb-mysql"],
  ["RDS", "mysql", "rds-mysql"],
  [" express ", "MySQL", "mysql"],
  ["MONGODB", "MongoDB", "custom"],
])("type %j with engine %j is %s", async (sourceEndpointInstanceType, sourceEndpointEngineName, kind) => {
  expect((await jobOf({ sourceEndpointInstanceType, sourceEndpointEngineName })).source.kind).toBe(kind);
});

test("DbList and Reserve are read as people write them", async () => {
  const job = await jobOf({
    dbList: '\n { "shop" : {"Table": {"a": {"name": "b", "shard": 12}}},\r\n"__proto__": {"all": "true"} }',
    reserve: '{"targetTableMode": 2, "a2aFlag": "2.0"}',
  });
  expect(job.routes).toEqual([
    { from: { database: "shop", table: "a" }, to: { database: "shop", table: "b" } },
    { from: { database: "__proto__" }, to: { database: "__proto__" } },
  ]);
  expect(job.setting("existingTables")).toBe("keep");
});

test.each([
  [{ dbList: '{"shop": {"all": true},}' }, "DbList is not valid JSON at character 24"],
  [{ dbList: '{"shop": {"Table": ["a"]}}' }, "DbList.shop.Table must be a JSON object"],
  [{ dbList: "{}" }, "DbList selects nothing"],
  [{ reserve: '{"password": hunter2}' }, "Reserve is not valid JSON"],
])("%j is a finding that names the place, and the other rules still run", async (props, place) => {
  const facts = new Map([["pc-a", { logEnabled: false }]]);
  const report = await judged([official("job", props)], { config: { facts } });
  expect(brief(report)).toEqual(["job-readable job", "polardb-binlog-enabled job"]);
  expect(report.findings[0]?.message).toContain(place);
  expect(JSON.stringify([report.findings, report.notChecked])).not.toContain("hunter2");
});

test("a pair outside the catalogue gets one warning", async () => {
  const redis = { sourceEndpointInstanceType: "REDIS", sourceEndpointEngineName: "Redis" };
  const report = await judged([official("job", redis)]);
  expect([brief(report), report.findings[0]?.level]).toEqual([["known-scenario job"], "warning"]);
});

describe("forward and reverse jobs", () => {
  const only = ["two-way-single-full-sync", "one-way-loop"];
  const pair = (dtsInstanceId: string) => [
    official("there", { dtsInstanceId }),
    official("back", { dtsInstanceId, synchronizationDirection: "Reverse" }, ["pc-b", "pc-a"]),
  ];

  test("are paired by their instance's id", async () => {
    expect(brief(await judged(pair("dts-1"), { only }))).toEqual(["two-way-single-full-sync back"]);
  });

  test.each([types.officialSyncInstance, types.officialInstance])("are paired by a new %s", async (type) => {
    const instance = resource(type, "instance", { syncArchitecture: "bidirectional" });
    const jobs = pair(UNKNOWN).map((job) => ({ ...job, dependencies: { dtsInstanceId: [instance.address] } }));
    expect(brief(await judged([instance, ...jobs], { only }))).toEqual(["two-way-single-full-sync back"]);
  });

  test("are paired by their mirrored ends if the instance is unknown", async () => {
    const report = await judged(pair(UNKNOWN), { only });
    expect(report.findings).toMatchObject([{ rule: "two-way-single-full-sync", resource: "back" }]);
  });
});

test("a Kafka job needs the topics that its DbList maps objects to", async () => {
  const subject = officialKafkaJob({ shop: { name: "shop", Table: { orders: { name: "orders", all: true } } } });
  const facts = new Map([["10.0.0.1:9092", { topics: ["changes"] }]]);
  const { findings } = await judged([subject], { only: ["kafka-topic-exists"], config: { facts } });
  expect(findings.map(({ parts }) => parts.found)).toEqual([expect.stringContaining("has no topic orders")]);
});

test("a fix says what our inputs are called on the official resource, in the user's tool", async () => {
  const subject = official("job", { dbList: '{"shop":{"Table":{"a":{"name":"t"},"b":{"name":"t"}}}}' });
  const fixIn = async (tool?: "terraform") =>
    (await judged([{ ...subject, tool }], { only: ["tables-merged"] })).findings[0]?.fix;
  expect(await fixIn()).toMatch(/On this resource, `as` is the object's `name` in `dbList`\.$/);
  expect(await fixIn("terraform")).toMatch(/in `db_list`\.$/);
});

test("a job that verifies only its changes is held to the limits of verification", async () => {
  const dbList = '{"shop":{"Table":{"a":{"name":"t"},"b":{"name":"t"}}}}';
  const subject = official("job", { dbList, dataCheckConfigure: '{"incrementalDataCheck":true}' });
  expect((await judged([subject], { only: ["verification-no-merge"] })).findings).toHaveLength(1);
});

test("a server behind a CEN is one database, although only our own job gives it an id", async () => {
  const ours = resource(types.syncJob, "ours", {
    source: { kind: "polardb-mysql", instanceId: "pc-a", region: "cn-hangzhou" },
    destination: {
      ...{ kind: "mysql", id: "erp", region: "cn-hangzhou", host: "10.0.0.5", port: 3306 },
      access: { via: "cen", vpcId: "vpc-1", cenId: "cen-1" },
    },
    objects: [{ database: "shop" }],
  });
  const back = official(
    "back",
    {
      ...{ sourceEndpointInstanceType: "CEN", sourceEndpointEngineName: "MySQL" },
      ...{ sourceEndpointIp: "10.0.0.5", sourceEndpointPort: "3306", reserve: '{"srcInstanceId": "cen-1"}' },
    },
    ["vpc-1", "pc-a"],
  );
  expect(brief(await judged([ours, back]))).toEqual(expect.arrayContaining(["one-way-loop ours", "one-way-loop back"]));
});
