import { basic, consentIn, polardb, rds, useSimulator } from "./driver";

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

  test("is not allowed by consent that was given to a rebuild the same way round", async () => {
    const resource = await running();
    const accept = (await resource.preview({ ...basic, generation: 1 })).refusals.flatMap(consentIn);
    expect((await resource.preview({ ...basic, ...swapped, accept })).refusals).not.toEqual([]);
  });
});
