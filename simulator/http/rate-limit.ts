import { unixSeconds } from "../clock";
import { GatewayError } from "../errors";

/** Admits a number of calls in each second of the clock. */
export class RateLimit {
  private second = 0;
  private used = 0;

  constructor(public callsPerSecond = Infinity) {}

  admit(now: number): void {
    if (unixSeconds(now) !== this.second) {
      this.second = unixSeconds(now);
      this.used = 0;
    }
    if (++this.used <= this.callsPerSecond) return;
    throw new GatewayError("Throttling.User", "Too many calls in one second.", 400, {
      "x-ratelimit-user": `Limit:${this.callsPerSecond},Remain:0,TimeLeft:${Math.ceil(1000 - (now % 1000))}`,
    });
  }
}
