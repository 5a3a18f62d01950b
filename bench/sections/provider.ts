import { equal } from "node:assert/strict";
import type { Project } from "../../scripts/engine";
import { instantDurations, startSimulator, type Simulator } from "../../simulator";
import { stackOf, withProject, type Stack } from "../inputs/stack";
import { pulumi, sideBySide, warmUp, type Trial } from "../measure";
import { comparisons, judged } from "../report";

const apply = ["--yes", "--skip-preview"];

/** Each `up` creates every job, in a new stack. */
function firstUp(project: Project, reset?: () => void): Trial {
  let stacks = 0;
  return async (env) => {
    reset?.();
    await pulumi(project, "stack", "init", `run${stacks++}`)();
    return pulumi(project, "up", ...apply)(env);
  };
}

/** Returns the API calls of one refresh. */
async function lifecycle(
  { jobs }: Stack,
  simulator: Simulator,
  compare: (operation: string, ours: Trial, idle: Trial) => Promise<void>,
): Promise<number> {
  return withProject(jobs, { env: simulator.env }, (ours) =>
    withProject(jobs, { from: "./idle-resource.js" }, async (idle) => {
      await compare("preview", pulumi(ours, "preview"), pulumi(idle, "preview"));
      await compare(
        "up",
        firstUp(ours, () => simulator.reset()),
        firstUp(idle),
      );
      equal(simulator.jobs().filter(({ status }) => status === "Synchronizing").length, jobs.length);

      let calls = 0;
      const counted: Trial = async (env) => {
        const before = simulator.ledger.calls.length;
        const timed = await pulumi(ours, "refresh", ...apply)(env);
        calls = simulator.ledger.calls.length - before;
        return timed;
      };
      await compare("refresh", counted, pulumi(idle, "refresh", ...apply));
      return calls;
    }),
  );
}

export async function provider(): Promise<void> {
  const simulator = await startSimulator({ durations: instantDurations });
  const compare = comparisons();
  const timed = (what: string, atMost?: number) => async (operation: string, ours: Trial, idle: Trial) => {
    const { megabytes } = await warmUp(ours);
    const { seconds, baseline } = await sideBySide(3, { seconds: ours, baseline: idle });
    const target = atMost === undefined ? undefined : { atMost };
    compare(`\`${operation}\`, ${what}`, { seconds, megabytes }, "an idle provider", baseline, target);
  };
  try {
    const calls = await lifecycle(stackOf({ jobs: 200, servers: 50, tables: 20 }), simulator, timed("200 jobs", 1.25));
    await lifecycle(stackOf({ jobs: 1, servers: 2, tables: 5000 }), simulator, timed("1 job of 5,000 mapped tables"));
    console.log(`\nAPI calls to refresh 200 jobs: ${judged(String(calls), calls <= 200)}`);
  } finally {
    await simulator.close();
  }
}
