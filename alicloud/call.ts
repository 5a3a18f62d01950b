import type * as z from "zod";
import { examine } from "../model/problems";
import { realClock, type Clock } from "./clock";
import type { Credentials } from "./credentials/keys";
import { CloudError, isThrottling, type Failure } from "./errors";
import { paceOf } from "./pace";
import { endpointOf, products, rateLimitOf, type Product } from "./products";
import { redact } from "./redact";
import { failureIn, type Reply } from "./reply";
import type { Settings } from "./settings";
import { send } from "./transport";

export interface Call<T> {
  product: Product;
  region: string;
  action: string;
  params: Record<string, unknown>;
  reply: z.ZodType<T>;
  /** Set on a call that must not be sent again when it is unknown whether it took effect. */
  once?: boolean;
  /** What to GET, for a product whose API is REST. */
  path?: string;
}

export interface CloudOptions {
  clock: Clock;
  /** How long one call keeps trying while throttling lets none of our calls through. */
  patienceMs: number;
  /** How often a call is tried when the network or the service fails. */
  attempts: number;
  timeoutMs: number;
  /** No retry begins after this time. */
  deadline: number;
  /** Values to remove from errors, besides the credentials. */
  secrets: readonly string[];
}

export const defaultOptions: CloudOptions = {
  clock: realClock,
  patienceMs: 30_000,
  attempts: 3,
  timeoutMs: 15_000,
  deadline: Infinity,
  secrets: [],
};

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 15_000;

function outcomeOf<T>(reply: Reply | Failure, schema: z.ZodType<T>): { value: T } | Failure {
  if ("code" in reply) return reply;
  const failure = failureIn(reply);
  if (failure) return failure;
  const parsed = schema.safeParse(reply.body);
  if (parsed.success) return { value: parsed.data };
  return { code: "UnexpectedReply", message: examine(schema, reply.body).problems.join("; "), uncertain: true };
}

/** One call, tried again for as long as that is safe and may help. Without credentials it goes unsigned. */
export async function callApi<T>(
  { product, region, action, params, reply, once, path }: Call<T>,
  settings: Settings,
  { clock, patienceMs, attempts, timeoutMs, deadline, secrets }: CloudOptions,
  credentials?: Credentials,
): Promise<T> {
  const endpoint = endpointOf(product, region, settings);
  const given = Object.fromEntries(Object.entries(params).filter(([, value]) => value !== undefined && value !== null));
  const request = { endpoint, version: products[product].version, action, params: given, once, path, timeoutMs };
  const limit = rateLimitOf(product, action);
  const pace = paceOf(clock, limit ? `${action} ${region} ${endpoint}` : `${product} ${endpoint}`, limit);
  // A throttled call does not count towards the limit, so one slot serves for every attempt.
  const inSlot = await pace.slots?.take(deadline);
  const start = clock.now();
  const giveUpAt = (): number => Math.min(deadline, Math.max(start, pace.admittedAt) + patienceMs);
  let faults = 0;
  let uncertain = false;

  for (let pause = FIRST_RETRY_MS; ; pause = Math.min(pause * 2, LONGEST_RETRY_MS)) {
    const keys = await credentials?.keys();
    const turn = await pace.takeTurn(giveUpAt);
    const attempt = (): Promise<Reply | Failure> => send({ ...request, keys });
    const outcome = outcomeOf(await (inSlot ? inSlot(attempt) : attempt()), reply);
    const throttled = "code" in outcome && isThrottling(outcome.code);
    if (throttled) pace.slowDown(turn, outcome.waitMs);
    else pace.speedUp();
    if ("value" in outcome) return outcome.value;

    const expired = outcome.code === "InvalidSecurityToken.Expired";
    if (expired && keys) credentials?.renew(keys);
    uncertain ||= outcome.uncertain;
    const passing = expired || outcome.code === "NoConnection" || (outcome.uncertain && !once);
    if (!(throttled || (passing && ++faults < attempts)) || clock.now() >= giveUpAt()) {
      const message = redact(outcome.message, [...secrets, keys?.accessKeySecret ?? "", keys?.securityToken ?? ""]);
      throw new CloudError(`${product}:${action}`, { code: outcome.code, message, uncertain });
    }
    // The jitter keeps jobs that failed together from retrying together.
    await clock.sleep(Math.min(pause * (0.5 + Math.random()), giveUpAt() - clock.now()));
  }
}
