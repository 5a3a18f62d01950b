import { isLocalChange } from "../model/changes";
import { UserError } from "../model/errors";
import { markOf } from "../model/identity";
import { requireSpec } from "../model/inputs";
import { sameJson } from "../model/json";
import { generationOf } from "../model/refusals";
import type { Spec } from "../model/spec";
import { check } from "./check";
import { create } from "./create";
import { destroy } from "./destroy";
import { Operation, type Host } from "./operation";
import { failureOf, shown, standingAfter } from "./partial-state";
import { refresh } from "./refresh";
import { Region } from "./region";
import { Run } from "./run";
import { inputsIn, outputsOf, standingIn, type Props, type Standing } from "./state";
import { update } from "./update";

/** The methods that Pulumi's dynamic provider host calls. */
export interface Lifecycle {
  check(olds: Props, news: Props): Promise<{ inputs: Props; failures: { property: string; reason: string }[] }>;
  diff(
    id: string,
    olds: Props,
    news: Props,
  ): Promise<{ changes: boolean; replaces: string[]; deleteBeforeReplace: true }>;
  create(news: Props): Promise<{ id: string; outs: Props }>;
  read(id: string, olds: Props): Promise<{ id: string; props: Props; inputs: Props }>;
  update(id: string, olds: Props, news: Props): Promise<{ outs: Props }>;
  delete(id: string, olds: Props): Promise<void>;
}

function finished(run: Run, stored?: Standing): Standing {
  const standing = standingAfter(run, stored, false);
  if (!standing) throw new Error("the run ended without a job");
  return standing;
}

/** Both resources' lifecycles. They share what one process knows about each region. */
export function lifecycles(host: Host): Record<"oneWay" | "twoWay", Lifecycle> {
  const regions = new Map<string, Region>();

  function regionOf({ operation: { dts } }: Run): Region {
    const region = regions.get(dts.region) ?? new Region();
    regions.set(dts.region, region);
    return region;
  }

  function lifecycle(twoWay: boolean): Lifecycle {
    function begin(
      kind: "create" | "update",
      news: Props,
      earlier: Spec | undefined,
      interrupted: Run["interrupted"],
    ): Run {
      const mark = markOf(news);
      if (!mark) throw new UserError("This resource has no owner. Make it with `new SyncJob` or `new TwoWaySync`.");
      return new Run(new Operation(host, kind, requireSpec(news, twoWay), { earlier }), mark, earlier, interrupted);
    }

    async function onStored<T>(
      kind: "read" | "delete",
      olds: Props,
      work: (operation: Operation, stored: Standing) => Promise<T>,
    ): Promise<T> {
      const stored = standingIn(olds);
      const operation = new Operation(host, kind, requireSpec(inputsIn(olds), twoWay), {
        region: stored.progress.region,
      });
      return work(operation, stored).catch((error: unknown) =>
        Promise.reject(shown(error, operation, `Job ${stored.jobId} is still in the state. Run the command again.`)),
      );
    }

    return {
      // The engine prints the value of a failure's `property`, and with it any password inside.
      check: async (olds, news) => ({
        inputs: news,
        failures: (await check(host, olds, news, twoWay)).map((reason) => ({ property: "", reason })),
      }),

      // The engine also asks with unknown inputs, to learn whether replacing a dependency replaces us. It must not.
      diff: (_id, olds, news) =>
        Promise.resolve({
          changes: standingIn(olds).progress.unfinished || !sameJson(inputsIn(olds), news),
          replaces: generationOf(news) > generationOf(olds) ? ["generation"] : [],
          deleteBeforeReplace: true,
        }),

      async create(news) {
        // An earlier create may have been killed, and would have left no trace in the state.
        const run = begin("create", news, undefined, { unfinished: true, loading: true });
        await create(run, regionOf(run)).catch((error: unknown) => Promise.reject(failureOf(error, run, news)));
        const standing = finished(run);
        return { id: standing.jobId, outs: outputsOf(news, standing) };
      },

      // The id is kept even if the job is gone: without it the next `up` would buy a new job and load everything again.
      read: async (id, olds) => ({
        id,
        ...(await onStored("read", olds, (operation, stored) => refresh(operation, stored, inputsIn(olds)))),
      }),

      async update(id, olds, news) {
        const [inputs, standing] = [inputsIn(olds), standingIn(olds)];
        const { unfinished } = standing.progress;
        const adoptsAnother = news.adoptJobId !== undefined && news.adoptJobId !== inputs.adoptJobId;
        if (!unfinished && !adoptsAnother && isLocalChange(inputs, news)) return { outs: outputsOf(news, standing) };
        const previous = requireSpec(inputs, twoWay);
        const run = begin("update", news, previous, standing.progress);
        run.billingDriftShown = String(inputs.condition).includes("billing");
        await update(run, regionOf(run), previous, standing).catch((error: unknown) =>
          Promise.reject(failureOf(error, run, news, { id, inputs, standing })),
        );
        return { outs: outputsOf(news, finished(run, standing)) };
      },

      delete: (_id, olds) => onStored("delete", olds, destroy),
    };
  }

  return { oneWay: lifecycle(false), twoWay: lifecycle(true) };
}
