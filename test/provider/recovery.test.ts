import { flippedSwitches } from "../../simulator";
import { basic, polardb, useSimulator, type Resource } from "./driver";
import { selfManaged } from "./edits";
import { endpoints } from "./endpoints";

// What a team does after something went wrong: edits that follow a failure, a kill or a change in the console.

const world = useSimulator();
const HOUR = 3_600_000;
const rotated = { ...basic, source: { ...polardb, password: "source-pw-2" } };
const rebuilt = { generation: 1, phases: { schema: false, full: false }, checkpoint: "2020-01-01T00:00:00Z" };
const subscription = { billing: { type: "subscription", months: 1 } };

async function killedAfter(action: string, resource: Resource, args: object) {
  const stop = world.sim.onCall((call, phase) => void (call.action === action && phase === "after" && resource.kill()));
  await expect(resource.up(args)).rejects.toThrow("killed");
  stop();
}

describe("after a create that did not end", () => {
  /** Kills a create once it has paid, and returns its resource. */
  async function killedAtPurchase() {
    const resource = world.resource();
    const stop = world.sim.onCall(({ action }) => void (action === "CreateDtsInstance" && resource.kill()));
    await expect(resource.up(basic)).rejects.toThrow("killed");
    stop();
    world.clock.advance(5000);
    return resource;
  }

  test("a job that runs before it shows its instance is waited for", async () => {
    world.reset({ switches: { purchaseListingDelayMs: 15_000 } });
    const resource = await killedAtPurchase();
    expect((await resource.up(basic)).instanceId).toBe(world.sim.ledger.purchases[0].instanceId);
  });

  test("a paid job is never saved without its instance", async () => {
    const resource = await killedAtPurchase();
    world.sim.inject({ kind: "incomplete", field: "DtsInstanceID", times: Infinity });
    await expect(resource.up(basic)).rejects.toThrow("DtsInstanceID");
    expect(resource.state).toBeUndefined();
  });

  test.each([{ source: { ...polardb, instanceId: "pc-other" } }, { phases: { schema: false } }])(
    "a correction that started the job and then timed out is continued (%j)",
    async (correction) => {
      world.reset({ durations: { initialLoad: HOUR } });
      const orders = world.resource();
      world.sim.failPrecheck(["CHECK_CONN_SRC"]);
      await expect(orders.up(basic)).rejects.toThrow("precheck");
      world.sim.clearPrecheck();
      await expect(orders.up({ ...basic, ...correction, timeouts: { update: 1 } })).rejects.toThrow("Timed out");
      expect(await orders.up({ ...basic, ...correction })).toMatchObject({ status: "Synchronizing" });
      expect(world.sim.ledger.purchases).toHaveLength(1);
    },
  );

  test.each([
    ["phases", { ...basic, phases: { full: false } }, basic],
    ["objects", basic, { ...basic, objects: [{ database: "crm" }] }],
    ["an address", { ...basic, source: selfManaged }, { ...basic, source: { ...selfManaged, host: "10.0.0.2" } }],
  ])("an edit of %s after a kill is neither dropped nor bought again", async (_, first, edited) => {
    const orders = world.resource();
    await killedAfter("CreateDtsInstance", orders, first);
    await expect(orders.up(edited)).rejects.toThrow("put those back as they were");
    await orders.up(first);
    expect(world.sim.ledger.purchases).toHaveLength(1);
  });

  const nextTries = [
    ["a higher generation", { generation: 1 }],
    ["another source", { source: { ...polardb, instanceId: "pc-other" } }],
    ["swapped ends", { source: basic.destination, destination: polardb }],
  ] as const;

  test.each(nextTries)("%s after a kill names the unpaid job that is left, and buys once", async (_, edit) => {
    const orders = world.resource();
    await killedAfter("StartDtsJob", orders, basic);
    const unpaid = world.job();
    world.clock.advance(5000);
    const { jobId } = await orders.up({ ...basic, ...edit });
    expect(orders.log).toContainEqual(expect.stringContaining(`Job ${unpaid.id} in cn-shanghai shows no instance`));
    expect(world.sim.ledger.purchases).toHaveLength(1);
    await orders.preview({ ...basic, ...edit }, { replace: true });
    expect(orders.shown).toContain(`deletes job ${jobId}`);
  });

  test.each([
    ["an unpaid job", false],
    ["a paid link that shows no instance", true],
  ])("a stack of the same name elsewhere does not delete %s", async (_, twoWay) => {
    const theirs = world.resource("orders", twoWay);
    world.sim.failPrecheck(["CHECK_CONN_SRC"]);
    await expect(theirs.up(basic)).rejects.toThrow("precheck");
    world.clock.advance(5000);
    const fields = { DescribeDtsJobDetail: "DtsInstanceID", DescribeDtsJobs: "DtsJobList[].DtsInstanceID" };
    for (const [action, field] of Object.entries(fields))
      world.sim.inject({ kind: "incomplete", action, field, times: Infinity });
    const ours = world.resource().up({ ...basic, source: { ...polardb, instanceId: "pc-other" } });
    await expect(ours).rejects.toThrow("precheck");
    expect(world.sim.jobs().filter(({ deleted }) => deleted)).toEqual([]);
  });

  test("the preview of a correction names the unpaid job that it deletes", async () => {
    const orders = world.resource();
    world.sim.failPrecheck(["CHECK_CONN_SRC"]);
    await expect(orders.up(basic)).rejects.toThrow("precheck");
    world.sim.clearPrecheck();
    const { jobId } = orders.outputs;
    await orders.up({ ...basic, source: { ...polardb, instanceId: "pc-other" } });
    expect(orders.shown).toContain(`deletes job ${jobId}, which was never paid for; buys a small instance`);
    expect(world.sim.jobs().filter(({ deleted }) => deleted)).toMatchObject([{ id: jobId }]);
  });

  describe.each([
    ["a job", false, "CreateDtsInstance"],
    ["a link", true, "ConfigureDtsJob"],
  ])("of %s whose purchase is listed late", (_, twoWay, killedAt) => {
    test.each(nextTries)("%s buys no second instance", async (_, edit) => {
      world.reset({ switches: { purchaseListingDelayMs: 10_000 } });
      const orders = world.resource("orders", twoWay);
      await killedAfter(killedAt, orders, basic);
      await expect(orders.up({ ...basic, ...edit })).rejects.toThrow("an interrupted run made");
      expect(world.sim.ledger.purchases).toHaveLength(1);
    });
  });

  test("a stack of the same name elsewhere may read the same source into another database", async () => {
    await world.resource().up(basic);
    await world.resource().up({ ...basic, destination: { ...basic.destination, instanceId: "rm-other" } });
    expect(world.sim.billable()).toHaveLength(2);
  });

  test.each([false, true])("a pause during the load is made at once (two-way: %s)", async (twoWay) => {
    world.reset({ durations: { initialLoad: HOUR } });
    const orders = world.resource("orders", twoWay);
    await expect(orders.up({ ...basic, timeouts: { create: 2 } })).rejects.toThrow("Timed out");
    expect(await orders.up({ ...basic, state: "paused", timeouts: { update: 1 } })).toMatchObject({
      status: "Suspending",
    });
    await orders.up(basic);
    if (twoWay) expect(world.job("Reverse").status).toBe("Synchronizing");
  });

  test("a larger class is ordered before the wait for the lag that it is meant to cure", async () => {
    world.reset({ durations: { catchUp: 9 * HOUR } });
    const geo = world.resource("geo", true);
    await expect(geo.up(basic)).rejects.toThrow("Timed out");
    await expect(geo.up({ ...basic, instanceClass: "large" })).rejects.toThrow("Timed out");
    expect(world.sim.instances()).toMatchObject([{ instanceClass: "large" }]);
  });
});

