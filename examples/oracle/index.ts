import * as pulumi from "@pulumi/pulumi";
import * as dts from "pulumi-alicloud-dts";

const config = new pulumi.Config();

const finance = new dts.SyncJob(
  "finance",
  {
    source: {
      kind: "polardb-mysql",
      instanceId: config.require("clusterId"),
      region: "cn-hangzhou",
      user: "dts",
      password: config.requireSecret("clusterPassword"),
    },
    destination: {
      kind: "oracle",
      // Its name in dts-guard.yaml, which declares what the pack cannot read.
      id: "finance-oracle",
      region: "cn-hangzhou",
      access: { via: "express-connect", vpcId: config.require("vpcId") },
      host: config.require("oracleHost"),
      port: 1521,
      sid: "FIN",
      user: "DTS",
      password: config.requireSecret("oraclePassword"),
    },
    objects: [{ database: "shop", as: "FINANCE", tables: [{ name: "orders", as: "SHOP_ORDERS", where: "total > 0" }] }],
    // Oracle's administrators create the table, and leave it empty.
    phases: { schema: false },
  },
  { protect: true },
);

export const status = finance.status;
