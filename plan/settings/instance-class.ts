import { instanceClass as classes } from "../../model/settings";
import { instanceOf } from "../../model/spec";
import type { Setting } from "../comparison";
import { mergeOne } from "../merge";
import { placeOrder } from "../order";

const field = "instanceClass";

const rank = (name: string): number => classes.options.findIndex((each) => each === name);

export const instanceClass: Setting = {
  plan(job) {
    if (job.buys) return;
    const [stored, declared] = job.both((_, spec) => instanceOf(spec)[field]);
    const change = mergeOne<string>(job, field, [stored, declared], job.live?.[field]);
    if (declared && job.live && !job.live[field]) {
      job.unread(field, change !== undefined);
      return;
    }
    if (!change?.to) return;

    const { from = "as bought", to, part } = change;
    if (rank(from) > rank(to)) {
      const advice = `Set it to "${from}", or downgrade in the console and refresh.`;
      job.refuse(field, `the API cannot downgrade an instance from ${from} to ${to}. ${advice}`);
      return;
    }
    const params = { InstanceClass: to, OrderType: "UPGRADE" };
    job.step({
      says: `class ${from} → ${to} (cannot be lowered)`,
      parts: [part],
      effects: [{ kind: "irreversible", object: `class ${to}` }],
      send: (client) => placeOrder(client, "TransferInstanceClass", params, { what: "class", field, wanted: to }),
    });
  },
};