describe("passwords", () => {
  test.each([
    "The password cannot be the same as the user name.",
    "The two passwords are not identical.",
    "密码不能与账号相同",
    "The new password is the same as the current password.",
  ])("the refusal %j does not pass for that of the password in force", async (message) => {
    const orders = world.resource();
    await orders.up(basic);
    world.sim.inject({ kind: "error", code: "InvalidParameter", message, action: "ModifyDtsJobPassword" });
    await expect(orders.up(rotated)).rejects.toThrow("Check the new source account");
  });

  test("one that is refused after a lost reply is still a failure, and is sent again", async () => {
    const orders = world.resource();
    await orders.up(basic);
    world.sim.setDatabase("pc-a", { kind: "polardb-mysql", accounts: { dts: polardb.password } });
    world.sim.inject({ kind: "server-error", action: "ModifyDtsJobPassword" });
    await expect(orders.up(rotated)).rejects.toThrow("Check the new source account");
    world.sim.setDatabase("pc-a", { kind: "polardb-mysql" });
    await orders.up(rotated);
    expect(world.job().source!.password).toBe("source-pw-2");
  });

  const repoints = () =>
    world.sim.ledger.calls.filter(
      ({ action, params }) => action === "ModifyDtsJobEndpoint" && params.DryRun !== "true",
    );

  test("one that a killed update has set is sent with the address only with consent to the replay", async () => {
    const orders = world.resource();
    await orders.up(basic);
    await killedAfter("ModifyDtsJobPassword", orders, rotated);
    for (let run = 0; run < 2; run++) await expect(orders.up(rotated)).rejects.toThrow('accept: ["replays password ');
    expect(repoints()).toEqual([]);
    await orders.upAccepting(rotated);
    expect(repoints()).toMatchObject([{ outcome: "ok" }]);
    expect(orders.shown).toContain("with the address if DTS refuses it alone");
  });

  test.each([false, true])("a killed create is finished in one run, with no replay (two-way: %s)", async (twoWay) => {
    const orders = world.resource("orders", twoWay);
    await killedAfter(twoWay ? "StartDtsJob" : "CreateDtsInstance", orders, basic);
    expect(await orders.up(basic)).toMatchObject({ status: "Synchronizing" });
    expect(repoints()).toEqual([]);
  });

  test("one that is changed after a killed create is set, and fails every run while it is wrong", async () => {
    const orders = world.resource();
    await killedAfter("CreateDtsInstance", orders, basic);
    world.clock.advance(5000);
    world.sim.setDatabase("pc-a", { kind: "polardb-mysql", accounts: { dts: polardb.password } });
    for (let run = 0; run < 2; run++) await expect(orders.up(rotated)).rejects.toThrow("Check the new source account");
    world.sim.setDatabase("pc-a", { kind: "polardb-mysql" });
    await orders.up(rotated);
    expect([world.job().source!.password, repoints()]).toEqual(["source-pw-2", []]);
  });
});

