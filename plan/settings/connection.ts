import { tell } from "../../alicloud/dts";
import { ifRejected, ifUncertain, isUncertain, type CloudError } from "../../alicloud/errors";
import { target } from "../../alicloud/job-writes";
import type { LiveJob } from "../../alicloud/live-job";
import { agree, canRepoint, encodeEndpoint, type FlatEndpoint } from "../../model/codec/endpoint";
import type { Way } from "../../model/direction";
import { sides, type Side } from "../../model/endpoints";
import { UserError } from "../../model/errors";
import { isMovable } from "../../model/rebuilds";
import { REBUILD_ADVICE, type Effect } from "../change-plan";
import type { Comparison, Setting } from "../comparison";
import { consentTo } from "../consent";
import type { JobClient } from "../job-client";
import { merge, type Versions } from "../merge";
import { staysPaused, whileRunning } from "./run-state";

// How a job reaches each database: user, password, host and port.

/** What the program calls one end of a job. The resource's source is the reverse job's destination. */
export function inputOf(way: Way, side: Side): Side {
  return way === "forward" ? side : side === "source" ? "destination" : "source";
}

const wireFields = { user: "UserName", host: "IP", port: "Port" } as const;
const wireSide = { source: "src", destination: "dest" } satisfies Record<Side, string>;

interface EndChange {
  /** As this direction sees it, and as the program calls it. */
  side: Side;
  input: Side;
  /** The end as it should be: what the program changes, and the rest as the job has it. */
  end: FlatEndpoint;
  parts: string[];
  newUser: boolean;
  newPassword: boolean;
  moves: boolean;
}

/** Both settings compare each end, and only one of them reports the outside changes. */
function compare(job: Comparison, side: Side, { report }: { report: boolean }): EndChange {
  const [stored, declared] = job.both((direction) => encodeEndpoint(direction[side], side).flat);
  const live = job.live?.flat[side] ?? {};
  const valuesOf = ({ UserName, IP, Port }: FlatEndpoint): Partial<Record<string, string>> => ({
    user: UserName,
    ...(isMovable(job.declared[side]) && { host: IP?.trim().toLowerCase(), port: Port }),
  });
  const versions: Versions<string> = {
    path: [side],
    values: [valuesOf(stored), valuesOf(declared)],
    live: (key) => valuesOf(live)[key],
    inputsFor: (key, value) => [{ path: [side, key], live: key === "port" ? Number(value) : value }],
  };
  const changes = merge(job, versions, { report });
  const changed = new Set(changes.filter(({ to }) => to !== undefined).map(({ key }) => key));
  const end = { ...declared, InstanceID: declared.InstanceID && (live.InstanceID ?? declared.InstanceID) };
  for (const [key, field] of Object.entries(wireFields)) {
    if (!changed.has(key) && declared[field]) end[field] = live[field] ?? declared[field];
  }
  const password = job.part(side, "password");
  const newPassword =
    declared.Password !== undefined && (stored.Password !== declared.Password || job.isUnsettled(password));
  const parts = [...changes.map(({ part }) => part), ...(newPassword ? [password] : [])];
  const moves = changed.has("host") || changed.has("port");
  return { side, input: inputOf(job.way, side), end, parts, newUser: changed.has("user"), newPassword, moves };
}

/** A field that DTS leaves blank does not show that the change failed. */
function showsEnd({ side, end }: EndChange, { flat }: LiveJob): boolean {
  return Object.values(wireFields).every((field) => agree(end[field], flat[side][field]));
}

function endpointParams(job: JobClient, { side, end }: EndChange): object {
  return {
    ...target(job.ref),
    Endpoint: wireSide[side],
    EndpointInstanceType: end.InstanceType?.toLowerCase(),
    EndpointRegionId: end.Region,
    EndpointInstanceId: end.InstanceID,
    EndpointIp: end.IP,
    EndpointPort: end.Port,
    Database: end.DatabaseName,
    ModifyAccount: end.UserName !== undefined,
    Username: end.UserName,
    Password: end.Password,
    AliyunUid: end.OwnerID,
    RoleName: end.Role,
  };
}

/** Whether DTS can connect to the end as it should be. A dry run changes nothing. */
async function connects(job: JobClient, change: EndChange): Promise<boolean> {
  const params = { ...endpointParams(job, change), DryRun: true };
  return !(await tell(job.dts, "ModifyDtsJobEndpoint", params).catch(ifRejected));
}

/** Sets one end's address and account. DTS then runs the job, and writes the last 10 seconds again. */
async function repoint(job: JobClient, change: EndChange): Promise<void> {
  await job.until("be ready for a new address", ({ state }) => state !== "changing");
  const showedBefore = showsEnd(change, job.live);
  const params = { ...endpointParams(job, change), DryRun: false };
  const doubt = await tell(job.dts, "ModifyDtsJobEndpoint", params, { once: true }).catch(ifUncertain);
  // A call without a reply is known to have worked only if it changed something that DTS reports.
  const mayShow = !doubt || !showedBefore;
  if (mayShow && (await job.shows((live) => showsEnd(change, live)))) return;
  throw doubt ?? new UserError(`${job.title} does not show its new ${change.side}. Run \`pulumi up\` again.`);
}

