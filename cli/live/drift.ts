// How a live job differs from its program, as the provider's plan sees it.
import type { LiveJob } from "../../alicloud/live-job";
import { directionsOf, type Direction, type Way } from "../../model/direction";
import { sides } from "../../model/endpoints";
import { valueAt } from "../../model/json";
import { managedPart, normalized } from "../../model/object-comparison";
import { objects as objectsSchema, type DatabaseSelection } from "../../model/objects";
import { differencesOf, type Difference } from "../../plan/objects/differences";
import { describeObjects } from "../../plan/objects/effects";
import { outsideChanges } from "../../plan/settings";
import { describeOutside } from "../../plan/words";
import type { Spec } from "../../model/spec";
import { hiddenIn } from "../../policies/hidden";
import type { StoredJob } from "./stored";

export interface Drift {
  text: string;
  /** Whether the destination may lack declared rows because of it. */
  affectsData: boolean;
}

const changed = (what: string): string => `The job differs from the program in ${what}.`;

/** An extra object in the job does not make the destination lack rows. */
const takesAway = (differences: Difference[]): boolean => differences.some(({ what }) => what !== "added");

/** DTS is known to report an id for these kinds. Without it, a job that was pointed elsewhere would go unnoticed. */
function unreportedEnds(direction: Direction | undefined, job: LiveJob): Drift[] {
  return sides
    .filter(
      (side) => ["rds-mysql", "polardb-mysql"].includes(direction?.[side].kind ?? "") && !job.flat[side].InstanceID,
    )
    .map((side) => ({ text: `DTS's reply does not say which database is the job's ${side}.`, affectsData: true }));
}

function ownDrift(spec: Spec, way: Way, job: LiveJob, declared: DatabaseSelection[]): Drift[] {
  const direction = directionsOf(spec).find((each) => each.way === way);
  const found = outsideChanges(spec, { [way]: job }).outside.flatMap((change) => {
    const path = change.path.slice(way === "reverse" ? 1 : 0);
    // A saved state may hide a value, which then matches nothing.
    if (hiddenIn(valueAt({ ...spec, ...direction }, path))) return [];
    const [field, key] = path;
    const live = field === "objects" ? objectsSchema.safeParse(change.live).data : undefined;
    const affectsData = live
      ? takesAway(differencesOf(normalized(declared), normalized(live)))
      : field === "objects" || ((field === "source" || field === "destination") && key !== "user");
    return { text: changed(describeOutside(change)), affectsData };
  });
  return [...unreportedEnds(direction, job), ...found];
}

/** Of a job that has no spec, such as one of the official provider, only the objects are compared. */
function objectDrift(declared: DatabaseSelection[], live: DatabaseSelection[]): Drift[] {
  const wanted = normalized(declared);
  const differences = differencesOf(wanted, managedPart(live, wanted));
  if (differences.length === 0) return [];
  return [{ text: changed(`objects (${describeObjects(differences)})`), affectsData: takesAway(differences) }];
}

export function driftOf(
  { spec, directions, refreshed }: StoredJob,
  way: Way,
  job: LiveJob,
  live: DatabaseSelection[],
): Drift[] {
  const declared = directions[way];
  if (!declared) return [];
  if (!declared.objects) {
    return [{ text: "The plan hides the job's objects. Save it with its secrets shown.", affectsData: true }];
  }
  if (refreshed) {
    const text =
      "A refresh has written an outside change into the state, so the state no longer shows the program. Run `pulumi up`, or give a saved preview to --plan.";
    return [{ text, affectsData: true }];
  }
  return spec ? ownDrift(spec, way, job, declared.objects) : objectDrift(declared.objects, live);
}
