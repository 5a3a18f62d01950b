import { tell } from "../alicloud/dts";
import { ifUncertain } from "../alicloud/errors";
import { required, type LiveJob } from "../alicloud/live-job";
import { UserError } from "../model/errors";
import type { JobClient } from "./job-client";

/** Places an order unless the job shows it already. No order carries an idempotency token, so it is never placed twice. */
export async function placeOrder<Field extends keyof LiveJob>(
  job: JobClient,
  action: string,
  params: object,
  { what, field, wanted }: { what: string; field: Field; wanted: LiveJob[Field] },
): Promise<void> {
  const settled = ({ state }: LiveJob): boolean => state !== "changing";
  await job.until("finish its last change", settled);
  if (required(job.live, field) === wanted) return;
  const doubt = await tell(job.dts, action, { DtsJobId: job.live.id, ...params }, { once: true }).catch(ifUncertain);
  await job.shows((live) => live[field] === wanted || !settled(live));
  await job.until(`finish its change of ${what}`, settled);
  if (job.live[field] === wanted) return;
  throw new UserError(
    `${doubt ? `${doubt.message} ` : ""}${job.title} does not show its new ${what}, and the order was not repeated. Look for an unpaid order in the billing console, then run \`pulumi up\` again.`,
  );
}
