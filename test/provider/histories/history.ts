import type { JobSnapshot } from "../../../simulator";
import { consentIn, type Resource, type useSimulator } from "../driver";
import {
  expectDeclared,
  expectOnlyWhatWasNamed,
  expectUneditedPartsKept,
  paidJobs,
  snapshotOf,
  writesSince,
} from "./checks";
import type { OutsideChange, Script, Up } from "./events";
import { Losses } from "./losses";
import { changeOutside, fillDestination } from "./outside";
import { argsOf, edited, type Program } from "./program";

type World = ReturnType<typeof useSimulator>;
type Run = Omit<Up, "changes">;

/** Long enough for a load that was begun to end, and for a purchase to be listed. */
const BETWEEN_EVENTS_MS = 5000;

/** One resource on one simulator, to which events happen. Each `up` is checked against what the simulator saw. */
class History {
  private readonly losses: Losses;
  /** The program as it was last deployed, unless a refresh or a failed run has come since. */
  private deployed: Program | undefined;
  /** Whether the state has `retainOnDelete`. The engine keeps a replaced job by that, not by the new program. */
  private isRetained = false;
  /** Whether a run has deleted the old job, and none has saved the new one. */
  private isHalfReplaced = false;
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
    this.story.push(`outside: ${change.what} (${change.direction})`);
    // What someone does in the console is theirs to answer for.
    this.losses.unexcused();
  }

  async refresh() {
    if (!this.resource.state) return;
    expect(await this.world.writesOf(() => this.resource.refresh())).toEqual([]);
    this.deployed = undefined;
  }

  /** Returns whether the run succeeded. A user who does not consent to what a refusal names takes the edit back. */
  async up({ changes = [], consents = true, replace = false, fault }: Partial<Up> = {}): Promise<boolean> {
    const program = this.edit(changes);
    // The manual states this limit of `retainOnDelete`.
    if (!paidJobs(this.world.sim).every((job) => isRecognisable(job, program))) this.isRetained = false;
    const run = { consents, fault, replace: replace && this.resource.state !== undefined };
    if (program.generation > this.program.generation && changes.some(({ rebuild }) => rebuild === "as advised")) {
      const advice = (await this.preview(program, run)).join();
      const advised = /before (\S+Z), which the old job has reached/.exec(advice)?.[1];
      if (advised) this.met.add("a checkpoint that a refusal advised");
      program.checkpoint = advised ?? program.checkpoint;
    }

    const earlier = this.accept;
    let refusals = await this.preview(program, run);
    if (refusals.length > 0 && this.pastes(refusals, run)) refusals = await this.preview(program, run);
    if (refusals.length > 0) {
      this.accept = earlier;
      return false;
    }
    const error = await this.apply(program, run, earlier);
    // `up --replace` is refused only when it comes to the old job, and a password only when it is sent.
    const asked = this.accept;
    if (!error || !/was not replaced|refuses the password/.test(error) || !this.pastes([error], run)) return !error;
    return (await this.preview(program, run)).length === 0 && !(await this.apply(program, run, asked));
  }

  /** Undoes every outside change, as a user would, and expects the job to be as declared. */
  async settle() {
    const { world, resource } = this;
    for (const job of paidJobs(world.sim).filter(({ status }) => ["Suspending", "Failed"].includes(status)))
      world.sim.outside.resume(job.id);
    world.clock.advance(BETWEEN_EVENTS_MS);
    this.program = { ...this.program, state: "running", retainOnDelete: undefined };
    this.isRetained = false;
    // After a kill, a run may fail and say what the next one does: adopt an instance.
    for (let runs = 0; runs < 2 && !resource.state; runs++) await this.up();
    await this.refresh();
    const isDone = (await this.up()) || (await this.up());
    if (!isDone) {
      expect(this.story.at(-1)).toMatch(/^refused: .*raise `generation`/);
      expect(await this.up({ changes: [{ rebuild: "from two days ago" }] })).toBe(true);
    }
    expectDeclared(world.sim, this.program, resource.twoWay);
    await this.refresh();
    expect(await resource.preview(this.args(this.program))).toMatchObject({ refusals: [], step: "same" });
    await resource.destroy();
    expect([paidJobs(world.sim), world.sim.billable()]).toEqual([[], []]);
  }

  private edit(changes: Up["changes"]) {
    const { clock } = this.world;
    // Pulumi checks an edit in the middle of a replacement against the deleted job's inputs. The driver has forgotten those.
    if (this.isHalfReplaced) return { ...this.program };
    const program = changes.reduce<Program>((each, change) => edited(each, change, clock.now()), { ...this.program });
    // Until a job has filled the destination, only the user can know whether it needs a load.
    if (!this.losses.hasSeenJob) program.isIncrementalOnly = this.program.isIncrementalOnly;
    return program;
  }

  private args(program: Program) {
    return {
      ...argsOf(program),
      adoptJobId: this.adoptJobId,
      accept: this.accept.length > 0 ? this.accept : undefined,
    };
  }

  private options({ retainOnDelete }: Program, { replace }: Run) {
    return { replace, retainOnDelete: retainOnDelete === "resource" || undefined, isRetained: this.isRetained };
  }

  private async preview(program: Program, run: Run) {
    let refusals: string[] = [];
    const previewing = async () =>
      ({ refusals } = await this.resource.preview(this.args(program), this.options(program, run)));
    expect(await this.world.writesOf(previewing)).toEqual([]);
    if (refusals.length > 0) this.story.push(`refused: ${refusals.join(" ")}`);
    if (refusals.join().includes("`retainOnDelete`")) this.met.add("a rebuild refused for `retainOnDelete`");
    return refusals;
  }

  /** A user who consents leaves the pasted lines in the program for good. */
  private pastes(refusals: string[], { consents }: Run) {
    const lines = refusals.flatMap(consentIn);
    for (const line of lines) this.met.add(line.split(" ")[0]);
    if (consents) this.accept = [...this.accept, ...lines];
    return consents && lines.length > 0;
  }

  /** Runs the `up` that was just previewed, checks what it did, and returns its error. */
  private async apply(program: Program, run: Run, acceptedEarlier: string[]) {
    const { world, resource, deployed } = this;
    const { sim } = world;
    const [preview, state] = [resource.shown, resource.state];
    const lines = this.accept.slice(acceptedEarlier.length);
    this.losses.allow(lines);
    if (lines.some((line) => line.startsWith("no-writes"))) this.stopWritesAtDestination(program);

    const before = snapshotOf(sim);
    const stopFault = this.begin(run.fault);
    const error = await resource.up(this.args(program), this.options(program, run)).then(
      () => undefined,
      (thrown: Error) => thrown.message,
    );
    stopFault();
    world.clock.advance(BETWEEN_EVENTS_MS);
    this.story.push(`up${run.replace ? " --replace" : ""}: ${preview} => ${error ?? "done"}`);

    expect(error ?? "").not.toMatch(/Unexpected failure|pw-/);
    expectOnlyWhatWasNamed(sim, preview, before, run.replace);
    if (!run.replace && deployed?.generation === program.generation)
      expectUneditedPartsKept(sim, deployed, program, before);
    const hasWritten = writesSince(sim, before).length > 0;
    expect(sim.billable().length).toBeLessThanOrEqual(1);
    expect(this.losses.unexcused()).toEqual([]);
    if (this.isRetained && !resource.state && !hasWritten) {
      // The engine has dropped the old job. The user takes the edit back, and imports the state that they had.
      this.met.add("a replacement stopped by a retained job");
      resource.state = state;
      return error;
    }

    // A user takes back an edit whose run failed without a trace.
    if (!error || hasWritten) this.program = program;
    if (!error || resource.state?.id !== state?.id) this.isRetained = Boolean(resource.state && program.retainOnDelete);
    this.adoptJobId =
      /interrupted run.*adoptJobId: "(\w+)"/.exec(error ?? "")?.[1] ?? (resource.state ? undefined : this.adoptJobId);
    this.isHalfReplaced = !resource.state && (this.isHalfReplaced || state !== undefined);
    this.deployed = error ? undefined : program;
    this.met.add(error ? "a failed run" : "a finished run");
    if (!error) this.finishChange(before.jobs);
    return error;
  }

  private finishChange([old]: JobSnapshot[]) {
    const { sim } = this.world;
    const [job] = paidJobs(sim);
    this.losses.spendConsents();
    if (!job) return;
    for (const end of ["source", "destination"] as const) sim.outside.resumeWrites(job.id, end);
    if (!old || old.id === job.id) return;
    const kind =
      old.source?.region === job.source?.region
        ? "a rebuild"
        : `a failback of a ${this.resource.twoWay ? "link" : "job"}`;
    this.met.add(`${kind} ${job.phases.full ? "with" : "without"} a load`);
  }

  /** In a failback, that is the old job's source. */
  private stopWritesAtDestination(program: Program) {
    const [job] = paidJobs(this.world.sim);
    const end = job?.source?.region === argsOf(program).destination.region ? "source" : "destination";
    if (job) this.world.sim.outside.stopWrites(job.id, end);
  }

  private begin(fault: Up["fault"]) {
    const { sim } = this.world;
    if (fault?.kind !== "death") return fault ? (sim.inject(fault), () => sim.clearFaults()) : () => undefined;
    let seen = 0;
    return sim.onCall((_, phase) => void (phase === "after" && ++seen === fault.atCall && this.resource.kill()));
  }
}

