import { buyInstance } from "../../alicloud/job-writes";
import { Cloud } from "../../alicloud/cloud";
import { requireSpec } from "../../model/inputs";
import { basic, consentIn, polardb, rds, useSimulator, type Resource } from "./driver";
import { selfManaged } from "./edits";

const world = useSimulator();
const HOUR = 3_600_000;
const hoursAgo = (hours: number) => new Date(world.clock.now() - hours * HOUR).toISOString();

const noLoad = { phases: { schema: false, full: false } };

async function running(args: object = basic, twoWay = false) {
  const resource = world.resource("orders", twoWay);
  await resource.up(args);
  world.clock.advance(12 * HOUR);
  return resource;
}

/** Runs an `up` that must fail before any write, and returns its message. */
async function refusalOf(resource: Resource, args: object, options = {}) {
  let message = "";
  expect(await world.writesOf(() => resource.up(args, options).catch((error) => (message = error.message)))).toEqual(
    [],
  );
  expect(resource.state).toBeDefined();
  return message;
}

describe.each([
  ["a higher generation", { generation: 1 }, {}],
  ["a higher generation that slips past the preview", { generation: 1 }, { check: false }],
  ["up --replace", {}, { replace: true }],
])("a replacement by %s", (_, rise, options) => {
  const keeping = () => ({ ...rise, ...noLoad, checkpoint: hoursAgo(1) });
  const loading = () => ({ ...rise, existingTables: "keep", checkpoint: hoursAgo(1) });
  const incremental = { ...basic, ...noLoad };

  test("does not buy a second subscription", async () => {
    const args = { ...basic, billing: { type: "subscription", months: 1 } };
    expect(await refusalOf(await running(args), { ...args, ...keeping() }, options)).toContain("would pay for two");
  });

  test.each([
    ["no checkpoint", undefined, "Set a new `checkpoint` from before"],
    ["a checkpoint that the old job has not reached", 1, "The checkpoint is too late"],
    ["a checkpoint in the future", -1, "it is in the future"],
  ])("of a job without a full phase is refused with %s", async (_, hours, reason) => {
    const resource = await running(incremental);
    world.sim.outside.setLag(resource.outputs.jobId, 2 * 3600);
    expect(
      await refusalOf(resource, { ...incremental, ...rise, checkpoint: hours && hoursAgo(hours) }, options),
    ).toContain(reason);
  });

  test("without a load loses nothing, given a checkpoint that the old job had reached", async () => {
    const { jobId } = await (await running()).up({ ...basic, ...keeping() }, options);
    expect(world.sim.lacks(jobId)).toEqual([]);
    expect(world.sim.billable()).toHaveLength(1);
  });

  test("that loads over kept tables needs consent even with a checkpoint, and that consent holds only with one", async () => {
    const resource = await running();
    const refusal = await refusalOf(resource, { ...basic, ...loading() }, options);
    expect(refusal).toContain("DTS does not document that a job with a full load reads from its `checkpoint`");
    const args = { ...basic, ...loading(), accept: consentIn(refusal) };
    expect(await refusalOf(resource, { ...args, checkpoint: undefined }, options)).toContain('"stale-rows destination');
    const { jobId } = await resource.up(args, options);
    expect(world.sim.lacks(jobId)).toEqual([]);
    expect(world.sim.billable()).toHaveLength(1);
  });

  test("over kept tables needs consent to a new column, which the load would leave empty", async () => {
    const taking = (...columns: string[]) => ({
      ...basic,
      objects: [{ database: "shop", tables: [{ name: "items", columns }] }],
    });
    const refusal = await refusalOf(await running(taking("id")), { ...taking("id", "total"), ...loading() }, options);
    expect(consentIn(refusal)).toEqual([
      expect.stringMatching(/^missing-columns shop.items/),
      expect.stringMatching(/^stale-rows destination/),
    ]);
  });

  test("of a link whose reverse job is failed and behind states the loss", async () => {
    const link = await running(basic, true);
    world.sim.outside.fail(link.outputs.reverseJobId);
    world.clock.advance(6 * HOUR);
    const refusal = await refusalOf(link, { ...basic, ...rise }, options);
    expect(refusal).toContain("the reverse job is Failed and 6 hours behind");
    expect(refusal).toContain("Drop them only after the old link is gone");
    await link.up({ ...basic, ...rise, accept: consentIn(refusal) }, options);
    expect(world.sim.ledger.purchases).toHaveLength(2);
  });

  test("of a healthy link needs the word that the destination takes no writes, which does not cover a later failure", async () => {
    const link = await running(basic, true);
    const args = { ...basic, ...keeping() };
    const accept = consentIn(await refusalOf(link, args, options));
    expect(accept).toEqual([expect.stringMatching(/^no-writes destination/)]);
    world.sim.outside.setLag(link.outputs.reverseJobId, 10);
    expect(await refusalOf(link, { ...args, accept }, options)).toContain('"lost-writes link');
    world.sim.outside.setLag(link.outputs.reverseJobId, 0);
    expect(await link.up({ ...args, accept }, options)).toMatchObject({ reverseStatus: "Synchronizing" });
  });

  test("of a link is refused for an idle instance before the link is deleted", async () => {
    const link = await running(basic, true);
    const cloud = new Cloud({ env: world.sim.env }, { clock: world.clock });
    const { instanceId } = await buyInstance({ cloud, region: rds.region }, requireSpec(basic, true));
    expect(await refusalOf(link, { ...basic, ...loading() }, options)).toContain(`unconfigured instance ${instanceId}`);
  });
});

