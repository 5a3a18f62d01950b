import { schemaRules } from "../../../policies/rules/schema";
import { describeRules } from "../harness";
import { analyticDbCases } from "./analyticdb";
import { charsetCases } from "./charsets";
import { columnCases } from "./columns";
import { destinationCases } from "./destination";
import { keyCases } from "./keys";
import { objectCases } from "./objects";
import { polardbxCases } from "./polardbx";

describeRules(schemaRules, {
  ...charsetCases,
  ...keyCases,
  ...columnCases,
  ...objectCases,
  ...destinationCases,
  ...analyticDbCases,
  ...polardbxCases,
});
