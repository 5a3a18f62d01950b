import { defineAction, optionalText, pageOf, positive, type Product, text } from "../action";
import { finder, paging } from "./common";

const find = finder("polardbx-1", "InvalidDrdsInstanceId.NotFound");

const DescribeDrdsInstance = defineAction({
  params: { DrdsInstanceId: text, RegionId: optionalText },
  run(world, { DrdsInstanceId, RegionId }) {
    const { region = RegionId, role, storageType } = find(world, DrdsInstanceId);
    return {
      Success: true,
      Data: {
        DrdsInstanceId,
        RegionId: region,
        Status: "RUN",
        InstRole: role,
        StorageType: storageType,
        MysqlVersion: 5,
      },
    };
  },
});

const DescribeDrdsDBs = defineAction({
  params: { DrdsInstanceId: text, RegionId: text, ...paging },
  run(world, params) {
    const { databases, storageType } = find(world, params.DrdsInstanceId);
    const Db = pageOf(databases, params.PageNumber, params.PageSize).map(({ name }) => ({
      DbName: name,
      Mode: "HORIZONTAL",
      DbInstType: storageType,
    }));
    return { ...pageFields(params, databases.length), Data: { Db } };
  },
});

const DescribeDrdsDbInstances = defineAction({
  params: { DrdsInstanceId: text, DbName: text, ...paging, PageSize: positive.default(30) },
  run(world, params) {
    const { storage, storageType } = find(world, params.DrdsInstanceId);
    const DbInstance = pageOf(storage, params.PageNumber, params.PageSize).map((id) => {
      const instance = world.databases.find(id, "rds-mysql");
      return {
        DBInstanceId: id,
        DbInstType: storageType,
        Engine: "MySQL",
        EngineVersion: instance?.version,
        RdsInstType: instance?.type,
      };
    });
    return { ...pageFields(params, storage.length), DbInstances: { DbInstance } };
  },
});

function pageFields(params: { PageNumber: number; PageSize: number }, total: number): object {
  return {
    Success: true,
    PageNumber: String(params.PageNumber),
    PageSize: String(params.PageSize),
    Total: String(total),
  };
}

export const drds: Product = {
  name: "drds",
  version: "2019-01-23",
  actions: { DescribeDrdsInstance, DescribeDrdsDBs, DescribeDrdsDbInstances },
};
