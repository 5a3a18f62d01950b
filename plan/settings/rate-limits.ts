import { tell, wireStage } from "../../alicloud/dts";
import { encodeRateLimits } from "../../model/codec/job";
import { stages } from "../../model/settings";
import type { Setting } from "../comparison";
import { merge } from "../merge";

const NO_LIMIT = -1;

/** DTS does not report these, so an outside change is never seen. */
export const rateLimits: Setting = {
  plan(job) {
    for (const stage of job.launches ? [] : stages) {
      const values = job.both((direction) => encodeRateLimits(direction.rateLimits, stage));
      const changes = merge<number>(job, { path: ["rateLimits", stage], values, live: () => undefined });
      if (changes.length === 0) continue;
      const [, declared] = values;
      const ConfigList = JSON.stringify({
        ...Object.fromEntries(changes.map(({ key }) => [key, NO_LIMIT])),
        ...declared,
      });
      job.step({
        says: `${Object.keys(declared).length > 0 ? "sets" : "lifts"} the rate limits of the ${stage} phase`,
        parts: changes.map(({ part }) => part),
        send: ({ dts, live }) =>
          tell(dts, "ModifyDynamicConfig", {
            DtsJobId: live.id,
            JobCode: wireStage[stage],
            EnableLimit: true,
            ConfigList,
          }),
      });
    }
  },
};
