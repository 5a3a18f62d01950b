import { basic, consentIn, polardb, rds, useSimulator } from "./driver";
import { selfManaged } from "./edits";

const world = useSimulator();
const swapped = { source: rds, destination: polardb, generation: 1 };
const keeping = { existingTables: "keep", checkpoint: "2020-01-01T00:00:00Z" };

describe.each([
  ["a job", false],
  ["a link", true],
])("the failback of %s", (_, twoWay) => {
  async function running(args: object = basic) {
    const resource = world.resource("orders", twoWay);
    await resource.up(args);
    return resource;
  }

  test("buys nothing while `retainOnDelete` keeps the old job running in the other region", async () => {
    const resource = await running();
    // The engine drops the job from the state, and calls no `delete`.
    resource.state = undefined;
    const failingBack = () => resource.upAccepting({ ...basic, ...swapped, ...keeping }).catch(() => undefined);
    expect((await world.writesOf(failingBack)).map(({ action }) => action)).toEqual([]);
  });

  test.each([
    [{ where: "id > 5" }, "missing-rows shop.orders"],
    [{ columns: ["id"] }, "missing-columns shop.orders"],
  ])("needs consent to drop what %j kept from the surviving side", async (part, entry) => {
    const args = { ...basic, objects: [{ database: "shop", tables: [{ name: "orders", ...part }] }] };
    const { refusals } = await (await running(args)).preview({ ...args, ...swapped });
    expect(refusals.flatMap(consentIn)).toContainEqual(expect.stringContaining(entry));
  });

  test.each([
    ["caught up", false],
    ["six hours behind", true],
  ])("asks for consent to lost writes only if there are any: the old job is %s", async (_, isBehind) => {
    const resource = await running();
    if (isBehind) world.sim.outside.fail(resource.outputs.jobId);
    world.clock.advance(6 * 3_600_000);
    const { refusals } = await resource.preview({ ...basic, ...swapped });
    expect(refusals.flatMap(consentIn).some((entry) => entry.startsWith("lost-writes "))).toBe(isBehind);
  });

  test("is not allowed by consent that was given to a rebuild the same way round", async () => {
    const resource = await running();
    const accept = (await resource.preview({ ...basic, generation: 1 })).refusals.flatMap(consentIn);
    expect((await resource.preview({ ...basic, ...swapped, accept })).refusals).not.toEqual([]);
  });
});

const at = (host: string) => ({ ...selfManaged, host });

test("a failback to a site with a new address needs consent to drop the rows that a filter left out", async () => {
  const resource = world.resource();
  const objects = [{ database: "shop", tables: [{ name: "orders", where: "id > 5" }] }];
  await resource.up({ source: at("10.0.0.1"), destination: at("10.0.1.1"), objects });
  const { refusals } = await resource.preview({
    source: at("10.0.1.1"),
    destination: at("10.0.0.2"),
    objects,
    generation: 1,
  });
  expect(refusals.flatMap(consentIn)).toContainEqual(expect.stringContaining("missing-rows shop.orders"));
});
