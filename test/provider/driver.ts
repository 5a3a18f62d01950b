import { Cloud } from "../../alicloud/cloud";
import { shortHash } from "../../model/mark";
import { providerShim } from "../../model/tokens";
import { lifecycle, type Lifecycle } from "../../provider/lifecycle";
import { startSimulator, VirtualClock, type Simulator, type SimulatorOptions } from "../../simulator";

export const polardb = {
  kind: "polardb-mysql",
  instanceId: "pc-a",
  region: "cn-hangzhou",
  user: "dts",
  password: "source-pw-1",
};
export const rds = {
  kind: "rds-mysql",
  instanceId: "rm-b",
  region: "cn-shanghai",
  user: "dts",
  password: "destination-pw-1",
};
export const basic = {
  source: polardb,
  destination: rds,
  objects: [{ database: "shop", tables: ["items", "orders"] }],
};

/** A simulator on a virtual clock, made afresh before each test of the file. */
export function useSimulator() {
  const world = {
    sim: undefined as unknown as Simulator,
    clock: new VirtualClock(),
    reset(options: SimulatorOptions = {}) {
      world.clock = new VirtualClock();
      world.sim.reset({ clock: world.clock, ...options });
    },
    resource: (name = "orders", twoWay = false) => new Resource(world, name, twoWay),
    job: (direction = "Forward") => world.sim.jobs().findLast((job) => !job.deleted && job.direction === direction)!,
    /** The calls that change something, made while `work` runs. */
    async writesOf(work: () => Promise<unknown>) {
      const before = world.sim.ledger.calls.length;
      await work();
      return world.sim.ledger.calls.slice(before).filter((call) => call.mutating);
    },
  };
  beforeAll(async () => void (world.sim = await startSimulator()));
  beforeEach(() => world.reset());
  afterAll(() => world.sim.close());
  return world;
}

type Props = Record<string, ReturnType<typeof JSON.parse>>;

const SECRET = "4dabf18193072939515e22adb298388d";
const overTheWire = (props: object): Props =>
  JSON.parse(JSON.stringify(props), (_, value) => (value?.[SECRET] ? value.value : value));

/** The entries of `accept` that a refusal prints. */
export const consentIn = (message: string): string[] =>
  [...message.matchAll(/accept: (\[.*\])/g)].flatMap(([, list]) => JSON.parse(list));

interface Options {
  /** False goes on after `check` has refused, to try the later guards. */
  check?: boolean;
  /** As `pulumi up --replace`. */
  replace?: boolean;
  /** Whether the resource itself has the option now, which is all that the provider is told. */
  retainOnDelete?: boolean;
  /** Whether the state has that option, perhaps from a parent. The engine goes by this. Default: `retainOnDelete`. */
  isRetained?: boolean;
}

/**
 * Calls one resource's provider methods in turn and keeps what they return, so that thousands of runs take seconds.
 * Each command gets a provider of its own, as it does under Pulumi. What the engine itself does is tested in test/engine.
 */
export class Resource {
  state?: { id: string; inputs: Props; outputs: Props };
  owner: string;
  readonly log: string[] = [];
  /** What the last preview printed. */
  shown = "";
  /** Variables that later commands have in place of the simulator's. */
  env: Record<string, string> = {};
  private process = { alive: true };

  constructor(
    private readonly world: { sim: Simulator; clock: VirtualClock },
    private readonly name: string,
    public twoWay: boolean,
  ) {
    this.owner = shortHash([name]);
  }

  get outputs() {
    return this.state!.outputs;
  }

  /** The running provider makes no further call, and nothing that it returns is saved. */
  kill() {
    this.process.alive = false;
  }

  inputsFor(args: object): Props {
    return overTheWire({ name: this.name, ...args, owner: this.owner, __provider: providerShim(this.twoWay) });
  }

  async preview(args: object, options: Options = {}) {
    const { refusals, step } = await this.checkAndDiff(this.start(), args, options);
    return { refusals, step };
  }

  /** Runs `up`, and again with each entry of `accept` that it asks for. */
  async upAccepting(args: object, options: Options = {}, accept: string[] = []): Promise<Props> {
    return this.up({ ...args, ...(accept.length > 0 && { accept }) }, options).catch((error) => {
      const asked = consentIn(error.message).filter((entry) => !accept.includes(entry));
      if (asked.length === 0) throw error;
      return this.upAccepting(args, options, [...accept, ...asked]);
    });
  }

  async up(args: object, options: Options = {}) {
    const provider = this.start();
    const { process } = this;
    const { refusals, step, inputs } = await this.checkAndDiff(provider, args, options);
    if (!process.alive) throw new Error("killed");
    if ((options.check ?? true) && refusals.length > 0) throw new Error(`Refused at preview: ${refusals.join("\n")}`);
    if (step === "replace" && (options.isRetained ?? options.retainOnDelete)) this.state = undefined;
    if (step === "replace") await this.destroy(provider);
    if (step === "same") {
      this.state!.inputs = inputs;
      return this.outputs;
    }

    const { state } = this;
    try {
      const result = state
        ? { id: state.id, ...(await provider.update(state.id, state.outputs, inputs)) }
        : await provider.create(inputs);
      if (!process.alive) throw new Error("killed");
      this.state = { id: result.id, inputs, outputs: overTheWire(result.outs) };
      return this.outputs;
    } catch (error) {
      const { id, properties, reasons, message } = error as Props;
      if (id && process.alive) this.state = { id, inputs: state?.inputs ?? inputs, outputs: overTheWire(properties) };
      throw new Error(process.alive ? (reasons?.join("\n") ?? message) : "killed", { cause: error });
    }
  }

  async refresh() {
    const { id, outputs } = this.state!;
    const read = await this.start().read(id, outputs);
    this.state = { id: read.id, inputs: overTheWire(read.inputs), outputs: overTheWire(read.props) };
    return this.state.inputs;
  }

  async destroy(provider = this.start()) {
    if (!this.state) return;
    await provider.delete(this.state.id, this.state.outputs).finally(() => {
      if (!this.process.alive) throw new Error("killed");
    });
    this.state = undefined;
  }

  private async checkAndDiff(provider: Lifecycle, args: object, { replace, retainOnDelete }: Options) {
    const { state } = this;
    const news = overTheWire({ ...this.inputsFor(args), retainOnDelete });
    const linesBefore = this.log.length;
    let { inputs, failures } = await provider.check((!replace && state?.inputs) || {}, news);
    const diff = state && !replace && (await provider.diff(state.id, state.outputs, inputs));
    const step = !state ? "create" : !diff || diff.replaces.length > 0 ? "replace" : diff.changes ? "update" : "same";
    if (step === "replace" && diff && failures.length === 0) ({ inputs, failures } = await provider.check({}, news));
    this.shown = this.log.slice(linesBefore).join("\n");
    return { refusals: failures.map(({ reason }) => reason), step, inputs };
  }

  private start() {
    const process = (this.process = { alive: true });
    const env = new Proxy(
      { ...this.world.sim.env, ...this.env },
      {
        get(target, key) {
          if (!process.alive) throw new Error("killed");
          return Reflect.get(target, key);
        },
      },
    );
    const cloud = new Cloud({ env }, { clock: this.world.clock });
    return lifecycle({ cloud, log: (line) => void this.log.push(line) });
  }
}
