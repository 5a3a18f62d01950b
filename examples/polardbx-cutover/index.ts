import * as pulumi from "@pulumi/pulumi";
import * as dts from "pulumi-alicloud-dts";

const config = new pulumi.Config();

const orders = new dts.SyncJob(
  "orders",
  {
    source: {
      kind: "polardbx-1",
      instanceId: config.require("activeId"),
      region: "cn-hangzhou",
      user: "dts",
      password: config.requireSecret("activePassword"),
      storageCount: 2,
    },
    destination: {
      kind: "polardbx-1",
      instanceId: config.require("standbyId"),
      region: "cn-shanghai",
      user: "dts",
      password: config.requireSecret("standbyPassword"),
    },
    // DTS makes no tables here. Create them at the destination first, with the same sharding.
    objects: [{ database: "shop", tables: ["orders"] }],
    instanceClass: "large",
    alerts: { lag: { seconds: 10 }, error: {} },
  },
  { protect: true },
);

export const status = orders.status;
