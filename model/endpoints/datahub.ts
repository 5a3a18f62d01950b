import * as z from "zod";
import { text } from "../codec/bindings";
import { unverified } from "../codec/unverified";
import { common, kindIs, nonEmpty } from "./fields";
import type { Kind } from "./kind";

export const destination = z.strictObject({
  ...kindIs("datahub"),
  ...common,
  /** The DataHub project. Changing it needs a rebuild. */
  project: nonEmpty,
});

export const kind: Kind = {
  title: "DataHub",
  instanceType: "DATAHUB",
  engine: "DATAHUB",
  purchaseEngine: "DataHub",
  fields: { project: text(unverified.dataHubProjectField.value) },
  lacksPhases: ["full"],
};
