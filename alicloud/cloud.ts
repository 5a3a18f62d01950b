import type * as z from "zod";
import { messageOf } from "../model/errors";
import { examine } from "../model/problems";
import { realClock, type Clock } from "./clock";
import { findCredentials, MissingCredentials, type Credentials } from "./credentials";
import { CloudError, type Failure } from "./errors";
import { endpointOf, products, type Product } from "./products";
import { redact } from "./redact";
import { failureIn } from "./reply";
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
}

export interface CloudOptions {
  clock: Clock;
  /** How long one call keeps trying while it is throttled. */
  patienceMs: number;
  /** How often a call is tried when the network or the service fails. */
  attempts: number;
  timeoutMs: number;
  /** No retry begins after this time. */
  deadline: number;
  /** Values to remove from errors, besides the credentials. */
  secrets: readonly string[];
}

const defaults: CloudOptions = {
  clock: realClock,
  patienceMs: 30_000,
  attempts: 3,
  timeoutMs: 15_000,
  deadline: Infinity,
  secrets: [],
};

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 15_000;

/** The Alibaba Cloud API. Every call goes through here, for its credentials, retries, parsing and redaction. */
export class Cloud {
  readonly options: CloudOptions;

  constructor(
    private readonly settings: Settings,
    options: Partial<CloudOptions> = {},
    private readonly credentials: Credentials = findCredentials(settings),
  ) {
    this.options = { ...defaults, ...options };
  }

  /** The same account with other options. */
  with(options: Partial<CloudOptions>): Cloud {
    return new Cloud(this.settings, { ...this.options, ...options }, this.credentials);
  }

  /** False only when none are configured. Broken ones count: a call reports what is wrong with them. */
  hasCredentials(): Promise<boolean> {
    return this.credentials.keys().then(
      () => true,
      (error: unknown) => !(error instanceof MissingCredentials),
    );
  }

  async call<T>(call: Call<T>): Promise<T> {
    const { clock, patienceMs, attempts, deadline } = this.options;
    const giveUpAt = Math.min(deadline, clock.now() + patienceMs);
    let faults = 0;
    for (let pause = FIRST_RETRY_MS; ; pause = Math.min(pause * 2, LONGEST_RETRY_MS)) {
      try {
        return await this.attempt(call);
      } catch (error) {
        if (!(error instanceof CloudError)) throw error;
        const expired = error.code === "InvalidSecurityToken.Expired";
        if (expired) this.credentials.renew();
        const passing = expired || (error.uncertain && !call.once);
        if (!(error.throttled || (passing && ++faults < attempts)) || clock.now() >= giveUpAt) throw error;
      }
      // The jitter keeps jobs that were throttled together from returning together.
      await clock.sleep(pause * (0.5 + Math.random()));
    }
  }

  private async attempt<T>({ product, region, action, params, reply: schema }: Call<T>): Promise<T> {
    const endpoint = endpointOf(product, region, this.settings);
    const keys = await this.credentials.keys();
    const fail = (failure: Failure): never => {
      const secrets = [...this.options.secrets, keys.accessKeySecret, keys.securityToken ?? ""];
      throw new CloudError(`${product}:${action}`, { ...failure, message: redact(failure.message, secrets) });
    };

    const given = Object.fromEntries(Object.entries(params).filter(([, value]) => value !== undefined));
    const { version } = products[product];
    const reply = await send({
      endpoint,
      version,
      action,
      params: given,
      keys,
      timeoutMs: this.options.timeoutMs,
    }).catch((error: unknown) => fail({ code: "NoReply", message: messageOf(error), uncertain: true }));
    const failure = failureIn(reply);
    if (failure) fail(failure);
    return (
      schema.safeParse(reply.body).data ??
      fail({ code: "UnexpectedReply", message: examine(schema, reply.body).problems.join("; "), uncertain: true })
    );
  }
}
