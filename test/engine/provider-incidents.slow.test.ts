import type { Fault } from "../../simulator";
import { consentIn } from "../provider/driver";
import { describeEngine, type Project } from "../support/engine";
import { failed, program, succeeded, syncJob, useStack } from "./provider-support";

const link = (args = "") => program(`new dts.TwoWaySync("orders", { ...base, ${args} });`);

describeEngine("incidents on the real CLI", () => {
  const stack = useStack();

  /** Kills the CLI at this call, before or after it takes effect. No reply is sent. */
  async function killAt(project: Project, action: string, when: "before" | "after") {
    const cli = project.spawn("up", "--yes", "--skip-preview");
    const stopListening = stack.sim.onCall(async (call, phase) => {
      if (call.action !== action || phase !== when) return;
      cli.kill("SIGKILL");
      await cli.finished;
      return "drop";
    });
    expect(await cli.finished).toMatchObject({ code: null });
    stopListening();
    succeeded(await project.pulumi("cancel", "--yes"));
  }

  /** Runs `up` with these faults, each of which must strike. */
  async function up(project: Project, ...faults: Fault[]) {
    const injected = faults.map((fault) => stack.sim.inject(fault));
    const before = stack.sim.ledger.calls.length;
    const result = await project.up("--skip-preview");
    stack.sim.clearFaults();
    expect(injected.map(({ struck }) => struck)).not.toContain(0);
    const sent = stack.sim.ledger.calls.slice(before).filter(({ mutating }) => mutating);
    return { ...result, writes: sent.map(({ action }) => action) };
  }

  const lacking = (action: string, field: string, as: Fault["as"] = "blank"): Fault => ({
    kind: "incomplete",
    action,
    field,
    as,
    times: Infinity,
  });

  test("incomplete replies cause no purchase, load or change of class, and a refused password fails the run", async () => {
    const project = await stack.open(syncJob('instanceClass: "medium"'));
    const unrelated = { instanceType: "RDS", region: "cn-shanghai" };
    stack.sim.outside.createJob({
      source: { ...unrelated, instanceId: "rm-x" },
      destination: { ...unrelated, instanceId: "rm-y" },
      dbList: [] as never,
    });
    await killAt(project, "CreateDtsInstance", "after");
    for (const fault of [
      lacking("DescribeDtsJobs", "DtsJobList"),
      lacking("DescribeDtsJobs", "TotalRecordCount", "null"),
    ]) {
      const run = await up(project, fault);
      expect(failed(run)).toContain("DescribeDtsJobs failed");
      expect(run.writes).toEqual([]);
    }
    succeeded(await up(project));

    for (const field of ["DbObject", "DtsJobClass"]) {
      await project.write(syncJob(`instanceClass: "medium", tags: { without: "${field}" }`));
      const run = await up(project, lacking("DescribeDtsJobDetail", field));
      succeeded(run);
      expect(run.writes).toEqual(["TagResources"]);
    }

    await project.write(syncJob('instanceClass: "medium", source: { ...source, password: "s0urce-2" }'));
    stack.sim.refusePasswords(["s0urce-2"]);
    for (let run = 0; run < 2; run++) expect(failed(await up(project))).toContain("Password is not valid");
    stack.sim.refusePasswords([]);
    succeeded(await up(project));
    expect(stack.live()[1]).toMatchObject({ status: "Synchronizing", source: { password: "s0urce-2" } });
    expect(stack.sim.ledger).toMatchObject({ purchases: [{}], initialLoads: [{}], orders: [] });
  });

  test("a link is bought once after a kill, is not rebuilt over unsent writes, and fails back with consent", async () => {
    const project = await stack.open(link(), { switches: { purchaseListingDelayMs: 10_000 } });
    // Only the run that follows the kill has a purchase to wait for.
    project.env.DTS_PURCHASE_LISTING_SECONDS = "0";
    await killAt(project, "CreateDtsInstance", "after");
    Object.assign(project.env, stack.sim.env);
    const [adoption] = /adoptJobId: "\w+"/.exec(failed(await up(project)))!;
    project.env.DTS_PURCHASE_LISTING_SECONDS = "0";
    await project.write(link(adoption));
    succeeded(await up(project));
    expect(stack.sim.ledger.purchases).toHaveLength(1);

    const [forward, reverse] = stack.live();
    stack.sim.outside.fail(reverse.id);
    stack.sim.outside.setLag(reverse.id, 6 * 3600);
    await project.write(link("generation: 1"));
    const rebuild = await up(project);
    expect(failed(rebuild)).toContain("the reverse job is Failed and 6 hours behind");
    expect(rebuild.output).toContain("Drop them only after the old link is gone");
    expect(rebuild.writes).toEqual([]);

    // The source is lost, and comes back with its tables.
    stack.sim.outside.fail(forward.id);
    stack.sim.setDatabase("pc-a", {
      kind: "polardb-mysql",
      databases: [{ name: "shop", tables: ["items", "orders"] }],
    });
    const swapped = "source: destination, destination: source, generation: 1";
    await project.write(link(swapped));
    const accept = [...new Set(consentIn(failed(await up(project))))];
    expect(accept).toEqual([expect.stringMatching(/^lost-writes link/), expect.stringMatching(/^outage destination/)]);
    await project.write(link(`${swapped}, accept: ${JSON.stringify(accept)}`));
    expect(failed(await up(project))).toContain("failed its precheck");
    expect(stack.live().map(({ id }) => id)).not.toContain(reverse.id);

    stack.sim.setDatabase("pc-a", { kind: "polardb-mysql" });
    succeeded(await up(project));
    expect(stack.live()).toMatchObject([
      { direction: "Forward", status: "Synchronizing", source: { instanceId: "rm-b" } },
      { direction: "Reverse", status: "Synchronizing", source: { instanceId: "pc-a" } },
    ]);
    expect(stack.sim.lacks(stack.live()[0].id)).toEqual([]);
    expect(stack.sim.billable()).toHaveLength(1);
    succeeded(await project.preview("--refresh", "--expect-no-changes"));
  });

  test("an edit after a rebuild was killed halfway is still checked against the deleted job", async () => {
    const project = await stack.open(syncJob());
    succeeded(await project.apply());
    const rebuilt = "generation: 1, phases: { schema: false, full: false }";
    const fromCheckpoint = syncJob(`${rebuilt}, checkpoint: "2020-01-01T00:00:00Z"`);
    await project.write(fromCheckpoint);
    await killAt(project, "ConfigureDtsJob", "before");
    expect(stack.live()).toEqual([]);

    await project.write(syncJob(rebuilt));
    expect(failed(await up(project))).toContain('"missing-rows destination');
    await project.write(fromCheckpoint);
    succeeded(await up(project));
    expect(stack.live().map(({ id }) => stack.sim.lacks(id))).toEqual([[]]);
  });
});
