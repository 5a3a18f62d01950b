import * as z from "zod";
import { ask, tell, wireStage, type Dts } from "../../alicloud/dts";
import { incompleteReply } from "../../alicloud/errors";
import type { LiveJob } from "../../alicloud/live-job";
import { optionalText } from "../../alicloud/reply";
import { listText } from "../../model/lists";
import { stages } from "../../model/settings";
import type { Setting } from "../comparison";
import type { JobClient } from "../job-client";
import { merge } from "../merge";
import { whileRunning } from "./run-state";

const parameter = z.object({
  Module: optionalText,
  Name: z.string(),
  RunningValue: optionalText,
  DefaultValue: optionalText,
});
const jobConfig = z.object({ Parameters: z.array(parameter).nullish() });

type Parameter = z.infer<typeof parameter>;

async function readParameters(dts: Dts, { id }: LiveJob): Promise<Parameter[]> {
  const { Parameters } = await ask(dts, "DescribeDtsJobConfig", { DtsJobId: id }, jobConfig);
  return (Parameters ?? []).filter(({ Module }) => stages.some((stage) => wireStage[stage] === Module));
}

/** A parameter that the program no longer names returns to its default. */
async function tune(job: JobClient, module: string, changes: { key: string; to: string | undefined }[]): Promise<void> {
  const found = changes.some(({ to }) => to === undefined) ? await readParameters(job.dts, job.live) : [];
  const values = changes.flatMap(({ key: name, to }) => {
    const current = found.find(({ Module, Name }) => Module === module && Name === name);
    const value = to ?? current?.DefaultValue;
    if (value !== undefined) return [{ module, name, value }];
    if (found.length === 0 || current)
      throw incompleteReply("dts:DescribeDtsJobConfig", `it has no default for ${name}`);
    // A parameter that DTS does not know was never set.
    return [];
  });
  if (values.length > 0)
    await tell(job.dts, "ModifyDtsJobConfig", { DtsJobId: job.live.id, Parameters: JSON.stringify(values) });
  await job.refresh();
}

function asTexts(values: object = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
}

export const tuning: Setting<Parameter[]> = {
  lookup: { input: "tuning", read: readParameters },
  plan(job, found) {
    for (const stage of stages) {
      const module = wireStage[stage];
      const changes = merge(job, {
        path: ["tuning", stage],
        values: job.both((direction) => asTexts(direction.tuning?.[stage])),
        // A blank value is one that DTS did not report.
        live: (name) =>
          found?.find((each) => each.Module === module && each.Name === name && each.RunningValue)?.RunningValue,
      });
      if (changes.length === 0) continue;
      whileRunning(job, "tuning", {
        says: `tunes ${listText(changes.map(({ key }) => key))}`,
        parts: changes.map(({ part }) => part),
        send: (client) => tune(client, module, changes),
      });
    }
  },
};
