import * as pulumi from "@pulumi/pulumi";
import * as dts from "pulumi-alicloud-dts";
import facts from "./dts-facts.json";

const config = new pulumi.Config();
const region = "cn-hangzhou";
const clusterId = config.require("clusterId");

const source: dts.SyncJobArgs["source"] = {
  kind: "polardb-mysql",
  instanceId: clusterId,
  region,
  user: "dts",
  password: config.requireSecret("clusterPassword"),
};

// AnalyticDB wants each table listed with its keys. They come from the facts file, so a new table joins the jobs when
// `dts-guard inspect` next runs. The small one is copied to every node.
const keyedTables = dts.analyticDbObjects(facts, {
  id: clusterId,
  databases: [{ database: "shop", all: true, tables: [{ name: "products", tableType: "dimension" }] }],
});

const reports = new dts.SyncJob(
  "reports",
  {
    source,
    destination: {
      kind: "adb-mysql-3",
      instanceId: config.require("reportsId"),
      region,
      user: "dts",
      password: config.requireSecret("reportsPassword"),
    },
    objects: keyedTables,
  },
  { protect: true },
);

const warehouse = new dts.SyncJob(
  "warehouse",
  {
    source,
    destination: {
      kind: "adb-postgresql",
      instanceId: config.require("warehouseId"),
      region,
      database: "warehouse",
      user: "dts",
      password: config.requireSecret("warehousePassword"),
    },
    objects: keyedTables,
  },
  { protect: true },
);

const archive = new dts.SyncJob(
  "archive",
  {
    source,
    destination: {
      kind: "maxcompute",
      project: config.require("archiveProject"),
      region,
      user: config.require("archiveKeyId"),
      password: config.requireSecret("archiveKeySecret"),
    },
    objects: [{ database: "shop", tables: ["orders"] }],
    rateLimits: { full: { rowsPerSecond: 20_000 } },
  },
  { protect: true },
);

export const status = { reports: reports.status, warehouse: warehouse.status, archive: archive.status };
