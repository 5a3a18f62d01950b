import { hiddenGap } from "../hidden";
import type { Job } from "../jobs/job";
import type { Gap } from "../rule";

/** The gap of a job with an end that is not known to be any one database. */
export function unidentifiedGap({ source, destination, tool }: Job): Gap | undefined {
  const end = source.identity.unidentified ? source : destination;
  return end.identity.unidentified && hiddenGap(end.label, end.identity.unidentified, tool);
}

/** Objects that are not known cannot be taken to be different, so this gap does not wait for the update. */
export function unknownObjectsGap(owner: string): Gap {
  return {
    missing: `the objects of ${owner}`,
    remedy: "Objects that the plan does not show count as shared. Write them as plain values.",
  };
}
