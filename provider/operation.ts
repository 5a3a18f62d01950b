import type { Clock } from "../alicloud/clock";
import type { Dts } from "../alicloud/dts";
import { secretTexts } from "../alicloud/redact";
import type { Endpoint, Side } from "../model/endpoints";
import { secretsIn } from "../model/secrets";
import type { Spec } from "../model/spec";
import type { Command } from "./command";
import { Journal } from "./journal";

const defaultMinutes = { create: 120, update: 120, delete: 15, read: 5, preview: 0.5 };

/** How long DTS gets to show, in its reads, a call that it has accepted. */
const SETTLE_MS = 60_000;

/** The provider is not told which inputs the program marked as secret, so every host and Reserve value counts as one. */
function secretsOf(spec: Spec): string[] {
  const { source, destination, reserve, reverse, exactlyOnce }: Spec & Record<Side, Endpoint> = spec;
  return [
    ...secretsIn({ ...spec, tags: undefined, objects: undefined }),
    ...secretTexts([source.host, destination.host, reserve, reverse?.reserve, exactlyOnce]),
  ];
}

/** What the state says of a job that exists. */
export interface Stored {
  /** Another version of the spec, whose secrets DTS may also quote. */
  other?: Spec;
  region?: string;
  accountId?: string;
}

/** One create, update, read, delete or preview of one resource, with one deadline for all of its calls and waits. */
export class Operation {
  /** In the job's region, which changes only if an update makes an unpaid job anew elsewhere. */
  dts: Dts;
  readonly clock: Clock;
  readonly journal = new Journal();
  private readonly deadline: number;

  constructor(
    readonly command: Command,
    readonly kind: keyof typeof defaultMinutes,
    readonly spec: Spec,
    { other, region = spec.destination.region, accountId = spec.account?.id }: Stored = {},
  ) {
    const { cloud } = command.host;
    const minutes = (kind === "read" || kind === "preview" ? undefined : spec.timeouts?.[kind]) ?? defaultMinutes[kind];
    this.clock = cloud.options.clock;
    this.deadline = this.clock.now() + minutes * 60_000;
    // A preview can do without DTS, so it gives up sooner.
    const patience = kind === "preview" ? {} : { patienceMs: Infinity, attempts: 6, timeoutMs: 60_000 };
    const options = { ...patience, deadline: this.deadline, secrets: [spec, other ?? []].flat().flatMap(secretsOf) };
    this.dts = { region, cloud: cloud.forAccount({ ...spec.account, id: accountId }).with(options) };
  }

  get name(): string {
    return this.spec.name ?? "job";
  }

  /** Equal for resources that use the same credentials. */
  get accountKey(): string {
    return JSON.stringify([this.spec.account?.profile, this.spec.account?.roleArn]);
  }

  /** The engine shows these lines under the stack, so each names its job. */
  log(text: string): void {
    this.command.host.log(`${this.name}: ${text}`);
  }

  /**
   * Asks until it gets an answer, or `limitMs` or the deadline passes. The pauses grow with the wait, so that an
   * answer is seen within a second or a twentieth of the wait.
   */
  async poll<T>(
    ask: (waitedMs: number) => Promise<T | undefined | false>,
    limitMs = SETTLE_MS,
  ): Promise<T | undefined> {
    const began = this.clock.now();
    for (;;) {
      const waited = this.clock.now() - began;
      const answer = await ask(waited);
      if (answer !== undefined && answer !== false) return answer;
      if (waited >= limitMs || this.clock.now() >= this.deadline) return undefined;
      const pause = Math.max(Math.min(100 + waited / 2, 800), Math.min(waited / 25, 60_000));
      await this.clock.sleep(Math.max(0, Math.min(pause, this.deadline - this.clock.now())));
    }
  }
}
