import type { Clock } from "../alicloud/clock";
import type { Cloud } from "../alicloud/cloud";
import type { Dts } from "../alicloud/dts";
import { redact } from "../alicloud/redact";
import { secretsIn } from "../model/secrets";
import type { Spec } from "../model/spec";

/** What the provider needs from the process that it runs in. */
export interface Host {
  cloud: Cloud;
  log(line: string): void;
}

const defaultMinutes = { create: 120, update: 120, delete: 15, read: 5 };

/** How long DTS gets to show, in its reads, a call that it has accepted. */
const SETTLE_MS = 60_000;

/** One create, update, read or delete, with one deadline for all of its calls and waits. */
export class Operation {
  readonly dts: Dts;
  readonly clock: Clock;
  private readonly deadline: number;
  private readonly secrets: string[];

  /** `earlier` is the spec that the job was last given, whose secrets DTS may still quote. */
  constructor(
    private readonly host: Host,
    readonly kind: keyof typeof defaultMinutes,
    readonly spec: Spec,
    { earlier, region = spec.destination.region }: { earlier?: Spec; region?: string } = {},
  ) {
    const minutes = (kind === "read" ? undefined : spec.timeouts?.[kind]) ?? defaultMinutes[kind];
    this.clock = host.cloud.options.clock;
    this.deadline = this.clock.now() + minutes * 60_000;
    this.secrets = secretsIn([spec, earlier].map((each) => ({ ...each, tags: undefined, objects: undefined })));
    const patience = { deadline: this.deadline, patienceMs: Infinity, attempts: 6, timeoutMs: 60_000 };
    this.dts = { region, cloud: host.cloud.with({ ...patience, secrets: this.secrets }) };
  }

  get name(): string {
    return this.spec.name ?? "job";
  }

  get timedOut(): boolean {
    return this.clock.now() >= this.deadline;
  }

  /** The engine shows these lines under the stack, so each names its job. */
  log(text: string): void {
    this.host.log(`${this.name}: ${text}`);
  }

  /** For text that comes from DTS. */
  redact(text: string): string {
    return redact(text, this.secrets);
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
      if (waited >= limitMs || this.timedOut) return undefined;
      const pause = Math.max(Math.min(100 + waited / 2, 800), Math.min(waited / 25, 60_000));
      await this.clock.sleep(Math.max(0, Math.min(pause, this.deadline - this.clock.now())));
    }
  }
}
