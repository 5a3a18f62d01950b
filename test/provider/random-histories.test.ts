import fc from "fast-check";
import { defaultSwitches, flippedSwitches } from "../../simulator";
import { basic, polardb, useSimulator, type Resource } from "./driver";

const world = useSimulator();

/** What the program declares. */
interface Model {
  tables: string[];
  password: string;
  state: "running" | "paused";
  tags: Record<string, string>;
  lagAlert?: number;
}

const argsOf = ({ tables, password, state, tags, lagAlert }: Model) => ({
  ...basic,
  state,
  tags,
  timeouts: { create: 5, update: 5 },
  source: { ...polardb, password },
  objects: [{ database: "shop", tables }],
  alerts: lagAlert ? { lag: { seconds: lagAlert } } : undefined,
});

const edit = fc.record(
  {
    tables: fc.subarray(["a", "b", "c"], { minLength: 1 }),
    password: fc.constantFrom("pw-one", "pw-two", "pw-three"),
    state: fc.constantFrom("running", "paused"),
    tags: fc.dictionary(fc.constantFrom("x", "y"), fc.constantFrom("1", "2")),
    lagAlert: fc.constantFrom(undefined, 30, 60),
  },
  { requiredKeys: [] },
);

const fault = fc.record({
  kind: fc.constantFrom("throttle", "html", "reset", "lost-reply", "success-false", "error"),
  atCall: fc.integer({ min: 1, max: 20 }),
  times: fc.constantFrom(1, 2, 12),
});

const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ edit, fault: fc.option(fault) }) },
  {
    weight: 2,
    arbitrary: fc.record({
      outside: fc.constantFrom("pause", "resume", "fail", "rename", "setObjects"),
      reverse: fc.boolean(),
    }),
  },
  { weight: 1, arbitrary: fc.constant({ refresh: true }) },
);

const switches = fc.record(
  Object.fromEntries(
    Object.entries(defaultSwitches).map(([name, value]) => [
      name,
      fc.constantFrom(value, Reflect.get(flippedSwitches, name)),
    ]),
  ),
);

function changeOutside(what: string, direction: string) {
  const job = world.job(direction);
  if (!job || !["Synchronizing", "Suspending", "Failed"].includes(job.status)) return;
  if (what === "rename") world.sim.outside.rename(job.id, "typed by someone");
  else if (what === "setObjects")
    world.sim.outside.setObjects(job.id, {
      shop: { name: "shop", all: false, Table: { a: { name: "a", all: true } } },
    });
  else if (job.status !== "Failed" || what === "resume") world.sim.outside[what as "pause"](job.id);
}

async function expectDeclared(resource: Resource, model: Model) {
  const status = model.state === "paused" ? "Suspending" : "Synchronizing";
  // A link that is paused before its reverse job is made gets that job when it is resumed.
  const directions = resource.twoWay && (model.state === "running" || resource.outputs.reverseStatus) ? 2 : 1;
  for (const [direction, side] of [
    ["Forward", "source"],
    ["Reverse", "destination"],
  ].slice(0, directions)) {
    const job = world.job(direction);
    expect(job).toMatchObject({
      status,
      name: expect.stringContaining("-pulumi-"),
      [side]: { password: model.password },
    });
    expect(Object.keys(job.dbList.shop.Table!).sort()).toEqual(model.tables);
    expect(job.alerts.delay?.enabled ? job.alerts.delay.threshold : undefined).toBe(model.lagAlert);
  }
  expect(world.sim.billable().map(({ tags }) => tags)).toEqual([model.tags]);
}

test("after any history of edits, faults, outside changes and refreshes, the job can be brought to what is declared", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.boolean(),
      switches,
      fc.array(step, { minLength: 2, maxLength: 8 }),
      async (twoWay, switches, steps) => {
        world.reset({ switches });
        const resource = world.resource("orders", twoWay);
        let model: Model = { tables: ["a", "b"], password: "pw-one", state: "running", tags: {} };
        let adoptJobId: string | undefined;
        const up = async () => {
          world.clock.advance(5000);
          await resource.up({ ...argsOf(model), adoptJobId }).catch((error) => {
            adoptJobId ??= /cut short.*adoptJobId: "(\w+)"/.exec(error.message)?.[1];
            throw error;
          });
        };

        for (const next of steps) {
          if ("outside" in next) changeOutside(next.outside, next.reverse ? "Reverse" : "Forward");
          if ("refresh" in next && resource.state) await resource.refresh();
          if (!("edit" in next)) continue;
          model = { ...model, ...next.edit };
          if (next.fault) world.sim.inject(next.fault);
          const writes = await world
            .writesOf(up)
            .catch((error) => expect(error.message).not.toMatch(/Unexpected failure|pw-/));
          world.sim.clearFaults();
          // An `up` that changes something and succeeds has left the declared state, whatever came before.
          if (writes?.length) await expectDeclared(resource, model);
        }

        model.state = "running";
        if (!resource.state) await up().catch(() => undefined);
        if (resource.state) await resource.refresh();
        await up();
        await expectDeclared(resource, model);
        await resource.refresh();
        expect((await resource.preview({ ...argsOf(model), adoptJobId })).step).toBe("same");
        await resource.destroy();
        expect(world.sim.ledger.purchases).toHaveLength(1);
        expect(world.sim.jobs().filter((job) => !job.deleted)).toEqual([]);
        expect(world.sim.billable()).toEqual([]);
      },
    ),
    { seed: Number(process.env.SEED ?? 20_270_102), numRuns: Number(process.env.RUNS ?? 150) },
  );
}, 600_000);
