import { Cloud } from "../../alicloud/cloud";
import { readServerFacts } from "../../alicloud/database-facts";
import { sides } from "../../model/endpoints";
import { UserError } from "../../model/errors";
import { declarationsOf } from "../../policies/estate/resolve";
import { forEach } from "../concurrency";
import type { PlanFlags } from "../options";
import { loadPlan, loadSettings } from "../plans/load";
import { note } from "../terminal";
import { warn, type Reading } from "./reading";

/** What the cloud API says of every database that the jobs name. Undefined if there are no credentials. */
export async function readCloud(flags: PlanFlags): Promise<Reading[] | undefined> {
  const cloud = new Cloud(await loadSettings(flags));
  if (!(await cloud.hasCredentials())) return undefined;
  note("Reading the stack's databases from the cloud API…");
  const { resources } = await loadPlan(flags, "preview");
  const ends = declarationsOf(resources).flatMap((job) => sides.map((side) => job[side]));
  if (ends.length === 0) throw new UserError("There is no DTS job whose databases could be read.");
  const databases = [...new Set(ends.map(({ database }) => database))];
  if (databases.some(({ isNew, unidentified }) => isNew || unidentified)) {
    note("Left out: databases whose id is secret, or not known yet.");
  }

  const named = databases.flatMap(({ key: id, cloudName }) => (cloudName ? { id, ...cloudName } : []));
  const results = await forEach(named, async ({ id, account, endpoint }) => ({
    id,
    ...(await readServerFacts(cloud.forAccount(account), endpoint)),
  }));
  warn(results.flatMap(({ id, failures }) => failures.map((failure) => `${id}: ${failure}`)));
  return results
    .filter(({ facts, failures }) => Object.keys(facts).length > 0 || failures.length > 0)
    .map(({ id, facts, failures }) => ({
      id,
      from: "cloud",
      facts,
      ...(failures.length > 0 && { unread: [{ cause: failures.join(" ") }] }),
    }));
}
