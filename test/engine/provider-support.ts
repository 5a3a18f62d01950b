import { instantDurations, startSimulator, type Simulator, type SimulatorOptions } from "../../simulator";
import { createProject, type Project, type ProjectOptions, type Result } from "../support/engine";

const SOURCE_PASSWORD = "s0urce p@ss&=%+/\"'\\é";
const DESTINATION_PASSWORD = "dest1nation-p4ss";

/** A program that may use `pulumi`, `dts`, `source`, `destination`, `objects`, and `base`, which is the three together. */
export const program = (body: string) => `
const pulumi = require("@pulumi/pulumi");
const dts = require("pulumi-alicloud-dts");
const source = { kind: "polardb-mysql", instanceId: "pc-a", region: "cn-hangzhou", user: "dts", password: ${JSON.stringify(SOURCE_PASSWORD)} };
const destination = { kind: "rds-mysql", instanceId: "rm-b", region: "cn-shanghai", user: "dts", password: "${DESTINATION_PASSWORD}" };
const objects = [{ database: "shop", tables: ["items", "orders"] }];
const base = { source, destination, objects };
${body}
`;

export const syncJob = (args = "", options = "") =>
  program(`const job = new dts.SyncJob("orders", { ...base, ${args} }, { ${options} });
exports.jobId = job.jobId; exports.status = job.status;`);

/** The line that a refusal asks the user to paste. */
export const acceptLine = (output: string) =>
  `accept: [${[...new Set(Array.from(output.matchAll(/accept: \[(.*)\]/g), ([, entries]) => entries))]}]`;

export function succeeded(result: Result) {
  if (result.code !== 0) throw new Error(`pulumi exited with ${result.code}:\n${result.output}`);
  return result.output;
}

export function failed(result: Result) {
  if (result.code === 0) throw new Error(`pulumi succeeded:\n${result.output}`);
  return result.output;
}

/** Fails if the state or anything printed holds one of these, in any spelling. A secret's start is enough to know it by. */
export async function expectNoLeak(project: Project, secrets: string[] = []) {
  const text = (await project.exportState()) + project.transcript();
  const spellings = ["s0urce", "dest1nation", ...secrets].flatMap((secret) => [secret, encodeURIComponent(secret)]);
  expect(spellings.filter((spelling) => text.includes(spelling))).toEqual([]);
}

/** A simulator that starts afresh with each project. Every project is searched for its passwords when its test ends. */
export function useStack() {
  const projects: Project[] = [];
  const stack = {
    sim: undefined as unknown as Simulator,
    async open(text: string, simulator: SimulatorOptions = {}, options: Partial<ProjectOptions> = {}) {
      stack.sim.reset({ durations: instantDurations, ...simulator });
      const project = await createProject({ program: text, ...options, env: { ...stack.sim.env, ...options.env } });
      projects.push(project);
      return Object.assign(project, { apply: (...args: string[]) => project.up("--skip-preview", ...args) });
    },
    live: () => stack.sim.jobs().filter((job) => !job.deleted),
    expectUndisturbed(jobId: unknown) {
      expect(stack.live()).toMatchObject([{ id: jobId, status: "Synchronizing" }]);
      expect(stack.sim.ledger.purchases).toHaveLength(1);
      expect(stack.sim.ledger.initialLoads).toHaveLength(1);
    },
  };
  beforeAll(async () => void (stack.sim = await startSimulator()));
  afterEach(() => Promise.all(projects.splice(0).map((project) => expectNoLeak(project))));
  afterAll(() => stack.sim.close());
  jest.setTimeout(240_000);
  return stack;
}
