import * as z from "zod";
import type { Way } from "../model/direction";
import type { Stage } from "../model/settings";
import type { Call, Cloud } from "./cloud";

/** DTS in one region. A job is in the region of its forward direction's destination. */
export interface Dts {
  cloud: Cloud;
  region: string;
}

/** The console's list of a region's synchronization jobs. No address of a single job's page is documented. */
export function consoleUrl(region: string): string {
  return `https://dtsnew.console.aliyun.com/sync/${region}`;
}

export const wireDirection = { forward: "Forward", reverse: "Reverse" } satisfies Record<Way, string>;

/** DTS's code for each module of a job. `04`, which the docs also list for incremental writing, belongs to migration jobs. */
export const wireStage = { full: "03", incremental: "07" } satisfies Record<Stage, string>;

export function ask<T>(
  { cloud, region }: Dts,
  action: string,
  params: object,
  reply: z.ZodType<T>,
  options?: Pick<Call<T>, "once">,
): Promise<T> {
  return cloud.call({ product: "dts", region, action, params: { RegionId: region, ...params }, reply, ...options });
}

const anyReply = z.object({});

/** A call whose reply says nothing but that it worked. */
export async function tell(
  dts: Dts,
  action: string,
  params: object,
  options?: Pick<Call<object>, "once">,
): Promise<void> {
  await ask(dts, action, params, anyReply, options);
}
