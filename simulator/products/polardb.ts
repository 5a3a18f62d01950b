import * as z from "zod";
import { defineAction, optionalText, type Product, text } from "../action";
import { parametersOf } from "../databases";
import { databaseList, databaseListParams, finder, GB } from "./common";

const find = finder("polardb-mysql", "InvalidDBClusterId.NotFound");

const DescribeDBClusterAttribute = defineAction({
  params: { DBClusterId: text, RegionId: optionalText },
  ignores: "DescribeType",
  run(world, { DBClusterId, RegionId }) {
    const cluster = find(world, DBClusterId);
    return {
      DBClusterId,
      RegionId: cluster.region ?? RegionId,
      Engine: "POLARDB",
      DBType: "MySQL",
      DBVersion: cluster.version,
      DBClusterStatus: "Running",
      Category: cluster.category,
      LockMode: "Unlock",
      StorageUsed: Math.round(cluster.storageUsedGb * GB),
      StorageMax: Math.round(cluster.storageGb * GB),
      DBNodes: [
        { DBNodeId: "pi-writer", DBNodeRole: "Writer" },
        { DBNodeId: "pi-reader", DBNodeRole: "Reader" },
      ],
    };
  },
});

const DescribeDBClusterParameters = defineAction({
  params: { DBClusterId: text, DescribeType: z.literal("Normal").optional() },
  run(world, { DBClusterId }) {
    const cluster = find(world, DBClusterId);
    const Parameter = [...parametersOf(cluster)].map(([ParameterName, ParameterValue]) => ({
      ParameterName,
      ParameterValue,
      ParameterStatus: "Normal",
    }));
    return {
      DBClusterId,
      Engine: "POLARDB",
      DBType: "MySQL",
      DBVersion: cluster.version,
      RunningParameters: { Parameter },
    };
  },
});

const DescribeDBClusterEndpoints = defineAction({
  params: { DBClusterId: text },
  ignores: "DBEndpointId DescribeType PolarFsInstanceId",
  run(world, { DBClusterId }) {
    const primary = { type: "Primary", host: `${DBClusterId}.polardb.example`, port: 3306, readOnly: false };
    const { endpoints = [primary] } = find(world, DBClusterId);
    return {
      Items: endpoints.map(({ type, host, port, readOnly }, index) => ({
        DBClusterId,
        DBEndpointId: `pe-${index + 1}`,
        EndpointType: type,
        ReadWriteMode: readOnly ? "ReadOnly" : "ReadWrite",
        Nodes: readOnly ? "pi-reader" : "pi-writer",
        AddressItems: [{ ConnectionString: host, Port: String(port), NetType: "Private" }],
      })),
    };
  },
});

/** Looks like binlog retention and is not: it is about the redo log, and reads the same with binlog off. */
const DescribeLogBackupPolicy = defineAction({
  params: { DBClusterId: text },
  run(world, { DBClusterId }) {
    find(world, DBClusterId);
    return { EnableBackupLog: 1, LogBackupRetentionPeriod: 7 };
  },
});

const DescribeDatabases = defineAction({
  params: { DBClusterId: text, ...databaseListParams },
  run: (world, params) => databaseList(find(world, params.DBClusterId), params),
});

export const polardb: Product = {
  name: "polardb",
  version: "2017-08-01",
  actions: {
    DescribeDBClusterAttribute,
    DescribeDBClusterParameters,
    DescribeDBClusterEndpoints,
    DescribeLogBackupPolicy,
    DescribeDatabases,
  },
};
