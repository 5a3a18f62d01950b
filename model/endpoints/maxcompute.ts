import * as z from "zod";
import { text } from "../codec/bindings";
import { common, kindIs, nonEmpty } from "./fields";
import type { Kind } from "./kind";

export const destination = z.strictObject({
  ...kindIs("maxcompute"),
  ...common,
  /** The MaxCompute project. Changing it needs a rebuild. */
  project: nonEmpty,
  /** The id of an AccessKey that may write to the project. Changes in place. */
  user: nonEmpty,
  /** That AccessKey's secret. Always stored as a secret. Changes in place. */
  password: nonEmpty,
});

export const kind: Kind = {
  title: "MaxCompute",
  instanceType: "ODPS",
  engine: "ODPS",
  purchaseEngine: "odps",
  fields: { project: text("DatabaseName") },
};