test("a checkpoint is refused while another job reads the same source, since DTS would refuse it too late", async () => {
  const resource = await running();
  const { jobId } = await world.resource("other").up({ ...basic, objects: [{ database: "crm" }] });
  const args = { ...basic, generation: 1, existingTables: "keep", checkpoint: hoursAgo(1) };
  expect(await refusalOf(resource, args)).toContain(`job ${jobId} does`);
});

test("`up --replace` is refused as a rebuild is, also while an alias renames the resource", async () => {
  const args = { ...basic, billing: { type: "subscription", months: 1 } };
  const resource = await running(args);
  resource.owner = world.resource("renamed").owner;
  expect(await refusalOf(resource, args, { replace: true })).toContain("would pay for two");
});

test("a destination that is written as another kind may still hold the old job's tables", async () => {
  const byAddress = { ...rds, kind: "mysql", instanceId: undefined, host: "10.0.0.2", port: 3306 };
  const resource = await running({ ...basic, destination: byAddress });
  const refusal = await refusalOf(resource, { ...basic, generation: 1, existingTables: "keep" });
  expect(consentIn(refusal)).toEqual([expect.stringMatching(/^stale-rows destination/)]);
});

test("tables that are kept through a Reserve key count as kept", async () => {
  const refusal = await refusalOf(await running(), { ...basic, generation: 1, reserve: { targetTableMode: 2 } });
  expect(consentIn(refusal)).toEqual([expect.stringMatching(/^stale-rows destination/)]);
});

describe("a job that waits at its precheck", () => {
  async function waiting(resource: Resource, args: object, options = {}) {
    world.sim.failPrecheck(["CHECK_SAME_OBJ"]);
    await expect(resource.upAccepting(args, options)).rejects.toThrow("failed its precheck");
    return { ...args, accept: resource.outputs.accept };
  }

  describe.each([
    ["a higher generation", { generation: 1 }, {}],
    ["up --replace", {}, { replace: true }],
  ])("after a replacement by %s", (_, rise, options) => {
    test.each([
      [{ existingTables: "keep" }, "stale-rows"],
      [{ skipPrecheck: ["CHECK_SAME_OBJ"] }, "stale-rows"],
      [{ phases: { schema: false, full: false } }, "missing-rows"],
    ])("needs consent to go on over the old job's rows with %j", async (edit, effect) => {
      const resource = await running();
      const args = { ...(await waiting(resource, { ...basic, ...rise }, options)), ...edit };
      const accept = consentIn(await refusalOf(resource, args));
      expect(accept).toEqual([expect.stringContaining(`${effect} destination`)]);
      expect(await refusalOf(resource, args, { check: false })).toContain(accept[0]);
      world.sim.clearPrecheck();
      expect(await resource.up({ ...args, accept })).toMatchObject({ status: "Synchronizing" });
    });
  });

  test("keeps the checkpoint that its rebuild was allowed with, or takes an earlier one", async () => {
    const resource = await running();
    const args = await waiting(resource, { ...basic, generation: 1, existingTables: "keep", checkpoint: hoursAgo(1) });
    expect(await refusalOf(resource, { ...args, checkpoint: undefined })).toContain('"stale-rows destination');
    world.sim.clearPrecheck();
    const { jobId } = await resource.up({ ...args, checkpoint: hoursAgo(2) });
    expect(world.sim.lacks(jobId)).toEqual([]);
  });

  test("needs consent to add a load to a rebuild that was allowed without one", async () => {
    const resource = await running();
    const args = await waiting(resource, { ...basic, ...noLoad, generation: 1, checkpoint: hoursAgo(1) });
    const loading = { ...args, phases: undefined, existingTables: "keep" };
    expect(await refusalOf(resource, loading)).toContain('"stale-rows destination');
  });

  test("needs consent to another destination if it has no load", async () => {
    const resource = await running();
    const args = await waiting(resource, { ...basic, ...noLoad, generation: 1, checkpoint: hoursAgo(1) });
    const moved = { ...args, destination: { ...rds, instanceId: "rm-other" } };
    expect(await refusalOf(resource, moved)).toContain('"missing-rows destination');
  });

  test("of a new link has the conditions of a new link", async () => {
    const link = world.resource("orders", true);
    await waiting(link, basic);
    expect(await refusalOf(link, { ...basic, existingTables: "keep" })).toContain('"no-writes destination');
    expect(await refusalOf(link, { ...basic, checkpoint: hoursAgo(-1) })).toContain("it is in the future");
  });
});

