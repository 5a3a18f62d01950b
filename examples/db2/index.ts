import * as pulumi from "@pulumi/pulumi";
import * as dts from "pulumi-alicloud-dts";

const config = new pulumi.Config();

const ledger = new dts.SyncJob(
  "ledger",
  {
    source: {
      kind: "db2",
      // Its name in dts-guard.yaml, which declares what the pack cannot read.
      id: "ledger-db2",
      region: "cn-hangzhou",
      access: { via: "express-connect", vpcId: config.require("vpcId") },
      host: config.require("db2Host"),
      port: 50000,
      database: "CORE",
      user: "dts",
      password: config.requireSecret("db2Password"),
    },
    destination: {
      kind: "rds-mysql",
      instanceId: config.require("rdsId"),
      region: "cn-hangzhou",
      user: "dts",
      password: config.requireSecret("rdsPassword"),
    },
    // A Db2 schema becomes a MySQL database.
    objects: [{ database: "LEDGER", as: "ledger", tables: [{ name: "ENTRIES", as: "entries" }] }],
  },
  { protect: true },
);

export const status = ledger.status;
