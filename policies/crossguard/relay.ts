import type {
  EnforcementLevel,
  PolicyResource,
  ReportViolation,
  ResourceValidation,
  ResourceValidationArgs,
  ResourceValidationPolicy,
  StackValidation,
  StackValidationPolicy,
} from "@pulumi/policy";
import { cached } from "../collections";
import type { Message } from "./messages";

export interface PolicyHead {
  name: string;
  description: string;
  enforcementLevel: EnforcementLevel;
  url?: string;
  remediationSteps?: string;
}

/** `enabled` is the policies that the engine runs; undefined until it has shown which. */
interface Judge {
  resource(args: ResourceValidationArgs, enabled: ReadonlySet<string> | undefined): Promise<Message[]>;
  stack(resources: readonly PolicyResource[], enabled: ReadonlySet<string> | undefined): Promise<Message[]>;
}

const WHOLE_STACK = "";

/**
 * Named policies that share one evaluation. CrossGuard decodes a resource again for every validation that it calls, and
 * the whole stack for every stack validation. So the first enabled policy judges for all, and each of the others offers
 * a validation only while it has something to report. It then reports that itself, at its own configured level.
 */
export function relay(heads: readonly PolicyHead[], judge: Judge): ResourceValidationPolicy[] {
  /** In the order of their first call. Until the leader's second, some may not have had their turn. */
  const called = new Set<string>();
  let leader: string | undefined;
  let rounds = 0;
  /** By policy, then by what was being validated, since the engine may ask about several resources at once. */
  const waiting = new Map<string, Map<string, Message[]>>();

  return heads.map((head) => {
    const { name } = head;
    const own = cached(waiting, name, () => new Map<string, Message[]>());
    const isNeeded = (): boolean => !called.has(name) || leader === name || own.size > 0;

    async function validate(
      subject: string,
      evaluate: (enabled: ReadonlySet<string> | undefined) => Promise<Message[]>,
      report: ReportViolation,
    ): Promise<void> {
      called.add(name);
      if ((leader ??= name) === name) {
        for (const message of await evaluate(rounds++ > 0 ? called : undefined)) {
          const queues = waiting.get(message.policy);
          if (queues) cached(queues, subject, () => []).push(message);
        }
      }
      for (const { text, urn } of own.get(subject) ?? []) report(text, subject === WHOLE_STACK ? urn : undefined);
      own.delete(subject);
    }

    const onResource: ResourceValidation = (args, report) =>
      validate(args.urn, (enabled) => judge.resource(args, enabled), report);
    const onStack: StackValidation = ({ resources }, report) =>
      validate(WHOLE_STACK, (enabled) => judge.stack(resources, enabled), report);
    const policy: ResourceValidationPolicy & Partial<StackValidationPolicy> = {
      ...head,
      get validateResource() {
        return isNeeded() ? [onResource] : [];
      },
      get validateStack() {
        return isNeeded() ? onStack : undefined;
      },
    };
    return policy;
  });
}