/** Whether a job can be seen to belong to this program without the state: by its mark and one of its addresses. */
function isRecognisable({ name, source, destination }: JobSnapshot, { sourceHost, destinationHost }: Program) {
  return (
    name.includes("-pulumi-") && [source?.ip, destination?.ip].some((ip) => ip === sourceHost || ip === destinationHost)
  );
}

const durations = { precheck: 150, initialLoad: 150, catchUp: 150, modifying: 150, commandLag: 50 };

/** Plays a history and checks each event of it. Adds to `met` the kinds of run and of consent that came up. */
export async function play(
  world: World,
  { twoWay, switches, program, isDeployed, events }: Script,
  met = new Set<string>(),
) {
  world.reset({ switches, durations });
  // A seed must give the same history each time, so neither the start within a second nor a retry's jitter may vary.
  world.clock.advance(1000 - (world.clock.now() % 1000));
  const jitter = jest.spyOn(Math, "random").mockReturnValue(0.5);
  const checkpoint = program.isIncrementalOnly ? fillDestination(world, program) : undefined;
  const history = new History(world, world.resource("orders", twoWay), { ...program, checkpoint }, met);
  try {
    // The provider cannot know what the destination of a first job holds, so no edit comes before that job.
    if (isDeployed || checkpoint) await history.up();
    for (const next of events) {
      if ("up" in next) await history.up(next.up);
      else if ("outside" in next) history.outside(next.outside);
      else await history.refresh();
    }
    await history.settle();
  } catch (error) {
    (error as Error).message += `\n${history.story.join("\n")}`;
    throw error;
  } finally {
    jitter.mockRestore();
  }
}
