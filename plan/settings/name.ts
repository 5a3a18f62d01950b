import { tell } from "../../alicloud/dts";
import type { Way } from "../../model/direction";
import { markOf } from "../../model/identity";
import { markedName, splitName } from "../../model/mark";
import type { Spec } from "../../model/spec";
import type { Step } from "../change-plan";
import type { Setting } from "../comparison";
import { mergeOne } from "../merge";

function plainName({ name = "job" }: Spec, way: Way): string {
  return way === "reverse" ? `${name}-reverse` : name;
}

/** The job's name in DTS. */
export function jobName(spec: Spec, way: Way): string {
  return markedName(plainName(spec, way), markOf(spec) ?? "");
}

export function rename(DtsJobName: string): Step["send"] {
  return ({ dts, live }) => tell(dts, "ModifyDtsJobName", { DtsJobId: live.id, DtsJobName });
}

/** A name has two halves: what the user calls the job, and the mark of the resource that owns it. */
export const name: Setting = {
  plan(job) {
    if (job.launches || job.adopts) return;
    const live = job.live && splitName(job.live.name);
    const names = job.both(({ way }, spec) => plainName(spec, way));
    const change = mergeOne(job, "name", names, live?.name);
    const [storedMark, mark] = job.both((_, spec) => markOf(spec));
    const part = job.part("mark");
    const wasErased = live !== undefined && live.mark === undefined;

    if (change || (live?.mark ?? storedMark) !== mark || (wasErased && job.isUnsettled(part))) {
      const plain = change?.to ?? live?.name ?? names[1];
      job.step({
        says: change ? `renames the job to ${plain}` : "writes this resource's mark into the job's name",
        parts: change ? [change.part, part] : [part],
        send: rename(markedName(plain, mark ?? "")),
      });
    } else if (wasErased) {
      job.changedOutside(part, ["mark"], "erased", "erased from the job's name");
    }
  },
};
