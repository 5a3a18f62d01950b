import * as z from "zod";
import { cloudInstance, kindIs, optionalLogin } from "./fields";
import type { Kind } from "./kind";

export const destination = z.strictObject({ ...kindIs("adb-mysql-2"), ...cloudInstance, ...optionalLogin });

export const kind: Kind = {
  title: "AnalyticDB for MySQL 2.0",
  instanceType: "ADS",
  engine: "ADS",
  engineAliases: ["ADB20"],
  purchaseEngine: "ADS",
};
