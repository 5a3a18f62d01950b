import { tell } from "../../alicloud/dts";
import { phaseParams, target } from "../../alicloud/job-writes";
import type { LiveJob } from "../../alicloud/live-job";
import { explainPrecheck, readPrecheck } from "../../alicloud/precheck";
import { decodeObjects, encodeObjects } from "../../model/codec/db-list";
import { TABLE_MODE } from "../../model/codec/job";
import { messageOf, UserError } from "../../model/errors";
import { objectChanges, type ObjectChange } from "../../model/object-changes";
import { asWritten, keepingForeignKeys, managedPart, normalized, sameObjects } from "../../model/object-comparison";
import { withObjectDefaults, withoutObjectDefaults, withStoredNames } from "../../model/object-defaults";
import type { DatabaseSelection } from "../../model/objects";
import type { Spec } from "../../model/spec";
import { REBUILD_ADVICE } from "../change-plan";
import type { Comparison, Setting } from "../comparison";
import type { JobClient } from "../job-client";
import { hasFailed, MAX_LAG_SECONDS } from "../job-states";
import { differencesOf } from "../objects/differences";
import { describeObjects, effectsOf, reserveKeepsTables } from "../objects/effects";
import { mergeObjects } from "../objects/three-way";
import { whileRunning } from "./run-state";

type Lists = Record<"stored" | "declared" | "live", DatabaseSelection[]>;

/** The three lists in one spelling. The live one has only the keys that a version of the program manages. */
function listsOf(job: Comparison, running: DatabaseSelection[] | undefined): Lists {
  const old = job.specs.stored;
  const named = running && withStoredNames(running, old, old.objects);
  const [stored, declared] = job.both((direction, spec) => {
    // A new topic is a request to move every object that names no other.
    const keepsDefaults = job.way === "forward" && direction.destination.topic === job.stored.destination.topic;
    return normalized(keepsDefaults ? withObjectDefaults(spec.objects, spec, named) : direction.objects);
  });
  return { stored, declared, live: running ? managedPart(running, declared, stored) : stored };
}

/** The declared spec with the `existingTables` that a load would meet. A "keep" that was set in the console is kept. */
function asLoaded(job: Comparison): Spec {
  const { live, specs } = job;
  const isSet = job.planned.some(({ parts }) => parts.includes(job.part("reserve", TABLE_MODE)));
  const isKept = !isSet && live && !live.lacks.includes("reserve") && reserveKeepsTables(live.flat.reserve);
  return isKept ? { ...specs.declared, existingTables: "keep" } : specs.declared;
}

export const objects: Setting = {
  plan(job) {
    if (job.launches) return;
    const field = job.part("objects");
    const lacking = job.live?.lacks.includes("dbList");
    const lists = listsOf(job, job.live && !lacking ? decodeObjects(job.live.flat.dbList) : undefined);
    const { stored, declared, live } = lists;
    const unsettled = new Set(job.unsettledKeys("objects"));
    const everyPart = job.isUnsettled(field);
    if (lacking) {
      job.unread(field, !sameObjects(stored, declared) || unsettled.size > 0 || everyPart);
      return;
    }
    if (sameObjects(live, declared)) return;

    const { merged, conflicts } = everyPart
      ? { merged: declared, conflicts: [] }
      : mergeObjects(stored, declared, live, unsettled);
    for (const object of conflicts) job.conflict(`${field}: ${object}`);
    if (conflicts.length > 0) return;
    if (!sameObjects(merged, declared)) {
      const kept = withoutObjectDefaults(merged, job.declared, job.specs.declared.objects);
      const detail = describeObjects(differencesOf(declared, merged));
      job.changedOutside(field, ["objects"], asWritten(kept, job.declared.objects), detail);
    }

    let changes: ObjectChange[];
    try {
      changes = objectChanges(live, merged);
    } catch (error) {
      job.refuse(field, `${messageOf(error)}. ${REBUILD_ADVICE}`);
      return;
    }
    if (changes.length === 0) return;
    const differences = differencesOf(live, merged);
    const effects = effectsOf(differences, job.declared, { ...job.specs, declared: asLoaded(job) });
    const copiesRows = effects.some(({ kind }) => kind === "loads" || kind === "reloads");
    if (copiesRows && job.live?.lacks.includes("reserve")) job.unread("existingTables", true);
    whileRunning(job, "objects", {
      kind: "objects",
      says: describeObjects(differences, job.declared),
      parts: differences.map(({ object }) => `${field}.${object}`),
      effects,
      loads: changes.some(({ adds }) => adds),
      send: sender(job, lists, changes),
    });
  },
};

