import { memoize } from "./cache";
import { agree, encodeEndpoint, type FlatEndpoint } from "./codec/endpoint";
import { databaseId, sides, type Endpoint } from "./endpoints";
import { valueAt } from "./json";
import { shortHash } from "./mark";
import type { Spec } from "./spec";
import { hasUnknown } from "./unknown";

/**
 * The mark of the resource with these inputs, or undefined while they are unknown. Its first half is the resource's
 * `owner`; the second distinguishes stacks of the same name in two backends, and one generation from the next.
 */
export function markOf(inputs: object): string | undefined {
  const owner = valueAt(inputs, ["owner"]);
  const ends = sides.map((side) =>
    ["kind", "region", "instanceId", "project"].map((key) => valueAt(inputs, [side, key])),
  );
  const parts = [ends, valueAt(inputs, ["generation"]) ?? 0];
  const known = typeof owner === "string" && !hasUnknown([owner, parts]) && ends.every(([kind]) => kind !== undefined);
  return known ? owner + shortHash(parts) : undefined;
}

export function swapsEnds(before: Spec, after: Spec): boolean {
  const [source, destination] = sides.map((side) => databaseId(before[side]));
  return source !== destination && databaseId(after.source) === destination && databaseId(after.destination) === source;
}

/** Whether the new job reads the old destination, and may write the old source. A lost site can come back at another address. */
export function failsBack(before: Spec, after: Spec): boolean {
  const [lost, next] = [before.source, after.destination].map(
    ({ instanceId, project }: Endpoint) => instanceId ?? project,
  );
  const survivor = databaseId(before.destination);
  const readsSurvivor = databaseId(after.source) === survivor && databaseId(before.source) !== survivor;
  return swapsEnds(before, after) || (readsSurvivor && !(lost && next));
}

const identifying = ["InstanceType", "InstanceID", "Region", "IP", "Port", "DatabaseName", "OracleSID"] as const;

/** A new job's ends are compared with those of every other job in its region. */
const encoded = memoize((endpoint: Endpoint) => encodeEndpoint(endpoint, "source").flat);

export function sameDatabase(ours: Endpoint, theirs: FlatEndpoint): boolean {
  const flat = encoded(ours);
  return (
    Boolean(flat.InstanceType && theirs.InstanceType) && identifying.every((field) => agree(flat[field], theirs[field]))
  );
}

export function sameEnds(
  ours: Pick<Spec, "source" | "destination">,
  theirs: Record<"source" | "destination", FlatEndpoint>,
): boolean {
  return sides.every((side) => sameDatabase(ours[side], theirs[side]));
}
