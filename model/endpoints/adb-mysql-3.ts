import * as z from "zod";
import { cloudInstance, kindIs, login } from "./fields";
import type { Kind } from "./kind";

export const destination = z.strictObject({ ...kindIs("adb-mysql-3"), ...cloudInstance, ...login });

export const kind: Kind = {
  title: "AnalyticDB for MySQL 3.0",
  instanceType: "ADS",
  engine: "ADB30",
  purchaseEngine: "ADB30",
};