/** We wait for the lag to fall only if this run caused it. A failed job is not resumed first, because the change may fix it. */
async function readyForObjects(job: JobClient, wasRestarted: boolean): Promise<void> {
  const closeEnough = ({ lagSeconds = Infinity }: LiveJob): boolean => lagSeconds < MAX_LAG_SECONDS;
  if (hasFailed(job.live) && closeEnough(job.live)) return;
  const expectsLag = job.live.state !== "synchronizing" || wasRestarted;
  const isReady = (live: LiveJob): boolean => live.state === "synchronizing" && (closeEnough(live) || !expectsLag);
  await job.until("be ready for a change of objects", isReady);
  if (closeEnough(job.live)) return;
  const { lagSeconds } = job.live;
  throw new UserError(
    `${job.title} ${lagSeconds ? `is ${Math.round(lagSeconds / 60)} minutes behind` : "shows no lag"}, and DTS changes objects only under 10 minutes. ` +
      "Run `pulumi up` again once it has caught up; `dts-guard status` shows the lag.",
  );
}

/** Gives the job each of the lists in `changes` in turn. */
function sender(
  { declared, planned }: Comparison,
  lists: Lists,
  changes: ObjectChange[],
): (job: JobClient) => Promise<void> {
  const wasRestarted = planned.some(({ kind }) => kind === "resume" || kind === "repoint");
  const has = (live: LiveJob, objects: DatabaseSelection[]): boolean =>
    sameObjects(managedPart(decodeObjects(live.flat.dbList), lists.declared, lists.stored), objects);

  return async (job) => {
    // The reverse job has no initial load, so each of its tables must have arrived at the destination first.
    if (declared.way === "reverse" && changes.some(({ adds }) => adds)) await job.direction("forward").catchUp();
    for (const [index, { objects, adds }] of changes.entries()) {
      // A call replaces the whole list, so the list must be read just before it.
      await job.refresh();
      await readyForObjects(job, wasRestarted);
      // A change that a killed run began may have landed by now.
      if (changes.slice(index).some((change) => has(job.live, change.objects))) continue;
      if (!has(job.live, changes[index - 1]?.objects ?? lists.live)) {
        throw new UserError(
          `The objects of job ${job.live.id} were changed outside Pulumi during this run. Run \`pulumi up\` again.`,
        );
      }
      const list = keepingForeignKeys(objects, decodeObjects(job.live.flat.dbList), lists.stored);
      await tell(job.dts, "ModifyDtsJob", {
        ...target(job.ref),
        // The phases apply to the objects that the call adds.
        ...phaseParams(adds ? declared.phases : { schema: false, full: false }),
        DbList: JSON.stringify(encodeObjects(list)),
        ClientToken: crypto.randomUUID(),
      });
      await job.shows((live) => live.state === "changing" || has(live, objects));
      await job.until("apply its new objects", ({ state }) => state !== "changing");
      if (has(job.live, objects)) continue;

      const precheckOf = job.live.state === "precheck-failed" ? job.live.id : job.live.rejectedChangeId;
      if (precheckOf) {
        const { causes } = await readPrecheck(job.dts, precheckOf);
        throw new UserError(
          `The new objects of job ${job.live.id} failed their precheck:\n${await explainPrecheck(job.dts, declared, causes)}\n` +
            "They are not being replicated. A table that was in the job before has missed changes since, so drop it at the destination rather than keep it. " +
            "Then run `pulumi up` again.",
        );
      }
      job.requireHeadway();
      throw new UserError(
        `${job.title} accepted a change of objects but does not show it. See its sub-tasks in the DTS console, then run \`pulumi up\` again.`,
      );
    }
  };
}
