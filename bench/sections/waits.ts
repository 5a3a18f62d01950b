import { equal } from "node:assert/strict";
import { instantDurations, startSimulator } from "../../simulator";
import { stackOf, withProject } from "../inputs/stack";
import { pulumi } from "../measure";
import { heading, judged, row, time } from "../report";

const steps = [
  { name: "create", state: undefined, status: "Synchronizing" },
  { name: "pause", state: "paused", status: "Suspending" },
  { name: "resume", state: "running", status: "Synchronizing" },
] as const;

/** Not round, so that no wait ends just before a poll by design. */
const WAITS_MS = [1300, 4700, 23_900];

async function lateness(waitMs: number): Promise<string[]> {
  const { jobs } = stackOf({ jobs: 1, servers: 2, tables: 20 });
  const simulator = await startSimulator({ durations: { ...instantDurations, commandLag: waitMs } });
  const cells: string[] = [];
  await withProject(jobs, { env: simulator.env }, async (project) => {
    for (const { state, status } of steps) {
      await project.write(JSON.stringify(jobs.map((job) => ({ ...job, state }))), "jobs.json");
      await pulumi(project, "up", "--yes", "--skip-preview")();
      const returnedAt = Date.now();
      equal(simulator.jobs()[0]?.status, status);

      const { calls } = simulator.ledger;
      const commandedAt = calls.findLast(({ action }) => /^(Start|Suspend)DtsJob$/.test(action))?.time ?? NaN;
      const polls = calls.filter((call) => call.time > commandedAt && call.time < commandedAt + waitMs).length;
      const lateMs = returnedAt - (commandedAt + waitMs);
      cells.push(`${judged(time(lateMs / 1000), lateMs <= Math.max(1000, waitMs / 20))} (${polls} polls)`);
    }
  }).finally(() => simulator.close());
  return cells;
}

/** The time from the job reaching its state until `pulumi up` has exited. */
export async function waits(): Promise<void> {
  heading("The service takes", ...steps.map(({ name }) => `Late after ${name}`));
  for (const waitMs of WAITS_MS) row(time(waitMs / 1000), ...(await lateness(waitMs)));
}
