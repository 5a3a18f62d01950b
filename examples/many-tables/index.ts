import * as pulumi from "@pulumi/pulumi";
import * as dts from "pulumi-alicloud-dts";

const config = new pulumi.Config();

// One table for each store. A real list might come from a file, or from the service that opens stores.
const tables = Array.from({ length: 2500 }, (_, index) => ({
  name: `orders_${index + 1}`,
  as: `store_${index + 1}_orders`,
}));

// Choose `jobs` once, with room to grow: four take about 3,700 tables. Another number would load every table again.
const groups = dts.splitTables([{ database: "stores", tables }], { jobs: 4 });

const jobs = groups.map(
  ({ name, objects }) =>
    new dts.SyncJob(
      `stores-${name}`,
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
          facts: { alwaysConfidential: false },
        },
        objects,
      },
      { protect: true },
    ),
);

export const status = jobs.map((job) => job.status);
