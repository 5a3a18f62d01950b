import { tell } from "../../alicloud/dts";
import { target } from "../../alicloud/job-writes";
import type { LiveJob } from "../../alicloud/live-job";
import { spelling } from "../../model/codec/bindings";
import { encodeJob } from "../../model/codec/job";
import type { Direction } from "../../model/direction";
import { own, type Json, type JsonObject } from "../../model/json";
import { listText } from "../../model/lists";
import { isSecret } from "../../model/secrets";
import type { Setting } from "../comparison";
import type { JobClient } from "../job-client";
import { hasFailed } from "../job-states";
import { merge } from "../merge";
import { inputsThatDiffer } from "./fixed-fields";
import { whileRunning } from "./run-state";

// DTS keeps many inputs as keys of one object, Reserve: TLS, `existingTables`, `onConflict`, Kafka's settings and more.

/** The inputs that a job would have if one of its Reserve keys had this value. */
function inputsFor(direction: Direction, key: string, value: Json | undefined): { path: string[]; live: unknown }[] {
  const sent = encodeJob({ ...direction, objects: [] });
  const { [key]: _, ...others } = sent.reserve;
  const reserve = value === undefined ? others : { ...others, [key]: value };
  // The reverse job has no input for these.
  const implied = direction.way === "reverse" ? ["existingTables", "replicateDdl"] : [];
  return inputsThatDiffer(direction, sent, { ...sent, reserve }).filter(
    ({ path }) => !implied.includes(path.join(".")),
  );
}

/** A job that has failed or is retrying may be waiting for this very change. */
async function setKeys(job: JobClient, keys: JsonObject): Promise<void> {
  const isReady = (live: LiveJob): boolean =>
    live.state === "synchronizing" || live.state === "retrying" || (hasFailed(live) && live.incrementalBegan);
  await job.until("be ready for a change of TLS or other Reserve settings", isReady);
  const change = {
    ModifyTypeEnum: "UPDATE_RESERVED",
    Reserved: JSON.stringify(keys),
    ClientToken: crypto.randomUUID(),
  };
  await tell(job.dts, "ModifyDtsJob", { ...target(job.ref), ...change });
  await job.refresh();
}

export const reserve: Setting = {
  plan(job) {
    if (job.launches) return;
    const field = job.part("reserve");
    // A one-way job is sent no conflict policy by default, so a policy that the program removes is reset.
    const hadPolicy = job.stored.onConflict !== undefined || job.unsettledKeys("reserve").includes("conflict");
    const onConflict = job.declared.onConflict ?? (hadPolicy ? "fail" : undefined);
    const stored = encodeJob({ ...job.stored, objects: [] }).reserve;
    const declared = encodeJob({ ...job.declared, onConflict, objects: [] }).reserve;
    const lacking = job.live?.lacks.includes("reserve");
    const found = lacking ? undefined : job.live?.flat.reserve;

    const changes = merge<Json>(job, {
      path: ["reserve"],
      values: [stored, declared],
      live(key) {
        // DTS may mask a secret, and a difference would show it.
        if (!found || [stored, declared].some((keys) => isSecret(key, own(keys, key)))) return undefined;
        const value = own(found, key) as Json | undefined;
        return value === undefined || value === null || value === "" ? (job.adopts ? null : undefined) : value;
      },
      same: (a, b) => spelling(a) === spelling(b),
      inputsFor: (key, value) => inputsFor(job.stored, key, value),
    });
    if (lacking) {
      job.unread(field, changes.length > 0);
      return;
    }

    const removed = changes.filter(({ key, to, part }) => to === undefined && key in stored && !job.isUnsettled(part));
    if (removed.length > 0 && job.stored.destination.kind === job.declared.destination.kind) {
      const keys = removed.map(({ key }) => key).join(", ");
      job.refuse(
        field,
        `DTS can overwrite a Reserve key but not remove one (${keys}). Set it to the value that you want.`,
      );
    }
    const set = changes.flatMap(({ to, ...change }) => (to === undefined ? [] : [{ ...change, to }]));
    if (set.length === 0) return;
    const names = set.map(({ key, from }) => inputsFor(job.declared, key, from)[0]?.path.join(".") ?? `reserve.${key}`);
    whileRunning(job, "reserve", {
      says: `sets ${listText(names, 6)}`,
      parts: set.map(({ part }) => part),
      send: (client) => setKeys(client, Object.fromEntries(set.map(({ key, to }) => [key, to]))),
    });
  },
};
