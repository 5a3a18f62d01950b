import { defineAction, optionalText, type Product, text } from "../action";
import { parametersOf } from "../databases";
import { databaseList, databaseListParams, finder, GB } from "./common";

const find = finder("rds-mysql", "InvalidDBInstanceId.NotFound");

const DescribeDBInstanceAttribute = defineAction({
  params: { DBInstanceId: text, RegionId: optionalText },
  ignores: "Expired",
  run(world, { DBInstanceId, RegionId }) {
    const instance = find(world, DBInstanceId);
    const attributes = {
      DBInstanceId,
      RegionId: instance.region ?? RegionId,
      Engine: "MySQL",
      EngineVersion: instance.version,
      Category: instance.category,
      DBInstanceStatus: "Running",
      DBInstanceType: instance.type,
      DBInstanceClass: instance.instanceClass,
      MasterInstanceId: instance.primaryId,
      DBInstanceStorage: Math.round(instance.storageGb),
      DBInstanceDiskUsed: String(Math.round(instance.storageUsedGb * GB)),
      LockMode: "Unlock",
    };
    return { Items: { DBInstanceAttribute: [attributes] } };
  },
});

const DescribeParameters = defineAction({
  params: { DBInstanceId: text },
  ignores: "ClientToken",
  run(world, { DBInstanceId }) {
    const instance = find(world, DBInstanceId);
    const parameters = parametersOf(instance);
    if (!world.switches.rdsListsBinlogParameters) {
      parameters.delete("binlog_format");
      parameters.delete("binlog_row_image");
    }
    const DBInstanceParameter = [...parameters].map(([ParameterName, ParameterValue]) => ({
      ParameterName,
      ParameterValue,
    }));
    return { Engine: "MySQL", EngineVersion: instance.version, RunningParameters: { DBInstanceParameter } };
  },
});

const DescribeBackupPolicy = defineAction({
  params: { DBInstanceId: text },
  ignores: "BackupPolicyMode CompressType ReleasedKeepPolicy",
  run: (world, { DBInstanceId }) => ({
    LocalLogRetentionHours: find(world, DBInstanceId).localLogRetentionHours,
    LocalLogRetentionSpace: "30",
    LogBackupLocalRetentionNumber: 60,
    HighSpaceUsageProtection: "Disable",
    LogBackupRetentionPeriod: 7,
  }),
});

const DescribeDatabases = defineAction({
  params: { DBInstanceId: text, ...databaseListParams },
  ignores: "DBStatus",
  run: (world, params) => databaseList(find(world, params.DBInstanceId), params),
});

export const rds: Product = {
  name: "rds",
  version: "2014-08-15",
  actions: { DescribeDBInstanceAttribute, DescribeParameters, DescribeBackupPolicy, DescribeDatabases },
};
