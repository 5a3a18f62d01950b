import type { Clock } from "./clock";
import type { RateLimit } from "./products";

/** How much faster than all the calls before it a call may turn out to be. */
const JITTER_MS = 25;
/** Clocks round, so two calls that are exactly one window apart may count as being in the same one. */
const ROUNDING_MS = 1;

interface Slot {
  /** When its call left. Until then, the earliest that it can. */
  leavesAt: number;
  answeredAt?: number;
}

/** Sends a request in a slot that has been taken. */
export type InSlot = <Result>(send: () => Promise<Result>) => Promise<Result>;

/**
 * Keeps the calls of one action to its published limit. The service counts a call when it arrives, which the client cannot
 * see. But a call that has been answered has arrived, so its slot is free one window after the answer.
 */
export class Slots {
  /** Those of the latest calls, oldest first. */
  private readonly latest: Slot[] = [];
  private answers = 0;
  private fastestTripMs = Infinity;

  constructor(
    private readonly clock: Clock,
    private readonly limit: RateLimit,
  ) {}

  /** Waits until the limit allows one more call, but not beyond `deadline`. Slots are given out in the order of asking. */
  async take(deadline: number): Promise<InSlot> {
    const previous = this.latest.length < this.limit.calls ? undefined : this.latest.shift();
    const slot: Slot = { leavesAt: this.clock.now() };
    this.latest.push(slot);
    while (previous) {
      const now = this.clock.now();
      slot.leavesAt = Math.max(now, Math.min(this.freeAt(previous), deadline));
      if (slot.leavesAt === now) break;
      await this.clock.sleep(slot.leavesAt - now);
    }
    return (send) => this.use(slot, send);
  }

  private async use<Result>(slot: Slot, send: () => Promise<Result>): Promise<Result> {
    Object.assign(slot, { leavesAt: this.clock.now(), answeredAt: undefined });
    const result = await send();
    slot.answeredAt = this.clock.now();
    this.answers++;
    this.fastestTripMs = Math.min(this.fastestTripMs, slot.answeredAt - slot.leavesAt);
    return result;
  }

  /** For a call that has no answer yet, the earliest that this can be. A call that hangs costs one window more. */
  private freeAt({ leavesAt, answeredAt = this.clock.now() }: Slot): number {
    const { windowMs } = this.limit;
    const delayMs = answeredAt - leavesAt - this.travelMs;
    return leavesAt + windowMs + Math.min(Math.max(delayMs, 0), windowMs) + ROUNDING_MS;
  }

  /**
   * The time that every call spends on the way. It delays the next call as well, so nobody needs to wait for it. The calls
   * of the first window do not show it, because they also open the connections.
   */
  private get travelMs(): number {
    return this.answers < 2 * this.limit.calls ? 0 : Math.max(this.fastestTripMs - JITTER_MS, 0);
  }
}