test.each([
  ["without a load loses nothing", { phases: { schema: false, full: false } }, []],
  ["with a load misses changes, and so needs consent", { existingTables: "keep" }, ["changes"]],
])("if DTS ignores the checkpoint of a job that loads, a rebuild %s", async (_, way, lacking) => {
  world.reset({ switches: { checkpointWithLoad: "ignored" } });
  const resource = await running();
  world.sim.outside.fail(resource.outputs.jobId);
  world.clock.advance(HOUR);
  const { jobId, accept = [] } = await resource.upAccepting({
    ...basic,
    ...way,
    generation: 1,
    checkpoint: hoursAgo(2),
  });
  expect(accept).toEqual(lacking.map(() => expect.stringMatching(/^stale-rows destination/)));
  expect([...new Set(world.sim.lacks(jobId).map(({ what }) => what))]).toEqual(lacking);
});

test("the preview of a rebuild names the outside changes that the new job will lack", async () => {
  const resource = await running();
  world.sim.outside.setObjects(resource.outputs.jobId, { ...world.job().dbList, crm: { name: "crm", all: true } });
  await resource.preview({ ...basic, ...noLoad, generation: 1, checkpoint: hoursAgo(1) });
  expect(resource.log.at(-1)).toContain("does not get what was changed outside Pulumi: objects (adds crm)");
});

test.each([{}, { generation: 1 }, { objects: [{ database: "crm" }] }])(
  "the preview of `up --replace` names the job that goes (%j)",
  async (rise) => {
    const resource = await running();
    await resource.preview({ ...basic, ...rise }, { replace: true });
    expect(resource.log.at(-1)).toContain(`deletes job ${resource.outputs.jobId}`);
  },
);

test("the preview of `up --replace` says what will stop it, though it cannot refuse", async () => {
  const args = { ...basic, billing: { type: "subscription", months: 1 } };
  const link = await running(args, true);
  world.sim.outside.fail(link.outputs.reverseJobId);
  expect((await link.preview(args, { replace: true })).refusals).toEqual([]);
  expect(link.shown).toMatch(/`up` will refuse: generation: .* would pay for two/);
  const foretold = [...link.shown.matchAll(/needs consent to "(.*?)"/g)].map(([, entry]) => entry);
  const asked = consentIn(await refusalOf(link, args, { replace: true })).map((entry) => entry.slice(0, -9));
  expect([foretold, asked]).toEqual(Array(2).fill(["lost-writes link", "outage destination"]));
});

test("a rebuild of a link that was killed between its deletes cannot be told from a lost reverse job", async () => {
  const link = await running(basic, true);
  const args = { ...basic, ...noLoad, generation: 1, checkpoint: hoursAgo(1) };
  const stop = world.sim.onCall(
    ({ action }, phase) => void (action === "DeleteDtsJob" && phase === "after" && link.kill()),
  );
  await expect(link.upAccepting(args)).rejects.toThrow("killed");
  stop();
  const refusal = await refusalOf(link, args);
  expect(refusal).toContain(
    "If an interrupted rebuild deleted that job, and the destination has taken no writes since",
  );
  expect(consentIn(refusal)).toEqual([expect.stringMatching(/^lost-writes link/)]);
  expect(await link.up({ ...args, accept: consentIn(refusal) })).toMatchObject({ reverseStatus: "Synchronizing" });
});

const at = (host: string) => ({ ...selfManaged, region: rds.region, host });