describe("a password that DTS has already, and whose address cannot be sent", () => {
  test.each([
    ["of AnalyticDB, after a killed create", { destination: endpoints["adb-mysql-3"] }, "CreateDtsInstance"],
    ["of a paused job, after a killed update", { state: "paused" }, "ModifyDtsJobPassword"],
  ])("%s, passes on the user's word, and only once", async (_, settings, killedAt) => {
    const orders = world.resource();
    if (killedAt !== "CreateDtsInstance") await orders.up({ ...basic, ...settings });
    const args = { ...rotated, ...settings };
    await killedAfter(killedAt, orders, args);
    const { accept } = await orders.upAccepting(args);
    expect(accept).toEqual([expect.stringMatching(/^password-in-force /)]);

    const side = accept[0].split(" ")[1] as "source" | "destination";
    world.sim.inject({ kind: "error", code: "InvalidParameter", action: "ModifyDtsJobPassword" });
    const next = { ...args, accept, [side]: { ...args[side], password: "a-third-pw" } };
    await expect(orders.up(next)).rejects.toThrow(`Check the new ${side} account`);
  });
});

describe("after an update that failed, taking the edit back", () => {
  test("resumes a link that was half paused", async () => {
    const geo = world.resource("geo", true);
    await geo.up(basic);
    world.sim.inject({ kind: "error", code: "Refused", action: "SuspendDtsJob", atCall: 2 });
    await expect(geo.up({ ...basic, state: "paused" })).rejects.toThrow("Refused");
    expect(await geo.up(basic)).toMatchObject({ status: "Synchronizing", reverseStatus: "Synchronizing" });
  });

  test("resets a conflict policy that had landed", async () => {
    const orders = world.resource();
    await orders.up(basic);
    world.sim.inject({ kind: "error", code: "Refused", action: "CreateJobMonitorRule" });
    await expect(orders.up({ ...basic, onConflict: "overwrite", alerts: { error: {} } })).rejects.toThrow("Refused");
    await orders.up(basic);
    expect(world.job().reserve.conflict).toBe("interrupt");
  });
});

describe("a rebuild is refused before the old job goes", () => {
  test.each([
    ["it would skip changes", { phases: { full: false } }, { checkpoint: undefined }, "checkpoint: with no full phase"],
    ["its instance does not exist", {}, { dtsInstanceId: "typo" }, "has no such instance"],
    ["it would leave a subscription behind", subscription, { billing: undefined }, "would pay for two"],
  ])("when %s", async (_, settings, change, reason) => {
    const orders = world.resource();
    await orders.up({ ...basic, ...settings });
    expect((await orders.preview({ ...basic, ...settings, ...rebuilt, ...change })).refusals).toEqual([
      expect.stringContaining(reason),
    ]);
  });

  test("when its instance would be released with the old job", async () => {
    const orders = world.resource();
    const { instanceId } = await orders.up(basic);
    await expect(orders.up({ ...basic, ...rebuilt, dtsInstanceId: instanceId })).rejects.toThrow(
      "is released with the old job",
    );
  });

  test("when a stopped job's subscription would be bought again, which can be reused instead", async () => {
    const orders = world.resource();
    const { jobId, instanceId } = await orders.up({ ...basic, ...subscription });
    world.sim.outside.stop(jobId);
    await orders.refresh();
    await expect(orders.up({ ...basic, ...subscription, ...rebuilt })).rejects.toThrow("would pay for two");
    await orders.up({ ...basic, ...subscription, ...rebuilt, dtsInstanceId: instanceId });
    expect(world.sim.ledger.purchases).toHaveLength(1);
  });
});

