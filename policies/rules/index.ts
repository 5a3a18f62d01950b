import type { Rule } from "../rule";
import { ddlRules } from "./ddl";
import { phaseRules } from "./job/phases";
import { scenarioRules } from "./job/scenario";
import { selectionRules } from "./job/selection";
import { schemaRules } from "./schema";
import { binlogRules } from "./server/binlog";
import { capacityRules } from "./server/capacity";
import { destinationRules } from "./server/destination";
import { polardbxRules } from "./server/polardbx";
import { privilegeRules } from "./server/privileges";
import { retentionRules } from "./server/retention";
import { sourceRules } from "./server/source";
import { oneWayRules } from "./stack/one-way";
import { twoWayPairOnly } from "./stack/pair-only";
import { polardbxNoMixedMode } from "./stack/polardbx-mode";
import { twoWayRules } from "./stack/two-way";

export const jobRules: readonly Rule[] = [...scenarioRules, ...phaseRules, ...selectionRules];

export const stackRules: readonly Rule[] = [twoWayPairOnly, ...twoWayRules, ...oneWayRules, polardbxNoMixedMode];

export const serverRules: readonly Rule[] = [
  ...binlogRules,
  ...retentionRules,
  ...sourceRules,
  ...privilegeRules,
  ...capacityRules,
  ...destinationRules,
  ...polardbxRules,
];

export const rules: readonly Rule[] = [...jobRules, ...serverRules, ...stackRules, ...schemaRules, ...ddlRules];
