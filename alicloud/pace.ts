import type { Clock } from "./clock";
import type { RateLimit } from "./products";
import { Slots } from "./slots";

const SHORTEST_GAP_MS = 50;
const LONGEST_GAP_MS = 2000;
const RECOVERY = 0.95;

/**
 * Spaces out calls that share a rate limit. They keep to the published limit, if there is one. Other clients use the same
 * limit, and some limits are not published, so calls also move further apart each time one is throttled.
 */
class Pace {
  /** When a call last went unthrottled. */
  admittedAt = -Infinity;
  private gapMs = 0;
  private nextAt = -Infinity;
  private slowdowns = 0;
  /** Absent if no limit is published. */
  readonly slots: Slots | undefined;
  /** How far apart the calls leave that a slowdown has held back. */
  private readonly spacingMs: number;

  constructor(
    private readonly clock: Clock,
    limit: RateLimit | undefined,
  ) {
    this.slots = limit && new Slots(clock, limit);
    this.spacingMs = limit ? Math.min(limit.windowMs / limit.calls, SHORTEST_GAP_MS) : 0;
  }

  /** Waits until a call may go, but not beyond `latest`. The result is for `slowDown`. */
  async takeTurn(latest: () => number): Promise<number> {
    const wait = (): number => Math.min(this.nextAt, latest()) - this.clock.now();
    const isHeld = wait() > 0;
    while (wait() > 0) await this.clock.sleep(wait());
    // The calls that a slowdown has held back all have their slots, and would leave at once when it ends.
    const gapMs = Math.max(this.gapMs, isHeld ? this.spacingMs : 0);
    if (gapMs > 0) this.nextAt = Math.max(this.nextAt, this.clock.now() + Math.ceil(gapMs));
    return this.slowdowns;
  }

  slowDown(turn: number, waitMs = 0): void {
    // Calls that left before the last slowdown say nothing about the present pace.
    if (turn === this.slowdowns) {
      this.slowdowns++;
      this.gapMs = Math.min(Math.max(this.gapMs * 2, SHORTEST_GAP_MS), LONGEST_GAP_MS);
    }
    this.nextAt = Math.max(this.nextAt, this.clock.now() + waitMs);
  }

  speedUp(): void {
    this.admittedAt = this.clock.now();
    this.gapMs = this.gapMs > SHORTEST_GAP_MS / 5 ? this.gapMs * RECOVERY : 0;
  }
}

const paces = new WeakMap<Clock, Map<string, Pace>>();

/** The pace that every call in this process to a service, or to one action with a published `limit`, shares. */
export function paceOf(clock: Clock, service: string, limit?: RateLimit): Pace {
  const services = paces.get(clock) ?? new Map<string, Pace>();
  const pace = services.get(service) ?? new Pace(clock, limit);
  paces.set(clock, services.set(service, pace));
  return pace;
}
