// What must hold after each `up`, judged from the preview's text and the simulator alone.
import type { JobSnapshot, Simulator } from "../../../simulator";
import { names } from "./named-writes";
import { argsOf, tableNames, type Program } from "./program";

/** A job that a killed run left unpaid moves no data and costs nothing. */
export const paidJobs = (sim: Simulator) => sim.jobs().filter((job) => !job.deleted && job.instanceId);

const tablesOf = (job: JobSnapshot) => Object.keys(job.dbList.shop?.Table ?? {}).sort();

export function snapshotOf(sim: Simulator) {
  return { jobs: paidJobs(sim), calls: sim.ledger.calls.length, loads: sim.ledger.initialLoads.length };
}

type Snapshot = ReturnType<typeof snapshotOf>;

export const writesSince = (sim: Simulator, before: Snapshot) =>
  sim.ledger.calls.slice(before.calls).filter(({ mutating }) => mutating);

/** The preview named each kind of write that was sent, each table that was loaded or left a job, and any deletion. */
export function expectOnlyWhatWasNamed(sim: Simulator, shown: string, before: Snapshot, replace: boolean) {
  // The provider is not told of `--replace`. Pulumi shows the deletion, and a note stands for all that a new job gets.
  const note = /With `--replace`.* buys a new one.*/;
  if (replace && note.test(shown)) return;
  const preview = replace ? `${shown}\ndeletes the old job` : shown.replace(note, "");
  const unnamed = writesSince(sim, before).filter((call) => !names(preview, call));
  expect(unnamed.map(({ action }) => action)).toEqual([]);

  const jobs = paidJobs(sim);
  const loaded = sim.ledger.initialLoads
    .slice(before.loads)
    .flatMap(({ objects }) => objects.map(({ table }) => table));
  const dropped = jobs.flatMap((job) => {
    const old = before.jobs.find(({ id }) => id === job.id);
    return old && old.lagSeconds >= 0 ? tablesOf(old).filter((table) => !tablesOf(job).includes(table)) : [];
  });
  expect([...loaded, ...dropped].filter((table) => !new RegExp(`shop\\.${table}\\b`).test(preview))).toEqual([]);
  const isDeleted = (old: JobSnapshot) => !jobs.some(({ id }) => id === old.id);
  if (before.jobs.some(isDeleted)) expect(preview).toMatch(/\bdelete[sd]\b/);
}

/** A table or an address that the program did not edit stays as the job had it. */
export function expectUneditedPartsKept(sim: Simulator, deployed: Program, program: Program, before: Snapshot) {
  const isEdited = (table: string) => tableNames.some((name) => name === table[0] && deployed[name] !== program[name]);
  const keepsHosts = deployed.sourceHost === program.sourceHost && deployed.destinationHost === program.destinationHost;
  const unedited = (job: JobSnapshot) => ({
    tables: tablesOf(job).filter((table) => !isEdited(table)),
    hosts: keepsHosts && [job.source?.ip, job.destination?.ip],
  });
  const started = before.jobs.filter(({ lagSeconds }) => lagSeconds >= 0);
  expect(started.map(({ id }) => unedited(paidJobs(sim).find((job) => job.id === id)!))).toEqual(started.map(unedited));
}

export function expectDeclared(sim: Simulator, program: Program, twoWay: boolean) {
  const { source, destination } = argsOf(program);
  const jobs = paidJobs(sim);
  expect(jobs).toHaveLength(twoWay ? 2 : 1);
  for (const job of jobs) {
    expect(job).toMatchObject({ status: "Synchronizing", name: expect.stringContaining("-pulumi-") });
    expect(tablesOf(job).map((table) => table[0])).toEqual(tableNames.filter((name) => program[name]));
    const ends = job.direction === "Forward" ? [job.source, job.destination] : [job.destination, job.source];
    expect(ends.map((end) => [end?.region, end?.ip])).toEqual(
      [source, destination].map(({ region, host }) => [region, host]),
    );
  }
}
