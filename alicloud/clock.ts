import { setTimeout } from "node:timers/promises";

export interface Clock {
  now(): number;
  sleep(milliseconds: number): Promise<void>;
}

export const realClock: Clock = { now: Date.now, sleep: (milliseconds) => setTimeout(milliseconds) };
