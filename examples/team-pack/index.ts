import * as pulumi from "@pulumi/pulumi";
import * as dts from "pulumi-alicloud-dts";

const config = new pulumi.Config();

const orders = new dts.SyncJob(
  "orders",
  {
    source: {
      kind: "polardb-mysql",
      instanceId: config.require("clusterId"),
      region: "cn-hangzhou",
      user: "dts",
      password: config.requireSecret("clusterPassword"),
    },
    destination: {
      kind: "rds-mysql",
      instanceId: config.require("standbyId"),
      region: "cn-shanghai",
      user: "dts",
      password: config.requireSecret("standbyPassword"),
    },
    objects: [{ database: "shop" }],
    alerts: { lag: { seconds: 60 }, error: {} },
    tags: { team: "payments" },
  },
  { protect: true },
);

export const jobId = orders.jobId;
export const status = orders.status;
