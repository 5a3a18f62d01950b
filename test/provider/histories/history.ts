import type { JobSnapshot } from "../../../simulator";
import { consentIn, type Resource, type useSimulator } from "../driver";
import { argsOf, edited, tableNames, type OutsideChange, type Program, type Script, type Up } from "./events";
import { Losses } from "./losses";
import { names } from "./named-writes";
import { changeOutside } from "./outside";

type World = ReturnType<typeof useSimulator>;

/** Long enough for a load that was begun to end, and for a purchase to be listed. */
const BETWEEN_EVENTS_MS = 5000;

const tablesOf = (job: JobSnapshot) => Object.keys(job.dbList.shop?.Table ?? {}).sort();

/** One resource on one simulator, to which events happen. Each `up` is checked against what the simulator saw. */
class History {
  private readonly losses: Losses;
  /** The program as it was last deployed, unless a refresh or a failed run has come since. */
  private deployed: Program | undefined;
  private accept: string[] = [];
  private adoptJobId: string | undefined;
  /** What the user has tried and been told, for the report of a failure. */
  readonly story: string[] = [];

  constructor(
    private readonly world: World,
    private readonly resource: Resource,
    private program: Program,
    private readonly met: Set<string>,
  ) {
    this.losses = new Losses(world.sim);
  }

  outside(change: OutsideChange) {
    // A job that only a killed run knew of, and that someone then changes, is refused until a person has looked.
    if (!this.resource.state) return;
    changeOutside(this.world, change);
    // What someone does in the console is theirs to answer for.
    this.losses.unexcused();
  }

  async refresh() {
    if (!this.resource.state) return;
    expect(await this.world.writesOf(() => this.resource.refresh())).toEqual([]);
    this.deployed = undefined;
  }

  /** Returns whether the run succeeded. */
  async up({ changes = [], consents = true, replace = false, fault }: Partial<Up> = {}): Promise<boolean> {
    const { world, resource } = this;
    const program = changes.reduce((each, change) => edited(each, change, world.clock.now()), this.program);
    const options = { replace: replace && resource.state !== undefined };
    if (!(await this.passesPreview(program, consents, options))) return false;
    const preview = resource.shown;

    const before = {
      jobs: this.jobs(),
      calls: world.sim.ledger.calls.length,
      loads: world.sim.ledger.initialLoads.length,
    };
    const stopFault = this.begin(fault);
    const error = await resource.up(this.args(program), options).then(
      () => undefined,
      (thrown: Error) => thrown.message,
    );
    stopFault();
    world.clock.advance(BETWEEN_EVENTS_MS);
    // A user takes back an edit whose run failed without a trace.
    const hasWritten = world.sim.ledger.calls.slice(before.calls).some(({ mutating }) => mutating);
    if (!error || hasWritten) this.program = program;
    this.story.push(`up: ${preview} => ${error ?? "done"}`);
    this.met.add(error ? "a failed run" : "a finished run");

    expect(error ?? "").not.toMatch(/Unexpected failure|pw-/);
    this.expectOnlyWhatWasNamed(preview, before);
    if (!options.replace) this.expectUneditedPartsKept(program, before.jobs);
    expect(this.losses.unexcused()).toEqual([]);
    expect(world.sim.billable().length).toBeLessThanOrEqual(1);

    this.adoptJobId =
      /interrupted run.*adoptJobId: "(\w+)"/.exec(error ?? "")?.[1] ?? (resource.state ? undefined : this.adoptJobId);
    this.deployed = error ? undefined : program;
    if (!error) this.finishChange();
    return !error;
  }

  /** Undoes every outside change, as a user would, and expects the job to be as declared. */
  async settle() {
    const { world, resource } = this;
    for (const job of this.jobs().filter(({ status }) => ["Suspending", "Failed"].includes(status)))
      world.sim.outside.resume(job.id);
    world.clock.advance(BETWEEN_EVENTS_MS);
    this.program = { ...this.program, state: "running" };
    // After a kill, a run may fail and say what the next one does: adopt an instance, or send a password another way.
    for (let runs = 0; runs < 2 && !resource.state; runs++) await this.up();
    await this.refresh();
    const isDone = (await this.up()) || (await this.up());
    if (!isDone) {
      expect(this.story.at(-1)).toMatch(/^refused: .*raise `generation`/);
      expect(await this.up({ changes: [{ rebuild: "from two days ago" }] })).toBe(true);
    }
    this.expectDeclared();
    await this.refresh();
    expect(await resource.preview(this.args(this.program))).toMatchObject({ refusals: [], step: "same" });
    await resource.destroy();
    expect([this.jobs(), world.sim.billable()]).toEqual([[], []]);
  }

  /** A job that a killed run left unpaid moves no data and costs nothing. */
  private jobs() {
    return this.world.sim.jobs().filter((job) => !job.deleted && job.instanceId);
  }

  private args(program: Program) {
    return {
      ...argsOf(program),
      adoptJobId: this.adoptJobId,
      accept: this.accept.length > 0 ? this.accept : undefined,
    };
  }

