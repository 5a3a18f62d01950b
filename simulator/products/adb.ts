import * as z from "zod";
import { defineAction, optionalText, type Product, text } from "../action";
import { DAY_MS, isoSeconds } from "../clock";
import { invalid } from "../errors";
import { finder } from "./common";

const find = finder("adb-mysql-3", "InvalidDBCluster.NotFound");

const minute = z.iso.datetime({ precision: -1, error: "expected yyyy-MM-ddTHH:mmZ" });

const DescribeDBClusterAttribute = defineAction({
  params: { DBClusterId: text, RegionId: optionalText },
  run(world, { DBClusterId, RegionId }) {
    const { region = RegionId } = find(world, DBClusterId);
    const cluster = { DBVersion: "3.0", Mode: "reserver", DBNodeCount: 2, DBNodeStorage: 500, LockMode: "Unlock" };
    return { Items: { DBCluster: [{ DBClusterId, RegionId: region, ...cluster }] } };
  },
});

const DescribeDBClusterPerformance = defineAction({
  params: {
    DBClusterId: text,
    RegionId: text,
    Key: z.literal("AnalyticDB_DiskUsedRatio"),
    StartTime: minute,
    EndTime: minute,
  },
  ignores: "ResourcePools",
  run(world, { DBClusterId, Key, StartTime, EndTime }) {
    const used = String(find(world, DBClusterId).diskUsedPercent);
    const end = Date.parse(EndTime);
    const span = end - Date.parse(StartTime);
    if (span <= 0 || span > 2 * DAY_MS) throw invalid("EndTime", "it must follow StartTime by at most two days");
    const sample = world.switches.adbSample === "pair" ? JSON.stringify([isoSeconds(end), used]) : used;
    const Series = ["disk_used_ratio", "worker_max_node_disk_used_ratio"].map((Name) => ({ Name, Values: [sample] }));
    return { DBClusterId, StartTime, EndTime, Performances: [{ Key, Unit: "%", Series }] };
  },
});

export const adb: Product = {
  name: "adb",
  version: "2019-03-15",
  actions: { DescribeDBClusterAttribute, DescribeDBClusterPerformance },
};
