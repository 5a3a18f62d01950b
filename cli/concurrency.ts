import pLimit from "p-limit";

/** Enough to reach DTS's rate limits when a call takes a second. The client keeps below those limits. */
export const CALLS_AT_ONCE = 40;

/** For work that calls the cloud. The results are in the order of the items. */
export function forEach<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(CALLS_AT_ONCE);
  // After a failure, the calls that are still queued would only delay the exit.
  return Promise.all(items.map((item) => limit(work, item))).finally(() => limit.clearQueue());
}
