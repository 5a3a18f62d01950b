import fc from "fast-check";
import { useSimulator } from "../driver";
import { script } from "./events";
import { play } from "./history";

const world = useSimulator();

test("in any history, `up` sends only what its preview named, and loses nothing without consent", async () => {
  const met = new Set<string>();
  await fc.assert(
    fc.asyncProperty(script, (each) => play(world, each, met)),
    {
      seed: Number(process.env.SEED ?? 20_270_102),
      numRuns: Number(process.env.RUNS ?? 100),
      includeErrorInReport: true,
    },
  );
  const risks = ["missing-rows", "missing-columns", "stale-rows", "lost-writes", "no-writes", "outage"];
  const replacements = ["a rebuild", "a failback of a link"].flatMap((kind) => [
    `${kind} with a load`,
    `${kind} without a load`,
  ]);
  const retentions = ["a rebuild refused for `retainOnDelete`", "a replacement stopped by a retained job"];
  const runs = ["a failed run", "a finished run", "a checkpoint that a refusal advised"];
  expect([...runs, ...risks, ...replacements, ...retentions].filter((kind) => !met.has(kind))).toEqual([]);
}, 600_000);
