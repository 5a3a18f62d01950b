import { ddlRules } from "../../../policies/rules/ddl";
import { describeRules } from "../harness";
import { linkCases } from "./links";
import { methodCases } from "./methods";
import { polardbxCases } from "./polardbx";

describeRules(ddlRules, { ...methodCases, ...linkCases, ...polardbxCases });
