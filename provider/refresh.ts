import { readListedJob } from "../alicloud/job-reads";
import type { LiveJob } from "../alicloud/live-job";
import { specIn } from "../model/inputs";
import { isObject, own, plain, sameJson } from "../model/json";
import { bearsOtherMark } from "../model/mark";
import type { OutsideChange } from "../plan/change-plan";
import { ENDED } from "../plan/inputs";
import { hasEnded, hasStarted } from "../plan/job-states";
import type { LiveJobs } from "../plan/request";
import { outsideChanges, withLookups } from "../plan/settings";
import { readStoredJobs } from "./find-jobs";
import type { Operation } from "./operation";
import { outputsOf, recordOf, type Props, type JobRecord } from "./state";

function withValueAt(root: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const object = isObject(root) ? root : {};
  return { ...object, [key]: withValueAt(own(object, key), rest, value) };
}

/** One row of the list holds both jobs and the tags, but a new or deleted job may not be listed. */
async function readJobs(operation: Operation, stored: JobRecord): ReturnType<typeof readStoredJobs> {
  const row = await readListedJob(operation.dts, stored.jobId);
  const isWhole = row && !hasEnded(row) && row.reverse?.id === stored.reverseJobId && row.reverse?.state !== "ended";
  return isWhole ? { live: { forward: row, reverse: row.reverse }, ended: false } : readStoredJobs(operation, stored);
}

/** The inputs that say which rows go where. */
const dataInputs = ["objects", "source", "destination", "reverse"];

function troubles({ forward, reverse }: LiveJobs, twoWay: boolean): string[] {
  const stuck = (job: LiveJob | undefined, title: string): string[] =>
    job && ["failed", "retrying", "locked", "unknown", "precheck-failed"].includes(job.state)
      ? [`${title} is ${job.status}`]
      : [];
  const lacksWayBack = twoWay && hasStarted(forward) && forward?.state !== "paused" && !hasStarted(reverse);
  return [
    ...stuck(forward, "the job"),
    ...stuck(reverse, "the reverse job"),
    ...(lacksWayBack ? ["the reverse job has not started"] : []),
  ];
}

/** The inputs as the live jobs have them, and the outside changes that no input can say. */
function withOutsideChanges(operation: Operation, stored: Props, live: LiveJobs): [inputs: Props, parts: string[]] {
  const parts: string[] = [];
  let [inputs, spec] = [stored, operation.spec];
  function write({ part, path, live: value }: OutsideChange): void {
    const changed = plain(withValueAt(inputs, path, value)) as Props;
    // The reverse job may still have an alert that it inherits, so that must stay on record as ours to switch off.
    const isInherited = spec.twoWay && value === undefined && path.includes("alerts");
    const parsed = isInherited ? undefined : specIn(changed);
    if (parsed) [inputs, spec] = [changed, parsed];
    else parts.push(part);
  }
  const isReverse = ({ path }: OutsideChange): boolean => path[0] === "reverse";
  const { outside, unread } = outsideChanges(spec, live);
  if (unread.length > 0) operation.log(`Not refreshed, because DTS's reply lacks it: ${unread.join(", ")}.`);
  outside.filter((change) => !isReverse(change)).forEach(write);
  // The reverse job inherits from the forward job's inputs, so it is compared again if those have changed.
  (inputs === stored ? outside : outsideChanges(spec, live).outside).filter(isReverse).forEach(write);
  return [inputs, parts];
}

/**
 * Writes what DTS has into the stored inputs, so that the next preview shows it against the program. What no input can
 * say, such as a failure, goes in `condition`, which the preview then shows as being removed.
 */
export async function refresh(
  operation: Operation,
  stored: JobRecord,
  { condition, ...declared }: Props,
): Promise<{ props: Props; inputs: Props }> {
  const { dts, spec } = operation;
  const { reverseJobId, progress } = stored;
  const { live, ended } = await readJobs(operation, stored);
  const { forward, reverse } = live;
  const accountId = forward ? await dts.cloud.accountId() : progress.accountId;

  function result(inputs: Props, conditions: string[], parts: string[] = []): { props: Props; inputs: Props } {
    const gone = (id: string): Pick<LiveJob, "id" | "status"> => ({ id, status: "Finished" });
    const unsettled = [...new Set([...(progress.unfinished ? progress.unsettled : []), ...parts])];
    const back = reverseJobId ? (reverse ?? gone(reverseJobId)) : undefined;
    const overwrites = dataInputs.some((field) => !sameJson(inputs[field], declared[field]));
    const refreshed = overwrites ? true : progress.refreshed;
    const record = recordOf(forward ?? gone(stored.jobId), back, { ...progress, accountId, unsettled, refreshed });
    record.instanceId ??= stored.instanceId;
    const all = conditions.length > 0 ? { ...inputs, condition: conditions.join("; ") } : inputs;
    return { props: outputsOf(all, record), inputs: all };
  }

  if (ended || !forward) return result(declared, ended ? [ENDED] : []);
  if (bearsOtherMark(forward.name, progress.marks)) return result(declared, ["adopted by another resource"]);
  const [inputs, parts] = withOutsideChanges(operation, declared, await withLookups(dts, live, [spec]));
  const conditions = [...troubles(live, spec.twoWay), ...parts.map((part) => `${part} was changed outside Pulumi`)];
  return result(inputs, conditions, parts);
}
