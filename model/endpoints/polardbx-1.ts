import * as z from "zod";
import { cloudInstance, kindIs, login, otherAccount } from "./fields";
import type { Kind } from "./kind";

export const destination = z.strictObject({ ...kindIs("polardbx-1"), ...cloudInstance, ...login });

export const source = destination.extend({
  ...otherAccount,
  /** How many RDS instances store its data. DTS asks when an instance is bought. Changing it needs a rebuild. */
  storageCount: z.int().min(1),
});

export const kind: Kind = {
  title: "PolarDB-X 1.0",
  instanceType: "DISTRIBUTED_POLARDBX10",
  engine: "POLARDBX10",
  engineAliases: ["DRDS"],
  purchaseEngine: "DRDS",
  lacksPhases: ["schema"],
};
