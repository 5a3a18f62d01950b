import type { Rule } from "../../rule";
import { destinationCharset } from "./destination-charset";
import { destinationServerCharset } from "./destination-server-charset";

export const schemaRules: Rule[] = [destinationCharset, destinationServerCharset];
