import * as z from "zod";
import { kindIs, login, otherAccount, selfManaged, tls } from "./fields";
import type { Kind } from "./kind";

export const destination = z.strictObject({ ...kindIs("mysql"), ...selfManaged, ...login, ...tls });

export const source = destination.extend(otherAccount);

export const kind: Kind = { title: "self-managed MySQL", engine: "MYSQL", purchaseEngine: "MySQL", movable: true };
