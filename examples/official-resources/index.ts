import * as alicloud from "@pulumi/alicloud";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();
const regions = { sourceEndpointRegion: "cn-hangzhou", destinationEndpointRegion: "cn-shanghai" };
const provider = new alicloud.Provider("destination", { region: regions.destinationEndpointRegion });

const instance = new alicloud.dts.SynchronizationInstance(
  "orders",
  {
    ...regions,
    paymentType: "PayAsYouGo",
    instanceClass: "small",
    syncArchitecture: "oneway",
    sourceEndpointEngineName: "PolarDB",
    destinationEndpointEngineName: "MySQL",
  },
  { provider, protect: true },
);

const job = new alicloud.dts.SynchronizationJob(
  "orders",
  {
    ...regions,
    dtsInstanceId: instance.id,
    dtsJobName: "orders",
    sourceEndpointInstanceType: "PolarDB",
    sourceEndpointEngineName: "PolarDB",
    sourceEndpointInstanceId: config.require("clusterId"),
    sourceEndpointUserName: "dts",
    sourceEndpointPassword: config.requireSecret("clusterPassword"),
    destinationEndpointInstanceType: "RDS",
    destinationEndpointEngineName: "MySQL",
    destinationEndpointInstanceId: config.require("standbyId"),
    destinationEndpointUserName: "dts",
    destinationEndpointPassword: config.requireSecret("standbyPassword"),
    dbList: JSON.stringify({ shop: { name: "shop", all: true } }),
    structureInitialization: true,
    dataInitialization: true,
    dataSynchronization: true,
  },
  { provider, protect: true },
);

export const jobId = job.id;
