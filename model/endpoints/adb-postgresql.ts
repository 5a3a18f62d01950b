import * as z from "zod";
import { text } from "../codec/bindings";
import { cloudInstance, kindIs, login, nonEmpty } from "./fields";
import type { Kind } from "./kind";

export const destination = z.strictObject({
  ...kindIs("adb-postgresql"),
  ...cloudInstance,
  ...login,
  /** The PostgreSQL database that receives the tables. Changing it needs a rebuild. */
  database: nonEmpty,
});

export const kind: Kind = {
  title: "AnalyticDB for PostgreSQL",
  instanceType: "GREENPLUM",
  engine: "GREENPLUM",
  purchaseEngine: "Greenplum",
  fields: { database: text("DatabaseName") },
};
