import { tell } from "../../alicloud/dts";
import type { Setting } from "../comparison";
import { mergeOne } from "../merge";

const field = "resourceGroupId";

export const resourceGroup: Setting = {
  plan(job) {
    // The purchase names the group. A setting that only its own call can send must not return here.
    if (job.buys) return;
    const { stored, declared } = job.specs;
    const change = mergeOne(job, field, [stored[field], declared[field]], job.live?.[field]);
    if (change?.to) {
      job.step({
        says: `moves the instance to resource group ${change.to}`,
        parts: [change.part],
        send: ({ dts, instanceId }) =>
          tell(dts, "ConvertInstanceResourceGroup", { ResourceId: instanceId, NewResourceGroupId: change.to }),
      });
    } else if (change && stored[field]) {
      job.refuse(field, "an instance is always in some group. Name the one to move it to.");
    }
  },
};
