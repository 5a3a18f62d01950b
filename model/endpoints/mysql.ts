import * as z from "zod";
import { login, otherAccount, selfManaged, tls } from "./fields";
import type { Kind } from "./kind";

export const destination = z.strictObject({ kind: z.literal("mysql"), ...selfManaged, ...login, ...tls });

export const source = destination.extend(otherAccount);

export const kind: Kind = { title: "self-managed MySQL", engine: "MYSQL", purchaseEngine: "MySQL", movable: true };
