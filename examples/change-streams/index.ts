import * as pulumi from "@pulumi/pulumi";
import * as dts from "pulumi-alicloud-dts";

const config = new pulumi.Config();
const region = "cn-hangzhou";

const source: dts.SyncJobArgs["source"] = {
  kind: "polardb-mysql",
  instanceId: config.require("clusterId"),
  region,
  user: "dts",
  password: config.requireSecret("clusterPassword"),
};

const kafka = new dts.SyncJob(
  "kafka",
  {
    source,
    destination: {
      kind: "kafka",
      id: "events-kafka",
      region,
      access: { via: "express-connect", vpcId: config.require("vpcId") },
      host: config.require("kafkaBroker"),
      port: 9092,
      topic: "shop.orders",
      format: "canal-json",
      // Changes to one table stay in order.
      partitionBy: "table",
      // No API tells the pack these.
      facts: { version: "2.7.0", topics: ["shop.orders"], maxRecordBytes: 10 * 2 ** 20 },
    },
    objects: [{ database: "shop", tables: ["orders"] }],
    // Consumers want what happens from now on, not the history.
    phases: { full: false },
  },
  { protect: true },
);

const dataHub = new dts.SyncJob(
  "datahub",
  {
    source,
    destination: { kind: "datahub", project: config.require("dataHubProject"), region },
    objects: [{ database: "shop", tables: [{ name: "customers", columns: ["id", "created_at"], dml: ["insert"] }] }],
  },
  { protect: true },
);

const search = new dts.SyncJob(
  "search",
  {
    source,
    destination: {
      kind: "elasticsearch",
      instanceId: config.require("searchId"),
      region,
      user: "elastic",
      password: config.requireSecret("searchPassword"),
      facts: { freeStorageBytes: 400 * 2 ** 30 },
    },
    objects: [{ database: "shop", tables: ["products"], indexNaming: "database_table" }],
  },
  { protect: true },
);

export const status = { kafka: kafka.status, dataHub: dataHub.status, search: search.status };
