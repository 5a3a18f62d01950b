import * as z from "zod";
import { unverified } from "../codec/unverified";
import { cloudInstance, kindIs, login } from "./fields";
import type { Kind } from "./kind";

export const source = z.strictObject({ ...kindIs("polardbx-2"), ...cloudInstance, ...login });

export const destination = source;

export const kind: Kind = {
  title: "PolarDB-X 2.0",
  instanceType: "POLARDBX20",
  engine: "POLARDBX20",
  purchaseEngine: unverified.polardbx2PurchaseEngine.value,
};
