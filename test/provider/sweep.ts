import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defaultSwitches, flippedSwitches, type Fault, type Switches } from "../../simulator";
import { basic, polardb, rds, type Resource, useSimulator } from "./driver";
import { after, before, edits } from "./edits";

type World = ReturnType<typeof useSimulator>;

/** Most single faults are retried and never seen; a refusal and an outage end the run, and a death also loses its state. */
const injected = {
  throttle: { kind: "throttle" },
  "server error": { kind: "server-error" },
  "HTML page": { kind: "html" },
  "Success:false": { kind: "success-false" },
  reset: { kind: "reset" },
  "lost reply": { kind: "lost-reply" },
  refusal: { kind: "error", code: "DTS.Msg.RamPermissionDenied" },
  outage: { kind: "server-error", when: "after", times: Infinity },
} satisfies Record<string, Fault>;

const faults = [...(Object.keys(injected) as (keyof typeof injected)[]), "death"] as const;

const planted = { privateKey: '-----BEGIN PRIVATE KEY-----\nk3y/+&="é\n-----END PRIVATE KEY-----' };
const full = { ...basic, ...edits.operations.to, tags: { team: "data" }, reserve: planted };

interface Scenario {
  name: string;
  from?: object;
  /** Absent for a delete. */
  to?: object;
  expected?: (typeof edits)[string];
}

const scenarios: Scenario[] = [
  { name: "create", to: full, expected: { ...edits.operations, instance: { tags: { team: "data" } } } },
  ...Object.keys(edits).map((name) => ({ name, from: before(name), to: after(name), expected: edits[name] })),
  { name: "delete", from: basic },
];

/** Stages are short but not instant, so that every intermediate status is met. */
const durations = { precheck: 150, initialLoad: 150, catchUp: 0, modifying: 150, commandLag: 50 };

/** The guarantees assume that a purchase is listed before the next run begins. */
const BETWEEN_RUNS_MS = 5000;

const secrets = ["source-pw-1", "source-pw-2", "destination-pw-1", "destination-pw-2", "k3y"];

