import * as z from "zod";
import { text } from "../codec/bindings";
import { kindIs, login, nonEmpty, selfManaged } from "./fields";
import type { Kind } from "./kind";

export const destination = z.strictObject({
  ...kindIs("oracle"),
  ...selfManaged,
  ...login,
  /** The SID. Leave it out for RAC, whose settings go in `reserve`. Changing it needs a rebuild. */
  sid: nonEmpty.optional(),
});

export const kind: Kind = {
  title: "Oracle",
  engine: "ORACLE",
  purchaseEngine: "oracle",
  fields: { sid: text("OracleSID") },
};
