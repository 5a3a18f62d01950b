import * as z from "zod";
import { setting } from "../codec/bindings";
import { cloudInstance, kindIs, login, otherAccount, tls } from "./fields";
import type { Kind } from "./kind";

const fields = { ...kindIs("polardb-mysql"), ...cloudInstance, ...login, ...tls };

export const source = z.strictObject({ ...fields, ...otherAccount });

export const destination = z.strictObject({
  ...fields,
  /** The storage engine of tables that DTS creates from now on; `innodb` by default. Changes in place. */
  storageEngine: z.enum(["innodb", "xengine"]).optional(),
});

export const kind: Kind = {
  title: "PolarDB for MySQL",
  instanceType: "PolarDB",
  engine: "PolarDB",
  purchaseEngine: "PolarDB",
  destinationReserve: {
    storageEngine: setting("anySinkTableEngineType", [
      ["innodb", "innodb"],
      ["xengine", "xengine"],
    ]),
  },
};
