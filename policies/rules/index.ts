import type { Rule } from "../rule";
import { ddlRules } from "./ddl";
import { schemaRules } from "./schema";

export const rules: readonly Rule[] = [...schemaRules, ...ddlRules];
