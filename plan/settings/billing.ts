import { billingTerm } from "../../alicloud/job-writes";
import { sameJson } from "../../model/json";
import type { Billing } from "../../model/settings";
import { instanceOf } from "../../model/spec";
import type { Effect } from "../change-plan";
import type { Setting } from "../comparison";
import { mergeOne } from "../merge";
import { placeOrder } from "../order";

const field = "billing";

/** How a way of paying reads in the preview, and what it commits the user to. */
export function describeBilling(billing: Billing): { says: string; effects: Effect[] } {
  if (billing.type === "pay-as-you-go") return { says: billing.type, effects: [] };
  const { months } = billing;
  const object = `${months < 12 ? `${months}-month` : `${months / 12}-year`} subscription`;
  return { says: `${object} (cannot be released)`, effects: [{ kind: "irreversible", object }] };
}

export const billing: Setting = {
  plan(job) {
    if (job.buys) return;
    const [stored, declared] = job.both((_, spec) => instanceOf(spec).billing);
    const subscription = job.live?.subscription;
    const live = subscription === undefined ? undefined : subscription ? "subscription" : "pay-as-you-go";
    const change = mergeOne(job, field, [stored?.type, declared?.type], live, (type) => ({ type }));
    if (!declared) return;
    const isUnread = job.live && !live;
    if (isUnread) job.unread(field, change !== undefined);

    const subscribes = declared.type === "subscription";
    const bothTerms = subscribes && stored?.type === "subscription";
    if (bothTerms && !sameJson({ autoRenew: false, ...stored }, { autoRenew: false, ...declared })) {
      const advice = "Leave them as they were bought.";
      job.refuse(field, `the term and renewal of a subscription can change only in the billing console. ${advice}`);
      return;
    }
    if (!change || isUnread) return;
    if (subscribes && change.from === "pay-as-you-go" && !declared.autoRenew) {
      const advice = "Accept that with `autoRenew: true`.";
      job.refuse(field, `DTS turns on renewal when an instance becomes a subscription. ${advice}`);
      return;
    }
    const { says, effects } = describeBilling(declared);
    const { PayType, Period, count } = billingTerm(declared);
    const params = { ChargeType: PayType, Period, BuyCount: count };
    job.step({
      says: `billing → ${says}`,
      parts: [field],
      effects,
      send: (client) =>
        placeOrder(client, "TransferPayType", params, { what: field, field: "subscription", wanted: subscribes }),
    });
  },
};