  /** A user who does not consent takes the edit back. One who does leaves the pasted lines in the program for good. */
  private async passesPreview(program: Program, consents: boolean, options: { replace: boolean }) {
    const preview = async () => (await this.resource.preview(this.args(program), options)).refusals;
    let refusals: string[] = [];
    expect(await this.world.writesOf(async () => (refusals = await preview()))).toEqual([]);
    if (refusals.length === 0) return true;
    this.story.push(`refused: ${refusals.join(" ")}`);
    const lines = refusals.flatMap(consentIn);
    for (const line of lines) this.met.add(line.split(" ")[0]);
    if (!consents || lines.length === 0) return false;

    const earlier = this.accept;
    this.accept = [...earlier, ...lines];
    if ((await preview()).length > 0) {
      this.accept = earlier;
      return false;
    }
    this.losses.allow(lines);
    if (lines.some((line) => line.startsWith("no-writes"))) this.atDestination("stopWrites");
    return true;
  }

  private finishChange() {
    this.losses.spendConsents();
    this.atDestination("resumeWrites");
  }

  private atDestination(change: "stopWrites" | "resumeWrites") {
    const forward = this.jobs().find(({ direction }) => direction === "Forward");
    if (forward) this.world.sim.outside[change](forward.id, "destination");
  }

  private begin(fault: Up["fault"]) {
    const { sim } = this.world;
    if (fault?.kind !== "death") return fault ? (sim.inject(fault), () => sim.clearFaults()) : () => undefined;
    let seen = 0;
    return sim.onCall((_, phase) => void (phase === "after" && ++seen === fault.atCall && this.resource.kill()));
  }

  /** The preview named each kind of write that was sent, each table that was loaded or left a job, and any deletion. */
  private expectOnlyWhatWasNamed(text: string, before: { jobs: JobSnapshot[]; calls: number; loads: number }) {
    const { calls, initialLoads } = this.world.sim.ledger;
    const sent = calls.slice(before.calls).filter(({ mutating }) => mutating);
    expect(sent.filter((call) => !names(text, call)).map(({ action }) => action)).toEqual([]);

    const loaded = initialLoads.slice(before.loads).flatMap(({ objects }) => objects.map(({ table }) => table));
    const dropped = this.jobs().flatMap((job) => {
      const old = before.jobs.find(({ id }) => id === job.id);
      return old && old.lagSeconds >= 0 ? tablesOf(old).filter((table) => !tablesOf(job).includes(table)) : [];
    });
    expect([...loaded, ...dropped].filter((table) => !new RegExp(`shop\\.${table}\\b`).test(text))).toEqual([]);
    const isDeleted = (old: JobSnapshot) => !this.jobs().some(({ id }) => id === old.id);
    if (before.jobs.some(isDeleted)) expect(text).toMatch(/\bdelete[sd]\b/);
  }

  /** Without a refresh, a table or an address that the program did not edit stays as the job had it. */
  private expectUneditedPartsKept(program: Program, jobsBefore: JobSnapshot[]) {
    const { deployed } = this;
    if (deployed?.generation !== program.generation) return;
    const isEdited = (table: string) =>
      tableNames.some((name) => name === table[0] && deployed[name] !== program[name]);
    const keepsHosts =
      deployed.sourceHost === program.sourceHost && deployed.destinationHost === program.destinationHost;
    const unedited = (job: JobSnapshot) => ({
      tables: tablesOf(job).filter((table) => !isEdited(table)),
      hosts: keepsHosts && [job.source?.ip, job.destination?.ip],
    });
    const started = jobsBefore.filter(({ lagSeconds }) => lagSeconds >= 0);
    expect(started.map(({ id }) => unedited(this.jobs().find((job) => job.id === id)!))).toEqual(started.map(unedited));
  }

  private expectDeclared() {
    const { program, resource } = this;
    const jobs = this.jobs();
    expect(jobs).toHaveLength(resource.twoWay ? 2 : 1);
    for (const job of jobs) {
      expect(job).toMatchObject({ status: "Synchronizing", name: expect.stringContaining("-pulumi-") });
      expect(tablesOf(job).map((table) => table[0])).toEqual(tableNames.filter((name) => program[name]));
      expect(job[job.direction === "Forward" ? "source" : "destination"]?.ip).toBe(program.sourceHost);
    }
  }
}

const durations = { precheck: 150, initialLoad: 150, catchUp: 150, modifying: 150, commandLag: 50 };

/** Plays a history and checks each event of it. Adds to `met` the kinds of run and of consent that came up. */
export async function play(
  world: World,
  { twoWay, switches, program, isDeployed, events }: Script,
  met = new Set<string>(),
) {
  world.reset({ switches, durations });
  const history = new History(world, world.resource("orders", twoWay), program, met);
  try {
    if (isDeployed) await history.up();
    for (const next of events) {
      if ("up" in next) await history.up(next.up);
      else if ("outside" in next) history.outside(next.outside);
      else await history.refresh();
    }
    await history.settle();
  } catch (error) {
    (error as Error).message += `\n${history.story.join("\n")}`;
    throw error;
  }
}
