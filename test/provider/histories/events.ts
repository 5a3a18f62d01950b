// What a random history is made of: a program, edits to it, outside changes and faults.
import fc from "fast-check";
import { defaultSwitches, flippedSwitches, type Fault } from "../../../simulator";
import { rebuilds, tableForms, type Change, type Program, type Rebuild, type TableForm } from "./program";

const tableForm = fc.constantFrom(...(Object.keys(tableForms) as TableForm[]));
const optionalTable = fc.option(tableForm, { nil: undefined, freq: 3 });
const existingTables = fc.constantFrom(undefined, "keep" as const);

const retainOnDelete = fc.constantFrom(undefined, "resource" as const, "parent" as const);
const oneIn = (count: number) => fc.nat(count - 1).map((roll) => roll === count - 1);

const firstProgram: fc.Arbitrary<Program> = fc
  .record({
    a: tableForm,
    b: optionalTable,
    existingTables,
    isIncrementalOnly: oneIn(3),
    retainOnDelete: fc.oneof({ weight: 2, arbitrary: fc.constant(undefined) }, retainOnDelete),
    hasHosts: fc.boolean(),
  })
  .map(({ hasHosts, ...chosen }) => ({
    ...chosen,
    ...(hasHosts && { sourceHost: "10.0.0.1", destinationHost: "10.0.1.1" }),
    password: "pw-one",
    tags: {},
    generation: 0,
  }));

const rebuild = fc.constantFrom(...(Object.keys(rebuilds) as Rebuild[]));

const change: fc.Arbitrary<Change> = fc.oneof(
  fc.record({ a: tableForm }),
  fc.record({ b: optionalTable }),
  fc.record({ c: optionalTable }),
  fc.record({ existingTables }),
  fc.record({ password: fc.constantFrom("pw-one", "pw-two", "pw-three") }),
  fc.record({ state: fc.constantFrom(undefined, "running" as const, "paused" as const) }),
  fc.record({ tags: fc.dictionary(fc.constantFrom("x", "y"), fc.constantFrom("1", "2"), { noNullPrototype: true }) }),
  fc.record({ lagAlert: fc.constantFrom(undefined, 30, 60) }),
  fc.record({ move: fc.constantFrom("sourceHost" as const, "destinationHost" as const) }),
  fc.record({ retainOnDelete }),
);

const rebuilding: fc.Arbitrary<Change> = fc.record(
  { rebuild, failsBack: fc.boolean(), isIncrementalOnly: fc.boolean() },
  { requiredKeys: ["rebuild", "failsBack"] },
);

const changes = fc.oneof(
  { weight: 2, arbitrary: fc.array(change, { minLength: 1, maxLength: 2 }) },
  fc.tuple(rebuilding, fc.array(change, { maxLength: 1 })).map((each) => each.flat()),
);

const atCall = fc.integer({ min: 1, max: 16 });
const times = fc.constantFrom(1, 2, Infinity);
const replyField = fc.constantFrom(
  ...[
    "DbObject",
    "Reserved",
    "MigrationMode",
    "Delay",
    "Checkpoint",
    "DtsInstanceID",
    "DtsJobClass",
    "SourceEndpoint",
  ].flatMap((field) => [field, `DtsJobList[].${field}`]),
  ...["DtsJobList", "TotalRecordCount", "TagResources", "MonitorRules"],
);

const fault: fc.Arbitrary<Fault | { kind: "death"; atCall: number }> = fc.oneof(
  fc.record({ kind: fc.constantFrom("html", "reset", "lost-reply", "success-false", "error"), atCall, times }),
  fc.record({ kind: fc.constant("incomplete"), field: replyField, atCall, times }),
  fc.record({ kind: fc.constant("death"), atCall }),
);

const up = fc.record({
  changes,
  /** Whether the user pastes the lines that a refusal prints. Otherwise they take the edit back. */
  consents: oneIn(3).map((declines) => !declines),
  replace: oneIn(12),
  fault: fc.option(fault, { nil: undefined, freq: 2 }),
});

const outsideChanges = [
  "pause",
  "resume",
  "fail",
  "fail for six hours",
  "rename",
  "add a table",
  "remove a table",
  "keep existing tables",
  "fail over",
] as const;

const outside = fc.record({
  what: fc.constantFrom(...outsideChanges),
  direction: fc.constantFrom("Forward", "Reverse"),
});

const event = fc.oneof(
  { weight: 5, arbitrary: fc.record({ up }) },
  { weight: 3, arbitrary: fc.record({ outside }) },
  { weight: 1, arbitrary: fc.constant({ refresh: true }) },
);

/** Some switches flipped. Shrinking leaves only those that a failure needs. */
const switches = fc
  .subarray(Object.keys(defaultSwitches))
  .map((names) => Object.fromEntries(names.map((name) => [name, Reflect.get(flippedSwitches, name)])));

export const script = fc.record({
  twoWay: fc.boolean(),
  switches,
  program: firstProgram,
  /** Otherwise the first `up` among the events creates the job, and may meet a fault. */
  isDeployed: fc.nat(3).map((roll) => roll < 3),
  events: fc.array(event, { minLength: 1, maxLength: 8, size: "max" }),
});

type ValueOf<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;

export type Up = ValueOf<typeof up>;
export type OutsideChange = ValueOf<typeof outside>;
export type Script = ValueOf<typeof script>;
