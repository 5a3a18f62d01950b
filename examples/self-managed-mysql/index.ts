import * as pulumi from "@pulumi/pulumi";
import * as dts from "pulumi-alicloud-dts";

const config = new pulumi.Config();

const shop = new dts.SyncJob(
  "shop",
  {
    source: {
      kind: "mysql",
      // Its name in dts-facts.json, which stays the same when its address changes.
      id: "onprem-mysql",
      region: "cn-hangzhou",
      access: { via: "express-connect", vpcId: config.require("vpcId") },
      host: config.require("mysqlHost"),
      port: 3306,
      user: "dts",
      password: config.requireSecret("mysqlPassword"),
      facts: { dualPrimary: false },
    },
    destination: {
      kind: "polardb-mysql",
      instanceId: config.require("clusterId"),
      region: "cn-hangzhou",
      user: "dts",
      password: config.requireSecret("clusterPassword"),
    },
    objects: [{ database: "shop" }],
    // The line is shared with production traffic.
    rateLimits: { full: { bytesPerSecond: 20 * 2 ** 20 } },
    verification: { full: true },
    // The load takes longer than a deployment should. `dts-guard status` shows how far it is.
    waitUntil: "started",
  },
  { protect: true },
);

export const status = shop.status;
