import { equal, match } from "node:assert/strict";
import type { Project } from "../../scripts/engine";
import { startSimulator } from "../../simulator";
import { stackOf, withProject, type Stack } from "../inputs/stack";
import { pulumi, sideBySide, warmUp } from "../measure";
import { comparisons, type Target } from "../report";

const withFacts = ({ facts }: Stack): Record<string, string> => ({ "dts-facts.json": facts });

export async function pack(): Promise<void> {
  const compare = comparisons();

  /** The stacks are sound, so every preview passes; `warmedUp` sees what one of ours printed. */
  const previews =
    (what: string, rounds: number, target?: Target, warmedUp?: (stdout: string) => void) =>
    async (project: Project): Promise<void> => {
      const ours = pulumi(project, "preview", ...project.pack);
      const { megabytes, stdout } = await warmUp(ours);
      match(stdout, /alicloud-dts@v/);
      warmedUp?.(stdout);
      const { seconds, empty } = await sideBySide(rounds, {
        seconds: ours,
        empty: pulumi(project, "preview", "--policy-pack", "empty-pack"),
      });
      compare(`\`preview\`, ${what}`, { seconds, megabytes }, "an empty pack", empty, target);
    };

  const few = stackOf({ jobs: 10, servers: 4, tables: 20 });
  await withProject(few.jobs, { files: withFacts(few) }, previews("10 jobs, facts from a file", 7, { atMost: 1.15 }));

  const many = stackOf({ jobs: 200, servers: 50, tables: 20 });
  await withProject(
    many.jobs,
    { files: withFacts(many) },
    previews("200 jobs, facts from a file", 5, { atMost: 1.15 }),
  );

  const simulator = await startSimulator({ latencyMs: 50 });
  const eachReadOnce = (): void => {
    const calls = simulator.ledger.calls.filter(({ product }) => product !== "dts");
    equal(new Set(calls.map(({ params }) => params.DBClusterId ?? params.DBInstanceId)).size, 50);
    equal(new Set(calls.map(({ action, params }) => JSON.stringify([action, params]))).size, calls.length);
  };
  const fromCloud = previews("200 jobs, facts from 50 databases at 50 ms a call", 5, { atMost: 1.25 }, eachReadOnce);
  await withProject(many.jobs, { env: simulator.env }, fromCloud).finally(() => simulator.close());

  const one = stackOf({ jobs: 1, servers: 2, tables: 20 });
  const crowded = previews("1 job among 500 other resources", 5, { atMost: 1.1 });
  await withProject(one.jobs, { files: withFacts(one), others: 500 }, crowded);

  const wide = stackOf({ jobs: 1, servers: 2, tables: 5000 });
  await withProject(wide.jobs, { files: withFacts(wide) }, previews("1 job of 5,000 mapped tables", 3));
}
