import type { Side } from "../../model/endpoints";
import { objectText, type ObjectName } from "../../model/overlap";
import { groupBy, listText, memoize } from "../collections";
import type { Server } from "../estate/server";
import { literal, matcher } from "../../model/glob";
import type { Job } from "../jobs/job";
import type { Result } from "../rule";

type Grants = NonNullable<ReturnType<Server["account"]>>["grants"];

/** Privileges on an object, or with no object on the whole server. */
interface Need {
  privileges: readonly string[];
  on?: ObjectName;
}

export const readWrite = ["SELECT", "INSERT", "UPDATE", "DELETE"];

/** In a grant on a database, the name is a LIKE pattern. */
function likeToGlob(pattern: string): string {
  return pattern.replace(/\\.|./gsu, (token) =>
    token === "%" ? "*" : token === "_" ? "?" : literal(token.replace(/^\\/, "")),
  );
}

const holderOf = memoize((grants: Grants) => {
  const byTarget = groupBy(grants, ({ on }) => on.toLowerCase());
  const patterns = grants
    .filter(({ on }) => on.endsWith(".*") && /[%_]/.test(on))
    .map((grant) => ({ grant, covers: matcher([likeToGlob(grant.on.slice(0, -2).toLowerCase())]) }));
  return (on: ObjectName | undefined): Set<string> => {
    const database = on?.database.toLowerCase();
    const targets = on ? ["*.*", `${on.database}.*`, objectText(on)] : ["*.*"];
    const held = [
      ...targets.flatMap((target) => byTarget.get(target.toLowerCase()) ?? []),
      ...patterns.flatMap(({ grant, covers }) => (covers(database) ? [grant] : [])),
    ];
    return new Set(held.flatMap(({ privileges }) => privileges.map((privilege) => privilege.toUpperCase())));
  };
});

/** One violation, which names all that the job's account lacks on this server. */
export function checkNeeds(job: Job, side: Side, needs: () => readonly Need[]): Result {
  const server = job[side];
  const { user } = job.endpoints[side];
  const account = server.account(user);
  if (!account) return [server.missing("accounts")];
  const heldOn = holderOf(account.grants);
  const lacks = needs().flatMap(({ privileges, on }) => {
    const held = heldOn(on);
    const lacking = held.has("ALL PRIVILEGES") || held.has("ALL") ? [] : privileges.filter((each) => !held.has(each));
    return lacking.length > 0 ? [{ privileges: lacking.join(", "), on: on ? objectText(on) : "*.*" }] : [];
  });
  if (lacks.length === 0) return [];
  const phrases = [...groupBy(lacks, ({ privileges }) => privileges)].map(
    ([privileges, group]) => `${privileges} on ${listText([...new Set(group.map(({ on }) => on))], 10)}`,
  );
  const found = `The account ${user ?? ""} on ${server.label} lacks ${phrases.join("; ")}.`;
  return [{ found, server: server.label, evidence: account.evidence }];
}