test.each([
  ["address", at("10.0.1.1"), at("10.0.1.2")],
  ["instance", rds, { ...rds, instanceId: "rm-other" }],
])("a rebuild with no load needs consent to a new destination %s, which may be empty", async (_, from, to) => {
  const resource = world.resource();
  await resource.up({ ...basic, destination: from });
  const rebuilt = { generation: 1, phases: { schema: false, full: false }, checkpoint: "2020-01-01T00:00:00Z" };
  const { refusals } = await resource.preview({ ...basic, ...rebuilt, destination: to });
  expect(refusals.flatMap(consentIn)).toEqual([expect.stringMatching(/^missing-rows destination/)]);
});

test("a link that adopts an idle instance has the conditions of a new link", async () => {
  const cloud = new Cloud({ env: world.sim.env }, { clock: world.clock });
  await buyInstance({ cloud, region: rds.region }, requireSpec(basic, true));
  const args = { ...basic, adoptJobId: world.job().id, existingTables: "keep" };
  await expect(world.resource("orders", true).up(args)).rejects.toThrow('"no-writes destination');
});

test("`up --replace` of a link that was made over existing tables says to keep the earlier consent", async () => {
  const link = world.resource("orders", true);
  const args = { ...basic, existingTables: "keep" };
  const { accept } = await link.upAccepting(args);
  world.clock.advance(12 * HOUR);
  const replacing = { ...args, checkpoint: hoursAgo(1) };
  const refusal = await refusalOf(link, { ...replacing, accept }, { replace: true });
  expect(refusal).toContain("beside the entries that it has");
  await link.up({ ...replacing, accept: [...accept, ...consentIn(refusal)] }, { replace: true });
  expect(world.sim.billable()).toHaveLength(1);
});

test("failback: a link is rebuilt from the other side", async () => {
  const link = await running(basic, true);
  const args = {
    ...basic,
    source: rds,
    destination: polardb,
    generation: 1,
    ...noLoad,
    checkpoint: hoursAgo(1),
  };
  await link.upAccepting(args);
  expect(link.outputs.accept).toEqual([expect.stringMatching(/^no-writes destination/)]);
  expect(world.job()).toMatchObject({ status: "Synchronizing", source: { instanceId: rds.instanceId } });
  expect(world.job("Reverse")).toMatchObject({ status: "Synchronizing", source: { instanceId: polardb.instanceId } });
  expect(world.sim.billable()).toHaveLength(1);
});

describe("`retainOnDelete`", () => {
  const moved = () => ({
    ...basic,
    source: { ...polardb, instanceId: "pc-other" },
    existingTables: "keep",
    checkpoint: hoursAgo(1),
    generation: 1,
  });

  test("refuses a rebuild", async () => {
    expect(await refusalOf(await running(), moved(), { retainOnDelete: true })).toContain("leave the old job running");
  });

  test("does not leave two jobs writing under `up --replace` either", async () => {
    const resource = await running();
    const replacing = () => resource.up({ ...moved(), generation: undefined }, { retainOnDelete: true, replace: true });
    expect(await world.writesOf(() => expect(replacing()).rejects.toThrow("this resource's earlier job"))).toEqual([]);
  });

  test.each([
    ["the same names", basic.objects],
    ["another database name", [{ database: "store", as: "shop" }]],
  ])("that only the engine knows of stops `up --replace` from a source with %s", async (_, objects) => {
    const resource = await running();
    // The engine drops the job from the state, and calls no `delete`.
    resource.state = undefined;
    const replacing = () => resource.up({ ...moved(), objects, generation: undefined });
    expect(await world.writesOf(() => expect(replacing()).rejects.toThrow("this resource's earlier job"))).toEqual([]);
  });

  test("that the preview cannot see, as one from a parent, still does not leave two jobs writing", async () => {
    const resource = await running();
    const creating = () =>
      expect(resource.up(moved(), { retainOnDelete: true, check: false })).rejects.toThrow(
        "this resource's earlier job",
      );
    expect(await world.writesOf(creating)).toEqual([]);
  });
});

test.each([true, false])(
  "a job cannot change its type in place (two-way first: %s), but can be rebuilt as the other",
  async (twoWay) => {
    const resource = await running(basic, twoWay);
    resource.twoWay = !twoWay;
    for (const check of [true, false])
      expect(await refusalOf(resource, basic, { check })).toContain("between SyncJob and TwoWaySync");
    await resource.upAccepting({ ...basic, generation: 1 });
    expect(world.sim.jobs().filter((job) => !job.deleted)).toHaveLength(twoWay ? 1 : 2);
  },
);
