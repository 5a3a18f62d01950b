import { fieldsOf, type Omission } from "../../../simulator";
import { useSimulator } from "../driver";
import { type Case, casesOf, creates, removals, updates } from "./scenarios";
import { requestOf, type Result, trial } from "./trial";

const world = useSimulator();

const omissions: Omission[] = ["blank", "null", "absent"];

/** Runs a case with whole replies, and lists each field of each action's replies. A list's rows are one of them. */
async function survey(subject: Case) {
  const found = new Map<string, { action: string; field: string }>();
  const whole = await trial(world, subject, {
    name: "whole replies",
    begin: (sim) =>
      sim.onCall(({ action }, _phase, reply) => {
        for (const field of fieldsOf(reply ?? "{}")) found.set(`${action} ${field}`, { action, field });
      }),
  });
  const fields = [...found.values()].filter(({ action }) => whole.calls.some((call) => call.action === action));
  return { whole, fields };
}

test.each([
  ...casesOf(creates, "default switches"),
  ...casesOf([...updates, ...removals], "default switches", ["one-way"]),
  // These change both jobs of a link in ways of their own.
  ...casesOf(
    [...updates, ...removals].filter(({ name }) => ["objects", "address", "delete"].includes(name)),
    "default switches",
    ["two-way"],
  ),
])(
  "%s sends no other write when a reply lacks a field",
  async (_, subject) => {
    const { whole, fields } = await survey(subject);
    const wholeWrites = new Set(whole.writes.map(requestOf));
    let trials = 0;

    async function without(action: string, field: string, atCall: number, times: number): Promise<Result> {
      const as = omissions[trials++ % omissions.length];
      const name = `${field} ${as} in ${times} replies to ${action} from number ${atCall}`;
      const fault = { kind: "incomplete", action, field, as, atCall, times } as const;
      const result = await trial(world, subject, { name, begin: (sim) => sim.inject(fault) }, whole);
      const unexpected = result.writes.map(requestOf).filter((request) => !wholeWrites.has(request));
      expect({ name, unexpected }).toEqual({ name, unexpected: [] });
      return result;
    }

    for (const { action, field } of fields) {
      if ((await without(action, field, 1, Infinity)).isUnaffected) continue;
      // The field matters. Its first loss may have ended the run, so take it from each reply in turn.
      const replies = whole.calls.filter((call) => call.action === action).length;
      for (let atCall = 1; atCall <= replies; atCall++) await without(action, field, atCall, 1);
    }
  },
  300_000,
);
