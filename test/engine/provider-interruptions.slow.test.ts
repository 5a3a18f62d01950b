import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { describeEngine, type Running } from "../support/engine";
import { acceptLine, program, succeeded, syncJob, useStack } from "./provider-support";

/** The dynamic provider host among the CLI's children. */
function providerOf(cli: Running) {
  const processes = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).split("\n");
  const row = processes
    .map((line) => line.trim().split(/\s+/))
    .find(([, parent, ...args]) => Number(parent) === cli.pid && args.join().includes("dynamic-provider"));
  return Number(row![0]);
}

const interruptions: Record<string, (cli: Running) => void> = {
  "kill -9 of the CLI": (cli) => cli.kill("SIGKILL"),
  "kill -9 of the provider": (cli) => process.kill(providerOf(cli), "SIGKILL"),
  // The first asks the engine to finish its steps, the second to give up.
  "Ctrl-C twice": (cli) => void setTimeout(200, cli.kill("SIGINT")).then(() => cli.kill("SIGINT")),
  "Ctrl-C": (cli) => cli.kill("SIGINT"),
};

describeEngine("interruptions", () => {
  const stack = useStack();

  /** Runs `up`, and interrupts it once `action` has taken effect and before its reply arrives. */
  async function interruptAt(project: Awaited<ReturnType<typeof stack.open>>, action: string, how: string) {
    const cli = project.spawn("up", "--yes", "--skip-preview");
    let callsThen = 0;
    const stopListening = stack.sim.onCall(async (call, phase) => {
      if (call.action !== action || phase !== "after") return;
      stopListening();
      callsThen = stack.sim.ledger.calls.length;
      interruptions[how](cli);
      await setTimeout(1000);
    });
    await cli.finished;
    expect(callsThen).toBeGreaterThan(0);
    if (how === "kill -9 of the CLI") {
      // Its provider would have had the reply by now, and gone on.
      await setTimeout(2000);
      expect(stack.sim.ledger.calls).toHaveLength(callsThen);
    }
    await project.pulumi("cancel", "--yes");
  }

  test.each(Object.keys(interruptions))(
    "%s, during create and during update, is finished by running up again",
    async (how) => {
      const project = await stack.open(syncJob(), {
        durations: { precheck: 0, commandLag: 0, initialLoad: 1500, catchUp: 0, modifying: 1500 },
      });
      await interruptAt(project, "CreateDtsInstance", how);
      succeeded(await project.apply());
      const { jobId } = await project.outputs();
      stack.expectUndisturbed(jobId);

      const edit =
        'source: { ...source, password: "s0urce-2" }, objects: [{ database: "shop", tables: ["items", "users"] }]';
      await project.write(syncJob(edit));
      await interruptAt(project, "ModifyDtsJob", how);
      // A run that saved nothing may have set the password, and DTS refuses that one as it does a wrong one.
      const next = await project.apply();
      const asksConsent = next.output.includes('accept: ["replays password');
      if (asksConsent) await project.write(syncJob(`${edit}, ${acceptLine(next.output)}`));
      succeeded(asksConsent ? await project.apply() : next);
      expect(stack.live()).toMatchObject([{ id: jobId, status: "Synchronizing", source: { password: "s0urce-2" } }]);
      expect(stack.sim.ledger.initialLoads.map(({ objects }) => objects.map(({ table }) => table))).toEqual([
        ["items", "orders"],
        ["users"],
      ]);
      succeeded(await project.destroy());
      expect(stack.sim.billable()).toEqual([]);
    },
  );

  test("50 jobs are created at once under throttling, and each is bought once", async () => {
    const many = program(
      'for (let i = 0; i < 50; i++) new dts.SyncJob("job" + i, { ...base, objects: [{ database: "db" + i }] });',
    );
    const project = await stack.open(many, { rateLimit: 40 });
    succeeded(await project.apply("--parallel", "50"));
    expect(stack.sim.ledger.calls.some(({ code }) => code?.includes("Throttling"))).toBe(true);
    expect(stack.sim.ledger.purchases).toHaveLength(50);
    expect(stack.live().map(({ status }) => status)).toEqual(Array(50).fill("Synchronizing"));
  });
});
