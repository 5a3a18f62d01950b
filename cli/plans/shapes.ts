import * as z from "zod";
import { isObject } from "../../model/json";

/** An object that is neither copied nor looked into. Most of a plan is these, and most are never read. */
export const opaqueObject = z.custom<Record<string, unknown>>(isObject, "must be an object");
