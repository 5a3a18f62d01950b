import { Cloud } from "../alicloud/cloud";
import { readServerFacts } from "../alicloud/database-facts";
import { databaseId, sides } from "../model/endpoints";
import { UserError } from "../model/errors";
import type { ServerFacts } from "../model/facts/server";
import { groupBy } from "../policies/collections";
import { declarationsOf } from "../policies/jobs";
import type { PlanFlags } from "./options";
import { loadPlan, loadSettings } from "./plans/load";
import { note } from "./terminal";

/** What the cloud API says of every database that the jobs name. It prints what it could not read. */
export async function readCloudFacts(options: PlanFlags): Promise<{ id: string; facts: ServerFacts }[]> {
  const cloud = new Cloud(await loadSettings(options));
  if (!(await cloud.hasCredentials())) {
    throw new UserError(
      "No Alibaba Cloud credentials were found; docs/credentials.md says how to give them. --mysql and --dump need none.",
    );
  }
  const { resources } = await loadPlan(options, "preview");
  const ends = declarationsOf(resources).flatMap((job) => sides.map((side) => job[side]));
  if (ends.length === 0) throw new UserError("There is no DTS job whose databases could be read.");
  if (ends.some(({ idHidden }) => idHidden)) note("Left out: databases whose id is secret, or not known yet.");

  const databases = groupBy(
    ends.filter(({ idHidden }) => !idHidden),
    ({ endpoint }) => databaseId(endpoint) ?? "",
  );
  const readings = await Promise.all(
    [...databases].map(async ([id, [{ endpoint }]]) => ({ id, ...(await readServerFacts(cloud, endpoint)) })),
  );
  const isRead = ({ facts }: { facts: ServerFacts }): boolean => Object.keys(facts).length > 0;
  for (const reading of readings) {
    for (const failure of reading.failures) note(`${reading.id}: ${failure}`);
    if (!isRead(reading) && reading.failures.length === 0) note(`${reading.id}: the cloud API does not describe it.`);
  }
  if (!readings.some(isRead)) throw new UserError("No database could be read from the cloud API.");
  return readings.filter(isRead).map(({ id, facts }) => ({ id, facts }));
}
