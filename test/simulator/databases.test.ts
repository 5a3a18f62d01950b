import { ROAClient } from "@alicloud/pop-core";
import { cloudSchema } from "../../simulator";
import { outcome, useSimulator } from "./harness";

const { sim, client, configure } = useSimulator();
const polardb = (action, params = {}) => client("2017-08-01")(action, { DBClusterId: "pc-1", ...params });
const rds = (action) => client("2014-08-15")(action, { DBInstanceId: "rm-1" });
const drds = (action, params = {}) =>
  client("2019-01-23")(action, { DrdsInstanceId: "drds-1", RegionId: "cn-hangzhou", ...params });
const adb = (action, params = {}) =>
  client("2019-03-15")(action, { DBClusterId: "am-1", RegionId: "cn-hangzhou", ...params });
const elasticsearch = () => {
  const config = {
    endpoint: sim().url,
    apiVersion: "2017-06-13",
    accessKeyId: "simulator",
    accessKeySecret: "simulator",
  };
  return new ROAClient(config).get("/openapi/instances/es-1");
};
const parameters = async () => {
  const { Parameter } = (await polardb("DescribeDBClusterParameters")).RunningParameters;
  return Object.fromEntries(Parameter.map((entry) => [entry.ParameterName, entry.ParameterValue]));
};

test("with no cloud, any id is a healthy database", async () => {
  expect(await parameters()).toMatchObject({
    loose_polar_log_bin: "ON",
    binlog_expire_logs_seconds: "604800",
    character_set_server: "utf8mb4",
  });
  expect(await rds("DescribeBackupPolicy")).toMatchObject({ LocalLogRetentionHours: 168 });
  expect((await rds("DescribeDatabases")).Databases.Database).toEqual([]);
});

test("with a cloud, each product has its own code for an unlisted id", async () => {
  sim().reset({ cloud: { databases: { "pc-1": { kind: "rds-mysql" } } } });
  const replies = [
    polardb("DescribeDBClusterAttribute"),
    rds("DescribeDBInstanceAttribute"),
    drds("DescribeDrdsInstance"),
    adb("DescribeDBClusterAttribute"),
    elasticsearch(),
  ];
  expect(await Promise.all(replies.map(outcome))).toEqual([
    "InvalidDBClusterId.NotFound",
    "InvalidDBInstanceId.NotFound",
    "InvalidDrdsInstanceId.NotFound",
    "InvalidDBCluster.NotFound",
    "InstanceNotFound",
  ]);
});

test("PolarDB 5.6 has its own parameter names; listed values win and null hides", async () => {
  sim().setDatabase("pc-1", {
    kind: "polardb-mysql",
    version: "5.6",
    parameters: { loose_expire_logs_hours: 71, character_set_server: null },
  });
  expect(await parameters()).toEqual({
    loose_polar_log_bin: "ON_WITH_GTID",
    loose_expire_logs_hours: "71",
    binlog_format: "ROW",
    binlog_row_image: "FULL",
  });
  expect(await polardb("DescribeLogBackupPolicy")).toMatchObject({ LogBackupRetentionPeriod: 7 });
});

test("databases are paged, and endpoints described", async () => {
  const databases = [
    ...Array.from({ length: 30 }, (_, n) => ({ name: `d${n}` })),
    { name: "__proto__", charset: "utf8" },
  ];
  sim().setDatabase("pc-1", {
    kind: "polardb-mysql",
    databases,
    endpoints: [{ type: "Custom", host: "ro", readOnly: true }],
  });
  expect((await polardb("DescribeDatabases", { PageNumber: 2 })).Databases.Database).toMatchObject([
    { DBName: "__proto__", CharacterSetName: "utf8" },
  ]);
  expect((await polardb("DescribeDBClusterEndpoints")).Items).toMatchObject([
    { ReadWriteMode: "ReadOnly", AddressItems: [{ ConnectionString: "ro", Port: "3306" }] },
  ]);
});

test("PolarDB-X 1.0 names its storage, and DTS refuses the unsupported kinds", async () => {
  const source = { SourceEndpointInstanceType: "DISTRIBUTED_POLARDBX10", SourceEndpointInstanceID: "drds-1" };
  sim().setDatabase("rm-ro", { kind: "rds-mysql", type: "Readonly", version: "5.7" });
  sim().setDatabase("drds-1", { kind: "polardbx-1", storage: ["rm-ro"], databases: [{ name: "shop" }] });
  expect(await drds("DescribeDrdsDBs")).toMatchObject({ Total: "1", Data: { Db: [{ DbName: "shop" }] } });
  expect((await drds("DescribeDrdsDbInstances", { DbName: "shop" })).DbInstances.DbInstance).toMatchObject([
    { DBInstanceId: "rm-ro", EngineVersion: "5.7" },
  ]);
  expect(await outcome(configure(source))).toBe("DbTypeNotSupport.OnlyReadRDS");
  sim().setDatabase("drds-1", { kind: "polardbx-1", storageType: "POLARDB" });
  expect(await outcome(configure(source))).toBe("DbTypeNotSupport.PolarDBRDS");
});

test("AnalyticDB reports disk use, for times without seconds", async () => {
  sim().setDatabase("am-1", { kind: "adb-mysql-3", diskUsedPercent: 85 });
  const usage = (EndTime) =>
    adb("DescribeDBClusterPerformance", { Key: "AnalyticDB_DiskUsedRatio", StartTime: "2026-01-01T00:00Z", EndTime });
  expect((await usage("2026-01-01T00:10Z")).Performances[0].Series[1].Values[0]).toContain('"85"');
  expect(await outcome(usage("2026-01-01T00:10:00Z"))).toBe("InvalidParameter");
});

test("Elasticsearch answers pop-core's REST client", async () => {
  sim().setDatabase("es-1", { kind: "elasticsearch", specInfo: "1C 2G" });
  expect((await elasticsearch()).Result.nodeSpec.specInfo).toBe("1C 2G");
});

test("a misspelt setting is an error that names it", () => {
  const cloud = { databases: { "rm-1": { kind: "rds-mysql", retention: 3 } } };
  expect(cloudSchema.safeParse(cloud).error.issues).toMatchObject([
    { path: ["databases", "rm-1"], keys: ["retention"] },
  ]);
});