describe("after a change outside", () => {
  test("billing is put back only once a refresh has shown it, and a rebuild does not leave the subscription behind", async () => {
    const orders = world.resource();
    await orders.up(basic);
    const stored = orders.state;
    await orders.up({ ...basic, billing: { ...subscription.billing, autoRenew: true } });
    orders.state = stored;
    await expect(orders.up({ ...basic, ...rebuilt })).rejects.toThrow("would pay for two");
    await orders.up({ ...basic, tags: { a: "b" } });
    expect(world.sim.instances()).toMatchObject([{ payType: "PrePaid" }]);
    expect((await orders.refresh()).condition).toContain("billing");
    await orders.up(basic);
    expect(world.sim.instances()).toMatchObject([{ payType: "PostPaid" }]);
  });

  test("a job that is retrying shows that, and can be paused", async () => {
    const orders = world.resource();
    world.sim.outside.setStatus((await orders.up(basic)).jobId, "Retrying");
    expect((await orders.refresh()).condition).toBe("the job is Retrying");
    await orders.up({ ...basic, source: { ...polardb, tls: true }, state: "paused" });
    expect(world.job()).toMatchObject({ status: "Suspending", reserve: { srcSSL: "1" } });
  });

  test("destroy removes a reverse job that outlived its forward job", async () => {
    world.reset({ switches: flippedSwitches });
    const geo = world.resource("geo", true);
    world.sim.outside.delete((await geo.up(basic)).jobId);
    await geo.destroy();
    expect(world.sim.billable()).toEqual([]);
  });

  test("a removed table that still exists at the destination is not kept with its gap", async () => {
    const orders = world.resource();
    const { jobId } = await orders.up(basic);
    world.sim.setDatabase("rm-b", { kind: "rds-mysql", databases: [{ name: "shop", tables: ["items", "orders"] }] });
    world.sim.outside.setObjects(jobId, {
      shop: { name: "shop", all: false, Table: { items: { name: "items", all: true } } },
    });
    await orders.refresh();
    await expect(orders.up(basic)).rejects.toThrow("drop it at the destination rather than keep it");
  });
});

test("a small, steady lag counts as caught up, and a removal waits for none", async () => {
  const geo = world.resource("geo", true);
  const { jobId } = await geo.up(basic);
  const withTables = (...tables: string[]) => ({
    ...basic,
    objects: [{ database: "shop", tables }],
    timeouts: { update: 5 },
  });
  world.sim.outside.setLag(jobId, 300);
  await geo.up(withTables("items"));
  world.sim.outside.setLag(jobId, 5);
  await geo.up(withTables("items", "users"));
  expect(world.job("Reverse").dbList).toEqual(world.job().dbList);
});

test("the same tables may go to two Kafka topics", async () => {
  for (const topic of ["first", "second"])
    await world.resource(topic).up({ ...basic, destination: { ...endpoints.kafka, topic } });
  expect(world.sim.billable()).toHaveLength(2);
});

test("an adoption that is refused shows no Reserve value", async () => {
  const { jobId } = await world.resource("first").up({ ...basic, reserve: { registry: "https://u:LIVE@r" } });
  const refusal = await world
    .resource()
    .up({ ...basic, reserve: { registry: "https://u:MINE@r" }, adoptJobId: jobId })
    .catch((error) => error.message);
  expect(refusal).toContain("reserve.registry differs");
  expect(refusal).not.toMatch(/LIVE|MINE/);
});

test("a host that is added to a database on ECS is sent", async () => {
  const { host, ...onEcs } = { ...selfManaged, access: { via: "ecs", instanceId: "i-1" } };
  const orders = world.resource();
  await orders.up({ ...basic, source: onEcs });
  await orders.up({ ...basic, source: { ...onEcs, host } });
  expect(world.job().source!.ip).toBe(host);
});

test("an update that release 0.1.0 left unfinished is finished, though its state does not say what was sent", async () => {
  const orders = world.resource();
  await orders.up(basic);
  // That release stored a password and tags as soon as it had tried to send them.
  const { region, marks } = orders.outputs.progress;
  const progress = { format: 1, region, marks, unfinished: true, loading: false, doubtfulPasswords: ["source"] };
  const args = { ...rotated, tags: { team: "data" } };
  Object.assign(orders.outputs, { ...args, progress });

  expect((await orders.up(args)).progress).toMatchObject({ format: 2, unfinished: false, unsettled: [] });
  expect(world.job().source!.password).toBe("source-pw-2");
  expect(world.sim.instances()).toMatchObject([{ tags: { team: "data" } }]);
});
