import * as z from "zod";
import { cloudInstance, kindIs, login, otherAccount, tls } from "./fields";
import type { Kind } from "./kind";

export const source = z.strictObject({
  ...kindIs("rds-mysql"),
  ...cloudInstance,
  ...login,
  ...tls,
  ...otherAccount,
});

export const destination = source;

export const kind: Kind = { title: "RDS for MySQL", instanceType: "RDS", engine: "MYSQL", purchaseEngine: "MySQL" };
