import * as z from "zod";
import { text } from "../codec/bindings";
import { kindIs, login, nonEmpty, otherAccount, selfManaged } from "./fields";
import type { Kind } from "./kind";

export const source = z.strictObject({
  ...kindIs("db2"),
  ...selfManaged,
  ...login,
  ...otherAccount,
  /** The Db2 database to connect to. Changing it needs a rebuild. */
  database: nonEmpty.optional(),
});

export const kind: Kind = {
  title: "Db2 for LUW",
  engine: "DB2",
  purchaseEngine: "DB2",
  fields: { database: text("DatabaseName") },
};
