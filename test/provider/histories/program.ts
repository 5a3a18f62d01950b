// The program of a history, and what an edit makes of it.
import { polardb, rds } from "../driver";
import { selfManaged } from "../edits";

export const tableForms = {
  whole: {},
  filtered: { where: "id > 5" },
  "filtered twice": { where: "id > 5 AND paid = 1" },
  "one column": { columns: ["id"] },
  "two columns": { columns: ["id", "total"] },
  "no deletes": { dml: ["insert", "update"] },
  renamed: {},
};

export type TableForm = keyof typeof tableForms;

/** What the program declares. The table `a` is always there. "Source" and "destination" are the ends before any failback. */
export interface Program {
  a: TableForm;
  b?: TableForm;
  c?: TableForm;
  existingTables?: "keep";
  isIncrementalOnly?: boolean;
  /** An end with a host is self-managed. */
  sourceHost?: string;
  destinationHost?: string;
  isSwapped?: boolean;
  password: string;
  state?: "running" | "paused";
  tags: Record<string, string>;
  lagAlert?: number;
  generation: number;
  checkpoint?: string;
  /** Where the option is set. The provider is not told of a parent's. */
  retainOnDelete?: "resource" | "parent";
}

export const tableNames = ["a", "b", "c"] as const;

export function argsOf(program: Program) {
  const { sourceHost, destinationHost, isSwapped, password, lagAlert } = program;
  const { state, tags, generation, checkpoint, existingTables } = program;
  const inOrder = <T>(first: T, second: T) => (isSwapped ? [second, first] : [first, second]);
  const tables = tableNames.flatMap((table) => {
    const form = program[table];
    const [name, as] = inOrder(table as string, `${table}_copy`);
    return form ? [form === "renamed" ? { name, as } : { name: table, ...tableForms[form] }] : [];
  });
  const [source, destination] = inOrder<{ region: string; password: string; host?: string; instanceId?: string }>(
    { ...(sourceHost ? { ...selfManaged, host: sourceHost } : polardb), password },
    destinationHost ? { ...selfManaged, region: rds.region, host: destinationHost } : rds,
  );
  return {
    source,
    destination,
    objects: [{ database: "shop", tables }],
    phases: program.isIncrementalOnly ? { schema: false, full: false } : undefined,
    alerts: lagAlert ? { lag: { seconds: lagAlert } } : undefined,
    timeouts: { create: 5, update: 5 },
    state,
    tags,
    generation,
    checkpoint,
    existingTables,
  };
}

const HOUR = 3_600_000;

/** The checkpoint of each kind of rebuild, in hours from now. */
export const rebuilds = {
  "with the old checkpoint": undefined,
  "from now": 0,
  "from an hour ago": -1,
  "from two days ago": -48,
  "from tomorrow": 24,
  /** The user takes the time that a refusal prints. */
  "as advised": undefined,
};

export type Rebuild = keyof typeof rebuilds;

export type Change = Partial<Program> & {
  move?: "sourceHost" | "destinationHost";
  rebuild?: Rebuild;
  /** Swaps the two ends. */
  failsBack?: boolean;
};

/** An address that no database has had. */
export const nextHost = (host: string) => host.replace(/\d+$/, (last) => String(Number(last) + 1));

export function edited(program: Program, { move, rebuild, failsBack, ...fields }: Change, now: number): Program {
  const host = move && program[move];
  const hours = rebuild && rebuilds[rebuild];
  return {
    ...program,
    ...fields,
    ...(host && { [move]: nextHost(host) }),
    ...(failsBack && { isSwapped: !program.isSwapped }),
    ...(rebuild && { generation: program.generation + 1 }),
    ...(hours !== undefined && { checkpoint: new Date(now + hours * HOUR).toISOString() }),
  };
}