/** Runs a scenario with one fault at one call, then runs again as the message says, and checks every invariant. */
async function trial(
  world: World,
  scenario: Scenario,
  twoWay: boolean,
  switches: Partial<Switches>,
  fault?: { kind: (typeof faults)[number]; atCall: number },
) {
  world.reset({ switches, durations });
  const { sim } = world;
  const namesake = sim.outside.createJob({
    name: "orders-pulumi-0000000000000000",
    source: { instanceType: "PolarDB", instanceId: polardb.instanceId, region: polardb.region },
    destination: { instanceType: "RDS", instanceId: rds.instanceId, region: rds.region },
  });
  const [untouched] = sim.jobs();
  const ours = () => sim.jobs().filter((job) => job.id !== namesake.jobId && !job.deleted);
  const resource: Resource = world.resource("orders", twoWay);
  if (scenario.from) await resource.up(scenario.from);

  const callsBefore = sim.ledger.calls.length;
  if (fault?.kind === "death") {
    let seen = 0;
    sim.onCall((_, phase) => void (phase === "after" && ++seen === fault.atCall && resource.kill()));
  } else if (fault) {
    sim.inject({ ...injected[fault.kind], atCall: fault.atCall, echoParams: true });
  }

  let args = scenario.to;
  const messages: string[] = [];
  const run = () =>
    (args ? resource.up(args) : resource.destroy()).then(
      () => undefined,
      (error) => (messages.push(error.message), error.message as string),
    );
  let failure = await run();
  const calls = sim.ledger.calls.length - callsBefore;
  sim.clearFaults();

  for (let reruns = 0; failure !== undefined; reruns++) {
    if (!fault || reruns === 2) throw new Error(`No run finished:\n${messages.join("\n")}`);
    if (failure !== "killed") {
      expect(failure).toMatch(/pulumi up|command again|pulumi destroy/);
      // Whatever exists, the state knows it or the error names it.
      const known = JSON.stringify(resource.state ?? "") + failure;
      // While DTS is down, the id of a purchase whose reply was lost cannot be had; the error then says where it may be.
      const unnamed = ours().filter(
        (job) => ![job.id, job.instanceId, job.name].some((id) => id && known.includes(id)),
      );
      if (unnamed.length > 0)
        expect([fault.kind, failure]).toEqual([
          "outage",
          expect.stringContaining("may have been bought in cn-shanghai"),
        ]);
    }
    const adoptJobId = /adoptJobId: "(\w+)"/.exec(failure)?.[1];
    if (adoptJobId) args = { ...args, adoptJobId };
    world.clock.advance(BETWEEN_RUNS_MS);
    failure = await run();
  }

  if (args) {
    const { job = {}, reverse = {}, instance = {} } = scenario.expected!;
    const status = "state" in args && args.state === "paused" ? "Suspending" : "Synchronizing";
    const jobs = [
      { id: resource.outputs.jobId, status, ...job },
      ...(twoWay ? [{ id: resource.outputs.reverseJobId, status, ...reverse }] : []),
    ];
    expect(ours()).toMatchObject(jobs);
    expect(sim.instances().at(-1)).toMatchObject({ id: resource.outputs.instanceId, ...instance });
    await resource.refresh();
    expect(await resource.preview(args)).toEqual({ refusals: [], step: "same" });
    await resource.destroy();
  }

  const loaded = sim.ledger.initialLoads.flatMap(({ objects }) =>
    objects.map(({ database, table }) => `${database}.${table}`),
  );
  expect(loaded).toEqual([...new Set(loaded)]);
  expect(sim.ledger.purchases).toHaveLength(1);
  expect(sim.ledger.orders.length).toBeLessThanOrEqual(1);
  expect(sim.billable().map(({ id }) => id)).toEqual([namesake.instanceId]);
  expect(ours()).toEqual([]);
  expect(sim.jobs()[0]).toEqual(untouched);
  const printed = [...messages, ...resource.log].join("\n");
  expect(secrets.filter((secret) => printed.includes(secret))).toEqual([]);
  return calls;
}

/** Tries every fault at every call of a scenario, and returns how many trials that took. */
async function sweep(world: World, scenario: Scenario, twoWay: boolean, switches: Partial<Switches>) {
  const calls = await trial(world, scenario, twoWay, switches);
  for (let atCall = 1; atCall <= calls; atCall++) {
    for (const kind of faults) {
      await trial(world, scenario, twoWay, switches, { kind, atCall }).catch((error) => {
        const trace = world.sim.ledger.calls.map(
          (call) => `${call.action}${call.outcome === "ok" ? "" : `(${call.outcome} ${call.code ?? ""})`}`,
        );
        error.message = `${scenario.name}, ${kind} at call ${atCall}: ${error.message}\n${trace.join(" ")}`;
        throw error;
      });
    }
  }
  return calls * faults.length;
}

/** Flipping every switch at once also makes a second purchase impossible, so the worst mix is tried as well. */
const lateListings = { purchaseListingDelayMs: 3000, unpaidListingDelayMs: 3000, deletedJobListed: false };

export function describeSweep(twoWay: boolean) {
  const world = useSimulator();
  const cases = [
    ...scenarios.map((scenario) => [scenario.name, "default switches", scenario, defaultSwitches] as const),
    ...scenarios.map((scenario) => [scenario.name, "flipped switches", scenario, flippedSwitches] as const),
    ["create", "late listings", scenarios[0], lateListings] as const,
  ];
  const counts: number[] = [];

  test.each(cases)(
    "%s survives every fault at every call, with %s",
    async (_, __, scenario, switches) => {
      counts.push(await sweep(world, scenario, twoWay, switches));
    },
    300_000,
  );

  test("the manual gives the number of fault points", () => {
    const manual = readFileSync(join(__dirname, "../../docs/guarantees.md"), "utf8");
    const total = counts.reduce((sum, count) => sum + count).toLocaleString("en");
    expect(manual).toContain(`${total} fault points for ${twoWay ? "two-way" : "one-way"}`);
  });
}
