/** A source of time, in milliseconds since the epoch. */
export interface Clock {
  now(): number;
}

/** A clock that moves only when told to. Give one to both the simulator and the code under test. */
export class VirtualClock implements Clock {
  constructor(private time: number = Date.now()) {}

  readonly now = (): number => this.time;

  readonly advance = (ms: number): void => {
    this.time += ms;
  };

  /** Advances the clock and resolves at once. */
  readonly sleep = (ms: number): Promise<void> => {
    this.advance(ms);
    return Promise.resolve();
  };
}

export const DAY_MS = 86_400_000;

/** The API's date format, which has no milliseconds. */
export function isoSeconds(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
}

export function unixSeconds(time: number): number {
  return Math.floor(time / 1000);
}
