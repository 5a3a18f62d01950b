import type { JobSnapshot, Lack, Simulator } from "../../../simulator";

/** What each kind of consent lets a destination go without. */
const excuses: Record<string, Lack["what"][] | undefined> = {
  "missing-rows": ["rows", "columns", "changes"],
  "missing-columns": ["columns"],
  "stale-rows": ["changes"],
  "lost-writes": ["changes"],
};

const keyOf = ({ table, what, from }: Lack) => JSON.stringify([table, what, from]);

/** Watches the simulator's record of what each destination was given. It knows nothing of the provider's plan. */
export class Losses {
  /** What each end lacked at the last look, by its region. */
  private readonly known = new Map<string | undefined, Lack[]>();
  /** The address that each end had at first, by its region. */
  private readonly addresses = new Map<string | undefined, string | undefined>();
  /** The jobs that ran at the last look, by direction. */
  private earlier: Record<string, JobSnapshot | undefined> = {};
  private consents: string[] = [];

  constructor(private readonly sim: Simulator) {}

  get hasSeenJob() {
    return this.earlier.Forward !== undefined;
  }

  /** Lines of `accept`, such as `missing-rows shop.b 3fa9c1d2`. */
  allow(lines: string[]) {
    this.consents.push(...lines);
  }

  /** Consent is for one change. Call this once that change is seen to be complete. */
  spendConsents() {
    this.consents = [];
  }

  /** What the destinations have come to lack since the last look, and no one agreed to. */
  unexcused() {
    const running = this.sim.jobs().filter((job) => !job.deleted && job.lagSeconds >= 0);
    const lacks = running.flatMap((job) =>
      [...this.newLacks(job), ...this.overwrittenBy(job)]
        .filter((lack) => !this.consents.some((line) => covers(line, lack)))
        .map((lack) => ({ direction: job.direction, ...lack })),
    );
    for (const job of running) this.earlier[job.direction] = job;
    return lacks;
  }

  private newLacks(job: JobSnapshot) {
    const lacks = this.sim.lacks(job.id);
    const known = this.known.get(job.destination?.region) ?? [];
    // A table that has left the job still lacks what it did.
    const ofOtherTables = known.filter(({ table = "" }) => !job.dbList.shop.Table?.[table]);
    this.known.set(job.destination?.region, [...lacks, ...ofOtherTables]);
    const isNewSource = this.beginsAtNewSource(job);
    return lacks.filter(
      (lack) =>
        !known.map(keyOf).includes(keyOf(lack)) &&
        !this.wasUnlinked(job, lack) &&
        !(isNewSource && lack.what === "rows"),
    );
  }

  /** To the user and to the provider, a source's new address is the same database. To the simulator, a new job's is not. */
  private beginsAtNewSource({ id, direction, phases, source, destination }: JobSnapshot) {
    for (const end of [source, destination])
      if (!this.addresses.has(end?.region)) this.addresses.set(end?.region, end?.ip);
    const isNewJob = direction === "Forward" && this.earlier.Forward?.id !== id;
    return isNewJob && !phases.full && this.addresses.get(source?.region) !== source?.ip;
  }

  /** A failback that loads into empty tables loses the rows and columns that the old job had left out. */
  private overwrittenBy(job: JobSnapshot) {
    const old = this.earlier.Forward;
    const isFailback = job.direction === "Forward" && old?.source?.region === job.destination?.region;
    if (!old || !isFailback || !job.phases.full || job.reserve.targetTableMode === "2") return [];
    const written = Object.values(job.dbList.shop.Table ?? {}).map(({ name }) => name);
    const tables = Object.entries(old.dbList.shop.Table ?? {}).filter(([table]) => written.includes(table));
    const Table = Object.fromEntries(tables.map(([table, { name }]) => [table, { name, all: true }]));
    const known = this.sim.lacks(old.id).map(keyOf);
    return this.sim
      .lacks(old.id, { shop: { name: "shop", Table } })
      .filter((lack) => lack.what !== "changes" && !known.includes(keyOf(lack)));
  }

  /** No one expects writes to flow back from the time when a table was out of the link, or out of an old reverse job. */
  private wasUnlinked({ id, direction }: JobSnapshot, { what, table = "" }: Lack) {
    const { Forward, Reverse } = this.earlier;
    const wasSent = Object.values(Forward?.dbList.shop.Table ?? {}).some(({ name }) => name === table);
    const wasOutOfOldJob = Reverse?.id !== id && !Reverse?.dbList.shop.Table?.[table];
    return direction === "Reverse" && what === "changes" && (!wasSent || wasOutOfOldJob);
  }
}

/** A consent that names a table covers that table, by its name at either end. Any other covers the whole job. */
function covers(line: string, { table = "", what }: Lack) {
  const [kind, object] = line.split(" ");
  const named = /shop\.([a-z])/.exec(object)?.[1];
  return (excuses[kind] ?? []).includes(what) && (named ?? table[0]) === table[0];
}
