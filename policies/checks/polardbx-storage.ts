import { groupBy, memoize } from "../collections";
import type { Server } from "../estate/server";
import type { Job } from "../jobs/job";

export function polardbxEnds({ source, destination }: Job): Server[] {
  return [source, destination].filter(({ kind }) => kind === "polardbx-1");
}

/** For each storage instance, the PolarDB-X 1.0 instances of the stack whose data it holds. */
export const storageOwners = memoize((jobs: readonly Job[]) => {
  const ends = new Map(
    jobs.flatMap(polardbxEnds).flatMap((end) => (end.fact("storage") ? [[end.key, end] as const] : [])),
  );
  const uses = [...ends.values()].flatMap((owner) => (owner.fact("storage") ?? []).map(({ id }) => ({ id, owner })));
  return groupBy(uses, ({ id }) => id);
});
