import type { Clock } from "./clock";

const SHORTEST_GAP_MS = 50;
const LONGEST_GAP_MS = 2000;
const RECOVERY = 0.95;

/** Spaces out calls that share a rate limit: not at all until one is throttled, then further each time it recurs. */
class Pace {
  /** When a call last went unthrottled. */
  admittedAt = -Infinity;
  private gapMs = 0;
  private nextAt = -Infinity;
  private slowdowns = 0;

  constructor(private readonly clock: Clock) {}

  /** Waits until a call may go, but not beyond `latest`. The result is for `slowDown`. */
  async takeTurn(latest: () => number): Promise<number> {
    const wait = (): number => Math.min(this.nextAt, latest()) - this.clock.now();
    while (wait() > 0) await this.clock.sleep(wait());
    if (this.gapMs > 0) this.nextAt = Math.max(this.nextAt, this.clock.now() + Math.ceil(this.gapMs));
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

/** The pace that every call to a service in this process shares. */
export function paceOf(clock: Clock, service: string): Pace {
  const services = paces.get(clock) ?? new Map<string, Pace>();
  const pace = services.get(service) ?? new Pace(clock);
  paces.set(clock, services.set(service, pace));
  return pace;
}
