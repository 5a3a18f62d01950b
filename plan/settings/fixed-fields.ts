import type { LiveJob } from "../../alicloud/live-job";
import { declaredAccountId } from "../../model/account";
import { agree, type FlatEndpoint } from "../../model/codec/endpoint";
import { decodeJob, encodeJob, type FlatJob } from "../../model/codec/job";
import type { Direction } from "../../model/direction";
import { sides, type Side } from "../../model/endpoints";
import { differingKeys, own, sameJson, valueAt } from "../../model/json";
import { changedRebuildFields, isMovable } from "../../model/rebuilds";
import { REBUILD_ADVICE } from "../change-plan";
import type { Setting } from "../comparison";

// What only a rebuild can change. `model/rebuilds.ts` lists the fields.

interface Input {
  path: string[];
  live: unknown;
}

/** The inputs that would have to change for a direction to be sent as `reported`, with their new values. */
export function inputsThatDiffer(direction: Direction, sent: FlatJob, reported: FlatJob): Input[] {
  if (sameJson(sent, reported)) return [];
  const kinds = { source: direction.source.kind, destination: direction.destination.kind };
  const [ours, live] = [decodeJob(sent, direction, kinds), decodeJob(reported, direction, kinds)];
  return differingKeys(ours, live).flatMap((field) => {
    const nested = field === "source" || field === "destination" || field === "reserve";
    const paths = nested ? differingKeys(ours[field], live[field]).map((key) => [field, key]) : [[field]];
    return paths.map((path) => ({ path, live: valueAt(live, path) }));
  });
}

/** The fixed inputs that the job does not match. What DTS adds, recases or leaves blank is no difference. */
function mismatches(direction: Direction, live: LiveJob, adopts: boolean): Input[] {
  const sent = encodeJob({ ...direction, objects: [] });
  const end = (side: Side): FlatEndpoint => {
    // Engines have several names each, and the instance type already tells them apart.
    const ignored = ["EngineName", "UserName", ...(isMovable(direction[side]) ? ["IP", "Port"] : [])];
    const differing = Object.entries(live.flat[side]).filter(
      ([field, found]) => !ignored.includes(field) && !agree(own(sent[side], field) as string | undefined, found),
    );
    return { ...sent[side], ...Object.fromEntries(differing) };
  };
  const phases = live.lacks.includes("phases") ? sent.phases : live.flat.phases;
  const reported = { ...sent, source: end("source"), destination: end("destination"), phases };
  const otherKinds = (adopts ? sides : []).flatMap((side) => {
    const { kind, overrides } = direction[side];
    const found = decodeJob({ ...sent, source: live.flat.source, destination: live.flat.destination }, direction)[side];
    return kind === "custom" || overrides || found.kind === kind ? [] : [{ path: [side, "kind"], live: found.kind }];
  });
  return [...otherKinds, ...inputsThatDiffer(direction, sent, reported)];
}

/** Fields that the purchase fixes. The others can be corrected until the job starts. */
const BOUGHT = /\.(kind|region|engine|overrides|storageCount)$|^dtsInstanceId/;

export const fixedFields: Setting = {
  plan(job) {
    if (job.buys) return;
    const { live, specs, adopts } = job;
    const [before, after] = job.both((direction) => (live && !job.launches ? mismatches(direction, live, adopts) : []));
    const has = (inputs: Input[], field: string): boolean => inputs.some(({ path }) => job.part(...path) === field);

    for (const field of changedRebuildFields(specs.stored, specs.declared)) {
      const isOurs = field.startsWith("reverse.") === (job.way === "reverse");
      const hasItAlready = has(before, field) && !has(after, field);
      if (!isOurs || hasItAlready || (job.launches && !BOUGHT.test(field))) continue;
      job.refuse(field, `DTS cannot change this on a job that has started. ${REBUILD_ADVICE}`);
    }
    const [was, next] = job.both((_, spec) => declaredAccountId(spec.account));
    if (was && next && was !== next && job.way === "forward")
      job.refuse("account", `a job cannot move to another account. ${REBUILD_ADVICE}`);

    if (adopts && live?.lacks.includes("phases")) job.unread("phases", false);
    for (const { path, live: value } of after) {
      const part = job.part(...path);
      // A change of objects carries phases of its own, which DTS may then report as the job's.
      if (has(before, part) && (adopts || path[0] !== "phases")) job.changedOutside(part, path, value);
    }
  },
};
