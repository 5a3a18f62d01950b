import * as z from "zod";
import { ask, tell, type Dts } from "../../alicloud/dts";
import { tagList } from "../../alicloud/live-job";
import { optionalText } from "../../alicloud/reply";
import { own } from "../../model/json";
import { listText } from "../../model/lists";
import type { Setting } from "../comparison";
import { merge } from "../merge";

type Tags = Record<string, string>;

const tagged = (instanceId: string): object => ({ ResourceType: "ALIYUN::DTS::INSTANCE", ResourceId: [instanceId] });

const tagPage = z.object({ NextToken: optionalText, TagResources: z.object({ TagResource: tagList }).nullish() });

export async function readTags(dts: Dts, instanceId: string, NextToken?: string): Promise<Tags> {
  const page = await ask(dts, "ListTagResources", { ...tagged(instanceId), NextToken }, tagPage);
  const more = page.NextToken && page.NextToken !== NextToken ? await readTags(dts, instanceId, page.NextToken) : {};
  return { ...page.TagResources?.TagResource, ...more };
}

/** Tags that no version of the program has named belong to others. */
export const tags: Setting<Tags | undefined> = {
  lookup: {
    input: "tags",
    read: async (dts, job) => job.tags ?? (job.instanceId ? await readTags(dts, job.instanceId) : undefined),
  },
  plan(job, found = job.live?.tags) {
    const changes = merge(job, {
      path: ["tags"],
      values: job.both((_, spec) => spec.tags ?? {}),
      live: (key) => found && ((own(found, key) as string | undefined) ?? null),
    });
    if (changes.length === 0) return;

    const removed = changes.filter(({ to }) => to === undefined).map(({ key }) => key);
    const set = changes.filter(({ to }) => to !== undefined).map(({ key, to }) => ({ Key: key, Value: to }));
    job.step({
      says: [
        ...(set.length > 0 ? [`sets tag ${listText(set.map(({ Key }) => Key))}`] : []),
        ...(removed.length > 0 ? [`removes tag ${listText(removed)}`] : []),
      ].join("; "),
      parts: changes.map(({ part }) => part),
      // Removal goes first, as an instance holds only 20.
      async send({ dts, instanceId }) {
        if (removed.length > 0) await tell(dts, "UntagResources", { ...tagged(instanceId), TagKey: removed });
        if (set.length > 0) await tell(dts, "TagResources", { ...tagged(instanceId), Tag: set });
      },
    });
  },
};
