import { CloudError } from "../alicloud/errors";
import { declaredAccountId } from "../model/account";
import { messageOf, UserError } from "../model/errors";
import { markOf } from "../model/identity";
import { requireSpec } from "../model/inputs";
import { sameJson } from "../model/json";
import { inStoredOrder } from "../model/stored-order";
import { REBUILD_ADVICE } from "../plan/change-plan";
import { isLocalChange } from "../plan/inputs";
import { generationOf } from "../plan/plan";
import { Command, type Host } from "./command";
import { create } from "./create";
import { destroy } from "./destroy";
import { Operation } from "./operation";
import { announceChange, check } from "./preview";
import { refresh } from "./refresh";
import { requireReplaceable } from "./replacement";
import { finishedOutputs, unfinishedOutputs, type Old } from "./saved-state";
import { inputsIn, outputsOf, recordIn, type Props, type JobRecord } from "./state";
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

const plainError = (message: string): Error => Object.assign(new Error(message), { stack: "" });

/**
 * An error that is safe to give to Pulumi's host. A library's error may quote a secret, or have an `id`, which the host
 * takes for a resource's. A failed call does not know what it was part of, so it gets `nextStep` added.
 */
function shown(error: unknown, { dts }: Operation, nextStep: string): Error {
  const cause =
    error instanceof UserError ? error.message : dts.cloud.redact(`Unexpected failure: ${messageOf(error)}.`);
  const complete = error instanceof UserError && !(error instanceof CloudError);
  return plainError(complete ? cause : `${cause} ${nextStep}`);
}

/** Runs a create or an update. If it fails after a job was created, the engine saves that with the error, for the next run. */
async function saving(
  operation: Operation,
  work: () => Promise<void>,
  news: Props,
  old?: Old & { id: string },
): Promise<Props & { jobId: string }> {
  if (!markOf(news)) throw new UserError("This resource has no owner. Make it with `new SyncJob` or `new TwoWaySync`.");
  try {
    await work();
  } catch (error) {
    const properties = unfinishedOutputs(operation, news, old);
    if (!properties)
      throw shown(error, operation, "The state is as it was. Run `pulumi up` again once the cause is gone.");
    const { jobId } = properties;
    const failure = shown(error, operation, `Job ${jobId} is saved, and the next \`pulumi up\` continues from here.`);
    throw Object.assign(failure, { id: old?.id ?? jobId, properties, reasons: [failure.message] });
  }
  return finishedOutputs(operation, news, old);
}

/** Serves both resources, for one Pulumi command. */
export function lifecycle(host: Host): Lifecycle {
  const command = new Command(host);

  async function onStored<T>(
    kind: "read" | "delete",
    olds: Props,
    work: (operation: Operation, record: JobRecord, inputs: Props) => Promise<T>,
  ): Promise<T> {
    const [record, inputs] = [recordIn(olds), inputsIn(olds)];
    const operation = new Operation(command, kind, requireSpec(inputs), record.progress);
    return work(operation, record, inputs).catch((error: unknown) => {
      throw shown(error, operation, `Job ${record.jobId} is still in the state. Run the command again.`);
    });
  }

  return {
    async check(olds, { retainOnDelete, ...given }) {
      const news = {
        ...given,
        ...(Array.isArray(given.objects) && { objects: inStoredOrder(given.objects, olds.objects) }),
      };
      const reasons = await check(command, olds, news, retainOnDelete === true);
      // The engine prints the value of a failure's `property`, and with it any password inside.
      return { inputs: news, failures: reasons.map((reason) => ({ property: "", reason })) };
    },

    // The engine also asks with unknown inputs, to learn whether replacing a dependency replaces us. It must not.
    async diff(_id, olds, news) {
      const [inputs, record] = [inputsIn(olds), recordIn(olds)];
      const changes = record.progress.unfinished || !sameJson(inputs, news);
      const checked = command.checked.get(news.owner);
      if (changes && checked) await announceChange(command, inputs, record, checked);
      const replaces = generationOf(news) > generationOf(olds) ? ["generation"] : [];
      return { changes, replaces, deleteBeforeReplace: true };
    },

    async create(news) {
      command.checked.delete(news.owner);
      const operation = new Operation(command, "create", requireSpec(news));
      const outs = await saving(operation, () => create(operation), news);
      return { id: outs.jobId, outs };
    },

    // The id is kept even if the job is gone: without it the next `up` would buy a new job and load everything again.
    read: async (id, olds) => ({ id, ...(await onStored("read", olds, refresh)) }),

    async update(id, olds, news) {
      const [inputs, record] = [inputsIn(olds), recordIn(olds)];
      const { unfinished, region, accountId } = record.progress;
      const [stored, spec] = [requireSpec(inputs), requireSpec(news)];
      if (accountId && accountId !== (declaredAccountId(spec.account) ?? accountId))
        throw plainError(`account: the job is in account ${accountId}, and cannot move. ${REBUILD_ADVICE}`);
      const operation = new Operation(command, "update", spec, { other: stored, region, accountId });
      if (unfinished || !isLocalChange(inputs, news))
        return { outs: await saving(operation, () => update(operation, stored, record), news, { id, inputs, record }) };
      if (spec.account?.id !== stored.account?.id)
        await operation.dts.cloud.requireAccount().catch((error: unknown) => {
          throw shown(error, operation, "Run `pulumi up` again.");
        });
      return { outs: outputsOf(news, record) };
    },

    delete: (_id, olds) =>
      onStored("delete", olds, async (operation, record) => {
        await requireReplaceable(operation, record);
        await destroy(operation, record);
      }),
  };
}
