import type { DatabaseFacts } from "../../../model/facts/schema";
import { objectText } from "../../../model/overlap";
import { eachPair } from "../../checks/comparison";
import { undeclaredGap } from "../../checks/lookup";
import type { Server } from "../../estate/server";
import { memoize } from "../../collections";
import type { Gap, Rule } from "../../rule";

export const polardbxSameSharding: Rule = {
  id: "polardbx-same-sharding",
  level: "error",
  scope: { from: ["polardbx-1"], to: ["polardbx-1"] },
  evidence: ["schema"],
  summary: "Each table has the same sharding rule at both ends.",
  consequence: "The job cannot be created.",
  fix: "Create the destination table again with the source's rule.",
  check: (job) =>
    eachPair(job, [], ({ from, to, facts }, copy) => {
      const gaps = [...shardingGaps(job.source, from.database), ...shardingGaps(job.destination, to.database)];
      const [rule = "no rule", other = "no rule"] = [facts.sharding, copy.sharding];
      if (gaps.length > 0 || plain(rule) === plain(other)) return gaps;
      return [{ found: `${objectText(from)} is sharded by ${rule}, and its copy by ${other}.` }];
    }),
};

const plain = (rule: string): string => rule.toLowerCase().replace(/[\s`]/g, "");

const statesSharding = memoize(({ tables = [] }: DatabaseFacts) =>
  tables.some(({ sharding }) => sharding !== undefined),
);

/** A table without a rule counts as unsharded only beside one that has a rule. Otherwise rules were just not read. */
function shardingGaps(server: Server, database: string): Gap[] {
  const facts = server.database(database);
  return facts && statesSharding(facts) ? [] : [undeclaredGap(server, "the sharding rules", { database })];
}
