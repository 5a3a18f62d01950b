import { Cloud } from "../../alicloud/cloud";
import { shortHash } from "../../model/mark";
import { lifecycles } from "../../provider/lifecycle";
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

/**
 * Calls one resource's provider methods in turn and keeps what they return, so that thousands of runs take seconds.
 * Each command gets a provider of its own, as it does under Pulumi. What the engine itself does is tested in test/engine.
 */
export class Resource {
  state?: { id: string; inputs: Props; outputs: Props };
  owner: string;
  readonly log: string[] = [];
  private process = { alive: true };

  constructor(
    private readonly world: { sim: Simulator; clock: VirtualClock },
    private readonly name: string,
    readonly twoWay: boolean,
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
    return overTheWire({ name: this.name, ...args, owner: this.owner, __provider: "shim" });
  }

  async preview(args: object) {
    const provider = this.start();
    const news = this.inputsFor(args);
    const refusals = (await provider.check(this.state?.inputs ?? {}, news)).failures.map(({ reason }) => reason);
    const diff = this.state && (await provider.diff(this.state.id, this.state.outputs, news));
    const step = !diff ? "create" : diff.replaces.length > 0 ? "replace" : diff.changes ? "update" : "same";
    return { refusals, step };
  }

  async up(args: object, { check = true } = {}) {
    const { refusals, step } = await this.preview(args);
    if (check && refusals.length > 0) throw new Error(`Refused at preview: ${refusals.join("\n")}`);
    if (step === "replace") await this.destroy();
    if (step === "same") return this.outputs;

    const provider = this.start();
    const { process, state } = this;
    const inputs = this.inputsFor(args);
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

  async destroy() {
    if (!this.state) return;
    await this.start()
      .delete(this.state.id, this.state.outputs)
      .finally(() => {
        if (!this.process.alive) throw new Error("killed");
      });
    this.state = undefined;
  }

  private start() {
    const process = (this.process = { alive: true });
    const env = new Proxy(this.world.sim.env, {
      get(target, key) {
        if (!process.alive) throw new Error("killed");
        return Reflect.get(target, key);
      },
    });
    const cloud = new Cloud({ env }, { clock: this.world.clock });
    return lifecycles({ cloud, log: (line) => this.log.push(line) })[this.twoWay ? "twoWay" : "oneWay"];
  }
}
