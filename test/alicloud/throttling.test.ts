import { setImmediate } from "node:timers/promises";
import { Cloud } from "../../alicloud/cloud";
import { failureOf, listing, serve, simulate } from "./harness";

test("even a purchase is repeated while throttled, until patience ends", async () => {
  const { simulator, cloud, clock } = await simulate();
  simulator.inject({ kind: "throttle", times: 5 });
  await cloud.call({ ...listing, once: true });

  simulator.inject({ kind: "throttle", times: Infinity });
  const start = clock.now();
  const error = await failureOf(cloud.call({ ...listing, once: true }));
  expect([error.throttled, error.uncertain]).toEqual([true, false]);
  expect(clock.now() - start).toBeCloseTo(cloud.options.patienceMs, 0);
});

test.each([
  ["Limit:5,Remain:0,TimeLeft:7000", true],
  ["Limit:5,Remain:3,TimeLeft:7000", false],
  ["Remain:0,TimeLeft:1767225600000", false],
  ["Remain:0,TimeLeft:-7000", false],
])("the hint %s holds up other calls too: %s", async (hint, honoured) => {
  const { cloud, requests } = await serve((response) =>
    requests.length > 1
      ? response.end("{}")
      : response.writeHead(400, { "x-ratelimit-user-api": hint }).end('{"Code":"Throttling.Api"}'),
  );
  const { clock } = cloud.options;
  const start = clock.now();
  await failureOf(cloud.with({ patienceMs: 0 }).call(listing));
  await cloud.call(listing);
  expect(clock.now() - start).toBe(honoured ? 7000 : 0);
});

/** A clock whose sleeps overlap, as real ones do. It jumps ahead whenever every running task is asleep. */
function sharedClock() {
  let time = 0;
  const sleepers: { until: number; wake: () => void }[] = [];
  return {
    now: () => time,
    sleep: (ms: number) => new Promise<void>((wake) => sleepers.push({ until: time + ms, wake })),
    async run(tasks: Promise<unknown>[]) {
      let running = tasks.length;
      const results = Promise.allSettled(tasks.map((task) => task.finally(() => running--)));
      for (; running > 0; await setImmediate()) {
        if (sleepers.length < running) continue;
        time = Math.min(...sleepers.map(({ until }) => until));
        sleepers.sort((a, b) => a.until - b.until);
        while (sleepers[0]?.until <= time) sleepers.shift()?.wake();
      }
      return results;
    },
  };
}

test.each([1, 5])("fifty jobs share a limit of %i a second, and speed up again when it lifts", async (rateLimit) => {
  const clock = sharedClock();
  const { simulator } = await simulate({ clock, rateLimit });
  const job = async (calls: number) => {
    const cloud = new Cloud({ env: simulator.env }, { clock });
    for (let i = 0; i < calls; i++) await cloud.call(listing);
  };

  const results = await clock.run(Array.from({ length: 50 }, () => job(4)));
  expect(results.filter(({ status }) => status === "rejected")).toEqual([]);
  // Beyond the first fifty, which leave before the limit is known, few are wasted, and little time.
  expect(simulator.ledger.calls.length - 200 - 50).toBeLessThan(30);
  expect(clock.now()).toBeLessThan(1.5 * (200 / rateLimit) * 1000);

  simulator.setRateLimit(undefined);
  await clock.run([job(120)]);
  const recovered = clock.now();
  await clock.run([job(10)]);
  expect(clock.now()).toBe(recovered);
});
