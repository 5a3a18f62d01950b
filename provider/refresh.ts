import { readJob, readListedJob } from "../alicloud/job-reads";
import type { LiveJob } from "../alicloud/live-job";
import { ENDED } from "../model/changes";
import { specIn } from "../model/inputs";
import { isObject, own, plain } from "../model/json";
import { differences } from "./drift";
import type { Operation } from "./operation";
import { bearsOtherMark, hasEnded, hasStarted } from "./readings";
import { outputsOf, standingOf, type Props, type Standing } from "./state";

function withValueAt(root: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const object = isObject(root) ? root : {};
  return { ...object, [key]: withValueAt(own(object, key), rest, value) };
}

function trouble(job: LiveJob | undefined, title: string): string[] {
  const stuck = job && ["failed", "retrying", "locked", "unknown", "precheck-failed"].includes(job.phase);
  return stuck ? [`${title} is ${job.status}`] : [];
}

/**
 * Writes what DTS has into the stored inputs, so that the next preview shows it against the program. What no input can
 * say, such as a failure, goes in `condition`, which the preview then shows as being removed.
 */
export async function refresh(
  operation: Operation,
  stored: Standing,
  { condition, ...declared }: Props,
): Promise<{ props: Props; inputs: Props }> {
  const { dts, spec } = operation;
  const { jobId, reverseJobId, progress } = stored;
  const row = await readListedJob(dts, jobId);
  const forward = row ?? (await readJob(dts, jobId));
  const reverse = !reverseJobId
    ? undefined
    : row?.reverse?.id === reverseJobId
      ? row.reverse
      : await readJob(dts, reverseJobId, "reverse");

  const gone = { lagSeconds: undefined, status: "Finished" };
  const standing: Standing = forward ? standingOf(forward, reverse, progress) : { ...stored, ...gone };
  standing.instanceId ??= stored.instanceId;
  if (reverseJobId && !reverse) Object.assign(standing, { reverseJobId, reverseStatus: gone.status });

  let inputs = declared;
  const conditions = [...trouble(forward, "the job"), ...trouble(reverse, "the reverse job")];
  if (spec.twoWay && !reverseJobId && forward?.phase !== "paused") conditions.push("the reverse job is not made yet");
  if (!forward || hasEnded(forward) || (reverseJobId && hasEnded(reverse))) {
    // A job that was never paid for is simply made again.
    conditions.splice(0, Infinity, ...(standing.instanceId ? [ENDED] : []));
  } else if (bearsOtherMark(forward, progress.marks)) {
    conditions.push("adopted by another resource");
  } else if (hasStarted(forward)) {
    for (const { path, live } of await differences(operation, forward, reverse, false)) {
      const drifted = plain(withValueAt(inputs, path, live)) as Props;
      if (specIn(drifted, spec.twoWay)) inputs = drifted;
      else conditions.push(`${path.join(".")} was changed outside Pulumi`);
    }
  }
  if (conditions.length > 0) inputs = { ...inputs, condition: conditions.join("; ") };
  return { props: outputsOf(inputs, standing), inputs };
}
