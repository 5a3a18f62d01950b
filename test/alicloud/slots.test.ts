import fc from "fast-check";
import { Slots } from "../../alicloud/slots";
import { sharedClock } from "../support/shared-clock";

const limit = { calls: 10, windowMs: 1000 };

/** When each call arrives, if all are made at once and each takes so long there and so long back. */
async function arrivalsOf(trips: [there: number, back: number][], deadline = Infinity) {
  const clock = sharedClock();
  const slots = new Slots(clock, limit);
  const arrivals: number[] = [];
  const call = async ([there, back]: [number, number]) => {
    const inSlot = await slots.take(deadline);
    await inSlot(async () => {
      await clock.sleep(there);
      arrivals.push(clock.now());
      await clock.sleep(back);
    });
  };
  await clock.run(trips.map(call));
  expect(arrivals).toHaveLength(trips.length);
  return arrivals;
}

function expectWithinLimit(arrivals: number[]) {
  const spans = arrivals.slice(limit.calls).map((time, index) => time - arrivals[index]);
  expect(Math.min(...spans)).toBeGreaterThan(limit.windowMs);
}

const trips = (count: number, there: number, back: number) => Array<[number, number]>(count).fill([there, back]);

test("calls that take any time to arrive never arrive faster than the limit", async () => {
  const trip = fc.tuple(fc.nat(900), fc.nat(900));
  await fc.assert(
    fc.asyncProperty(fc.array(trip, { minLength: 30, maxLength: 60 }), async (uneven) =>
      expectWithinLimit(await arrivalsOf([[5, 5], ...uneven])),
    ),
    { seed: 1, numRuns: 30 },
  );
});

test("the calls that open the connections are slow, and those after them do not catch up too far", async () => {
  expectWithinLimit(await arrivalsOf([...trips(10, 600, 50), ...trips(40, 50, 50)]));
});

test("a distant service is called nearly as fast as its limit allows", async () => {
  const arrivals = await arrivalsOf(trips(250, 150, 150));
  expectWithinLimit(arrivals);
  expect(arrivals.at(-1)).toBeLessThan(1.05 * 24_000);
});

test("calls that hang hold up the next ones for two windows only", async () => {
  const arrivals = await arrivalsOf([...trips(10, 0, 15_000), ...trips(1, 0, 0)]);
  expect(arrivals.at(-1)).toBe(2001);
});

test("no call waits beyond its deadline", async () => {
  expect((await arrivalsOf(trips(40, 0, 0), 1500)).at(-1)).toBe(1500);
});
