import { equal } from "node:assert/strict";
import { Cloud } from "../../alicloud/cloud";
import { lifecycles } from "../../provider/lifecycle";
import { instantDurations, startSimulator, VirtualClock } from "../../simulator";
import { stackOf, withProject } from "../inputs/stack";
import { pulumi } from "../measure";
import { heading, judged, row, time } from "../report";

const steps = [
  { name: "create", state: undefined, status: "Synchronizing" },
  { name: "pause", state: "paused", status: "Suspending" },
  { name: "resume", state: "running", status: "Synchronizing" },
] as const;

/** Not round, so that no wait ends just before a poll by design. */
const WAITS_MS = [1300, 4700, 11_300];

/** The calls whose effect the simulator delays. A purchase starts its job. */
const commands = ["CreateDtsInstance", "SuspendDtsJob", "StartDtsJob"];

const LONG_WAITS_MS = [97_000, 1_130_000, 6_410_000];

const { jobs } = stackOf({ jobs: 1, servers: 2, tables: 20 });

function lateText(lateMs: number, waitMs: number, polls: number): string {
  return `${judged(time(lateMs / 1000), lateMs <= Math.max(1000, waitMs / 20))} (${polls} polls)`;
}

/** From the job reaching its state until `pulumi up` has exited. */
async function lateness(waitMs: number): Promise<string[]> {
  const simulator = await startSimulator({ durations: { ...instantDurations, commandLag: waitMs } });
  const cells: string[] = [];
  await withProject(jobs, { env: simulator.env }, async (project) => {
    for (const { state, status } of steps) {
      await project.write(JSON.stringify(jobs.map((job) => ({ ...job, state }))), "jobs.json");
      await pulumi(project, "up", "--yes", "--skip-preview")();
      const returnedAt = Date.now();
      equal(simulator.jobs()[0]?.status, status);

      const { calls } = simulator.ledger;
      const commandedAt = calls.findLast(({ action }) => commands.includes(action))?.time ?? NaN;
      const polls = calls.filter((call) => call.time > commandedAt && call.time < commandedAt + waitMs).length;
      cells.push(lateText(returnedAt - (commandedAt + waitMs), waitMs, polls));
    }
  }).finally(() => simulator.close());
  return cells;
}

/** From the end of an initial load until the provider's `create` returns, on a virtual clock. */
async function latenessAfterLoad(initialLoad: number): Promise<string> {
  const clock = new VirtualClock();
  const simulator = await startSimulator({ clock, durations: { ...instantDurations, initialLoad } });
  const { oneWay } = lifecycles({ cloud: new Cloud({ env: simulator.env }, { clock }), log: () => undefined });
  await oneWay.create({ ...jobs[0], owner: "0123abcd" }).finally(() => simulator.close());
  const began = simulator.ledger.initialLoads[0]?.time ?? NaN;
  const polls = simulator.ledger.calls.filter((call) => call.time > began).length;
  return lateText(clock.now() - (began + initialLoad), initialLoad, polls);
}

export async function waits(): Promise<void> {
  heading("The service takes", ...steps.map(({ name }) => `Late after ${name}`));
  for (const waitMs of WAITS_MS) row(time(waitMs / 1000), ...(await lateness(waitMs)));
  heading("The initial load takes", "Late after create");
  for (const waitMs of LONG_WAITS_MS) row(time(waitMs / 1000), await latenessAfterLoad(waitMs));
}