/** Returns DTS's refusal, if it refuses. It also refuses the password that it has, so a repeated call may fail. */
async function sendPassword(job: JobClient, change: EndChange, attemptsLeft = 3): Promise<CloudError | undefined> {
  const { UserName, Password } = change.end;
  const params = { ...target(job.ref), Endpoint: wireSide[change.side], UserName, Password };
  try {
    await tell(job.dts, "ModifyDtsJobPassword", params, { once: true });
  } catch (error) {
    return isUncertain(error) && attemptsLeft > 1 ? sendPassword(job, change, attemptsLeft - 1) : ifRejected(error);
  }
  if (await job.shows((live) => showsEnd(change, live))) return undefined;
  throw new UserError(`${job.title} does not show its new user. Run \`pulumi up\` again.`);
}

/**
 * DTS refuses the password that it has already, and documents no error code that tells this from a wrong one. So a refusal
 * fails the run, unless one of these holds:
 * - The program has not changed the password, which is sent only because a run was interrupted, and DTS can connect with it.
 * - The user accepts the replay, and the call that sets the address takes the password.
 * - That call cannot be made, and the user says that DTS has the password.
 */
function planPassword(job: Comparison, change: EndChange): void {
  const { side, input, end, parts, newUser } = change;
  const mayRepoint = canRepoint(end) && !staysPaused(job);
  const consent = mayRepoint ? { kind: "replays", object: "password" } : { kind: "password-in-force", object: input };
  const entry = consentTo(consent, { ...job.request, ...job.specs });
  const isAccepted = job.specs.declared.accept?.includes(entry);
  const orRepoint = mayRepoint && isAccepted;
  const orTest = canRepoint(end) && job.stored[side].password === job.declared[side].password;
  const fallbacks = [
    orTest ? " (or tests it, if DTS has it already)" : "",
    orRepoint ? " (with the address if DTS refuses it alone; the last 10 seconds are then written again)" : "",
  ];
  job.step({
    kind: "password",
    says: `sets the ${input}'s ${newUser ? "user and password" : "password"}${fallbacks.join("")}`,
    parts,
    effects: orRepoint ? [{ kind: "replays", object: input }] : [],
    async send(client) {
      const refusal = await sendPassword(client, change);
      if (!refusal) return;
      const hasUser = showsEnd(change, await client.refresh());
      if (hasUser && orTest && (await connects(client, change))) return;
      if (hasUser && isAccepted && !mayRepoint) return;
      const advice = `Check the new ${input} account, and run \`pulumi up\` again.`;
      if (orRepoint) {
        return repoint(client, change).catch((error: unknown) => {
          throw new UserError(`${ifRejected(error).message} ${advice}`);
        });
      }
      const remedy = mayRepoint
        ? "In that case choose another, or let `up` set it together with the address. DTS then writes the last 10 seconds again, " +
          "which can duplicate rows in tables without a key. To allow that"
        : "If you know that it has this one";
      throw new UserError(
        `${refusal.message} ${advice} DTS also refuses the password that it has already. ${remedy}, add to this resource: accept: ["${entry}"]`,
      );
    },
  });
}

export const passwords: Setting = {
  plan(job) {
    for (const side of job.launches ? [] : sides) {
      const change = compare(job, side, { report: true });
      const { input, end, newPassword, moves } = change;
      const field = `${input}.password`;
      if (job.stored[side].password && !end.Password)
        job.refuse(field, `DTS cannot remove the database account from a job. ${REBUILD_ADVICE}`);
      // Both calls carry the program's password, which is not that of a user whom someone else has set.
      if ((newPassword || moves) && end.UserName !== job.declared[side].user) job.conflict(`${input}.user`);
      // The call that changes an address also sends the account.
      if (!newPassword || moves) continue;
      if (end.UserName) planPassword(job, change);
      else job.refuse(field, "DTS changes a password only together with its account's name. Set `user` to that name.");
    }
  },
};

function newDestination(input: Side): Effect {
  const reason =
    "DTS loads nothing at a new address, so the database there must hold every row already, as a promoted replica does. " +
    "For an empty database, raise `generation` instead.";
  return { kind: "missing-rows", object: input, field: `${input}.host`, reason, basis: "address" };
}

export const addresses: Setting = {
  plan(job) {
    for (const side of job.launches ? [] : sides) {
      const change = compare(job, side, { report: false });
      const { input, end, parts, newUser, newPassword, moves } = change;
      if (!moves && (!newUser || newPassword)) continue;
      const live = job.live?.flat[side];
      const what = moves ? "address" : "user";
      if (!canRepoint(end)) {
        job.refuse(`${input}.user`, "for this kind, DTS takes a new user only together with a new password.");
      } else if (live && job.stored[side].host && job.stored[side].access?.via !== "ecs" && !(live.IP && live.Port)) {
        job.unread(`${input}.host`, true);
      } else {
        whileRunning(job, what, {
          kind: "repoint",
          says: `sets the ${input}'s ${what} (the last 10 seconds are written again)`,
          parts,
          effects: [
            { kind: "replays", object: input },
            ...(moves && side === "destination" ? [newDestination(input)] : []),
          ],
          send: (client) => repoint(client, change),
        });
      }
    }
  },
};
