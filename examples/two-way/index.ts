import * as pulumi from "@pulumi/pulumi";
import * as dts from "pulumi-alicloud-dts";

const config = new pulumi.Config();

const orders = new dts.TwoWaySync(
  "orders",
  {
    // The initial load and all DDL go from source to destination. Only row changes come back.
    source: {
      kind: "polardb-mysql",
      instanceId: config.require("hangzhouId"),
      region: "cn-hangzhou",
      user: "dts",
      password: config.requireSecret("hangzhouPassword"),
    },
    destination: {
      kind: "polardb-mysql",
      instanceId: config.require("beijingId"),
      region: "cn-beijing",
      user: "dts",
      password: config.requireSecret("beijingPassword"),
    },
    objects: [{ database: "shop" }],
    instanceClass: "large",
    // Each row has a home region, so a conflict is a bug: stop, and lose neither write.
    onConflict: "fail",
    alerts: { lag: { seconds: 30 }, error: {} },
  },
  { protect: true },
);

export const forwardStatus = orders.status;
export const reverseStatus = orders.reverseStatus;
