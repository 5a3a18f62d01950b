import type { Clock } from "./clock";

interface Event {
  at: number;
  run: () => void;
}

/** Things due to happen. Nothing runs by itself: `catchUp` replays whatever the clock has passed, in order. */
export class Timeline {
  /** The simulated moment: the clock's last reading or, during a replay, the time of the event. */
  now: number;
  private readonly events = new Map<string, Event>();
  private nextDue = Infinity;

  constructor(private readonly clock: Clock) {
    this.now = clock.now();
  }

  /** Replaces any event that has the same key. */
  schedule(key: string, delayMs: number, run: () => void): void {
    const at = this.now + delayMs;
    this.events.set(key, { at, run });
    this.nextDue = Math.min(this.nextDue, at);
  }

  cancel(key: string): void {
    this.events.delete(key);
  }

  has(key: string): boolean {
    return this.events.has(key);
  }

  catchUp(): void {
    const target = this.clock.now();
    while (Number.isFinite(this.nextDue) && this.nextDue <= target) {
      this.now = this.nextDue;
      this.nextDue = Infinity;
      for (const [key, event] of this.events) {
        if (event.at > this.now) {
          this.nextDue = Math.min(this.nextDue, event.at);
        } else {
          this.events.delete(key);
          event.run();
        }
      }
    }
    this.now = target;
  }
}
