import type { Rule } from "../../rule";

export const ddlRules: Rule[] = [];
