import * as alicloud from "@pulumi/alicloud";
import * as pulumi from "@pulumi/pulumi";
import * as dts from "pulumi-alicloud-dts";

const config = new pulumi.Config();
const region = "cn-hangzhou";
const password = config.requireSecret("clusterPassword");
const provider = new alicloud.Provider(region, { region });

const cluster = new alicloud.polardb.Cluster(
  "orders",
  {
    dbType: "MySQL",
    dbVersion: "8.0",
    dbNodeClass: "polar.mysql.x4.large",
    payType: "PostPaid",
    vswitchId: config.require("vswitchId"),
    // A new cluster has binary logging off, and turning it on later restarts the cluster.
    loosePolarLogBin: "ON",
    parameters: [{ name: "binlog_expire_logs_seconds", value: String(7 * 24 * 3600) }],
  },
  { provider, protect: true },
);

const shop = new alicloud.polardb.Database(
  "shop",
  {
    dbClusterId: cluster.id,
    dbName: "shop",
    // The default, utf8, cannot store emoji.
    characterSetName: "utf8mb4",
  },
  { provider, protect: true },
);

const account = new alicloud.polardb.Account(
  "dts",
  {
    dbClusterId: cluster.id,
    accountName: "dts",
    accountPassword: password,
  },
  { provider },
);

const grant = new alicloud.polardb.AccountPrivilege(
  "dts-reads-shop",
  {
    dbClusterId: cluster.id,
    accountName: account.accountName,
    accountPrivilege: "ReadOnly",
    dbNames: [shop.dbName],
  },
  { provider },
);

const orders = new dts.SyncJob(
  "orders",
  {
    source: { kind: "polardb-mysql", instanceId: cluster.id, region, user: account.accountName, password },
    destination: {
      kind: "rds-mysql",
      instanceId: config.require("standbyId"),
      region: "cn-shanghai",
      user: "dts",
      password: config.requireSecret("standbyPassword"),
      facts: { alwaysConfidential: false },
    },
    objects: [{ database: shop.dbName }],
  },
  // The job takes no output from the grant, but its precheck fails without it.
  { dependsOn: [grant], protect: true },
);

export const clusterId = cluster.id;
export const status = orders.status;
