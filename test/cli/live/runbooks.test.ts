import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { registerCutover } from "../../../cli/commands/cutover";
import { registerLogs } from "../../../cli/commands/logs";
import { registerStatus } from "../../../cli/commands/status";
import { registerVerify } from "../../../cli/commands/verify";
import { basic, type Resource } from "../../provider/driver";
import { HOUR, orders, useStack, verified } from "./support";

// The commands load their work by its compiled name.
jest.mock("../../../cli/live/status.js", () => jest.requireActual("../../../cli/live/status"), { virtual: true });
jest.mock("../../../cli/live/logs.js", () => jest.requireActual("../../../cli/live/logs"), { virtual: true });
jest.mock("../../../cli/live/verify.js", () => jest.requireActual("../../../cli/live/verify"), { virtual: true });
jest.mock("../../../cli/live/cutover.js", () => jest.requireActual("../../../cli/live/cutover"), { virtual: true });
jest.mock("../../../cli/live/outcome.js", () => jest.requireActual("../../../cli/live/outcome"), { virtual: true });

jest.mock("../../../alicloud/clock", () => ({}));

const stack = useStack();
const { world } = stack;
const page = readFileSync(join(__dirname, "../../../docs/operating.md"), "utf8");
const FAILED_AT = Date.parse("2030-01-31T08:00:00Z");

const site = (kind: "polardb-mysql" | "rds-mysql", tables: string[], password: string) => ({
  kind,
  databases: [{ name: "shop", tables }],
  accounts: { dts: password },
});
const setSource = (tables = ["items", "orders"], password = basic.source.password) =>
  world.sim.setDatabase("pc-a", site("polardb-mysql", tables, password));
const setDestination = (tables: string[]) =>
  world.sim.setDatabase("rm-b", site("rds-mysql", tables, basic.destination.password));

beforeEach(() => {
  world.clock.advance(FAILED_AT - HOUR - world.clock.now());
  jest.requireMock("../../../alicloud/clock").realClock = world.clock;
  jest.spyOn(Date, "now").mockImplementation(() => world.clock.now());
  setSource();
});

async function guard(args: string[]) {
  const program = new Command().exitOverride();
  for (const register of [registerStatus, registerLogs, registerVerify, registerCutover]) register(program);
  let text = "";
  const write = jest.spyOn(process.stdout, "write").mockImplementation((chunk) => Boolean((text += String(chunk))));
  await program.parseAsync([...args, "--plan", "state.json"], { from: "user" }).finally(() => write.mockRestore());
  const code = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { code, text };
}

async function pulumi([command, ...flags]: string[], resource: Resource, program: object) {
  try {
    if (flags.includes("--refresh")) await resource.refresh();
    if (command === "up") await resource.up(program);
    else expect((await resource.preview(program)).step).toBe("same");
    return { code: 0, text: "" };
  } catch (error) {
    return { code: 1, text: (error as Error).message };
  } finally {
    stack.save();
    // `up` returns with up to two seconds of lag.
    world.clock.advance(2000);
  }
}

/** Runs the commands under one heading of the page, one at each `next`, which is told what to expect. */
function runbook(heading: string, resource: Resource, deployed: object) {
  const section = page.split(/^#{2,3} /m).find((each) => each.startsWith(`${heading}\n`))!;
  const commands = [...section.matchAll(/```sh\n\s*(.+)\n/g)].map(([, line]) => line);
  const book = {
    /** The Pulumi program's arguments for the job. */
    program: deployed,
    edit: (changes: object) => void (book.program = { ...book.program, ...changes }),
    async next(start: string, code: number, output: RegExp = /^/) {
      const line = commands.shift()!;
      expect(line).toContain(start);
      const [tool, ...args] = line.replace(/^npx /, "").split(" ");
      const result = await (tool === "pulumi" ? pulumi(args, resource, book.program) : guard(args));
      expect({ line, ...result }).toEqual({ line, code, text: expect.stringMatching(output) });
      return result.text;
    },
    end: () => expect(commands).toEqual([]),
  };
  return book;
}

async function begin(heading: string, twoWay = false) {
  const deployed = await stack.deploy(verified, { twoWay });
  setDestination(["items", "orders"]);
  return { ...deployed, book: runbook(heading, deployed.resource, verified) };
}

const loads = () => world.sim.ledger.initialLoads.map(({ objects }) => objects.map(({ table }) => table).join());

test("A failed job", async () => {
  const { id, book } = await begin("A failed job");
  setSource(undefined, "new-password");
  stack.outside.fail(id, "Access denied for user dts.");
  world.clock.advance(3 * HOUR);
  await book.next("status", 0, /DTS says: +Access denied.*Time left: +About 6d 2\dh/s);
  await book.next("logs", 0, /ERROR {2}Access denied/);
  book.edit({ source: { ...basic.source, password: "new-password" } });
  await book.next("pulumi up", 0);
  await book.next("status", 0);
  book.end();
  expect([loads(), world.sim.lacks(id)]).toEqual([["items,orders"], []]);
});

test("Growing lag", async () => {
  const { id, book } = await begin("Growing lag");
  stack.outside.setLag(id, 1800);
  stack.outside.setThroughput(id, 1990);
  stack.outside.log(id, "WARN", "The writer is at its limit.");
  await book.next("status", 0, /30m \(high\) +1990\/s +small.*Growing lag/s);
  await book.next("logs", 0, /at its limit/);
  book.edit({ instanceClass: "medium" });
  await book.next("pulumi up", 0);
  stack.outside.setLag(id, undefined);
  await book.next("status", 0, /medium/);
  book.end();
  expect(loads()).toHaveLength(1);
});

test("Differing rows", async () => {
  const { id, book } = await begin("Differing rows");
  stack.outside.setDifferences(id, [{ ...orders, rows: 12, values: { source: "paid", destination: "open" } }]);
  stack.outside.log(id, "WARN", "Skipped: ALTER TABLE orders MODIFY state text");
  expect(await book.next("verify", 1, /shop.orders +different +12 rows differ/)).not.toContain("paid");
  await book.next("verify", 1, /"paid" at the source, "open" at the destination/);
  await book.next("logs", 0, /Skipped: ALTER/);
  book.edit({ objects: [{ database: "shop", tables: ["items"] }] });
  await book.next("pulumi up", 0);
  setDestination(["items"]);
  book.edit({ objects: basic.objects });
  await book.next("pulumi up", 0);
  expect((await stack.status({ check: true })).code).toBe(1);
  await book.next("status", 0);
  book.end();
  expect(loads()).toEqual(["items,orders", "orders"]);
});

test.each([false, true])("A planned switch, two-way: %s", async (twoWay) => {
  const { id, book } = await begin("A planned switch", twoWay);
  await book.next("pulumi preview", 0);
  await book.next("verify", 0, /Verified: 2 tables/);
  stack.outside.stopWrites(id, "source");
  stack.outside.setLag(id, 20);
  const caughtUpAt = world.clock.now() + 30_000;
  world.sim.onCall(() => void (world.clock.now() > caughtUpAt && stack.outside.setLag(id, 0)));
  await book.next("cutover", 0, /^Ready:.*Not proven:.*whether writes/s);
  book.end();
  expect(world.clock.now()).toBeGreaterThan(caughtUpAt);
});

/** Follows "A lost region" for a source that DTS lost 40 seconds before it went down. */
async function loseRegion(twoWay: boolean, fails = false) {
  const { id, reverseId, resource, book } = await begin("A lost region", twoWay);
  world.clock.advance(FAILED_AT - 40_000 - world.clock.now());
  stack.outside.disconnect(id, "source");
  if (twoWay) stack.outside.disconnect(reverseId, "destination");
  world.clock.advance(640_000);
  if (fails) stack.outside.fail(id, "DTS cannot connect to the source database.");

  await book.next("status", 0, /Since: +2030-01-31T07:59:20Z/);
  await book.next("cutover", 0, /^Ready:.*Up to 40s of changes would be lost, from 2030-01-31T07:59:20Z/s);
  const swapped = { ...verified, source: basic.destination, destination: basic.source };
  expect((await resource.preview(swapped)).refusals.join()).toContain("cannot be swapped");
  book.edit({ state: "paused" });
  await book.next("pulumi up", 0);
  book.end();
  expect(world.job().status).toBe(fails ? "Failed" : "Suspending");
  world.clock.advance(24 * HOUR);
  return { id, reverseId, resource, swapped, program: book.program };
}

test.each([false, true])("A lost region, and resuming the link; the job had failed: %s", async (fails) => {
  const { id, reverseId, resource, program } = await loseRegion(true, fails);
  const book = runbook("Resume the link", resource, program);
  book.edit({ state: "running" });
  await book.next("pulumi up", 0);
  await book.next("verify", 0);
  await book.next("cutover", 0, /^Ready:.*forward.*reverse/s);
  book.end();
  expect([loads().length, world.sim.lacks(id), world.sim.lacks(reverseId)]).toEqual([1, [], []]);
});

test.each([
  [false, ["lost-writes source", "outage destination"]],
  [true, ["lost-writes link", "outage destination"]],
])("A lost region, and a rebuild from the surviving site; two-way: %s", async (twoWay, risks) => {
  const { id, resource, swapped } = await loseRegion(twoWay);
  const book = runbook("Rebuild from the surviving site", resource, { ...swapped, generation: 1 });

  let refusal = "";
  expect(await world.writesOf(async () => (refusal = await book.next("pulumi up", 1, /accept:/)))).toEqual([]);
  const accept = [...refusal.matchAll(/accept: (\[.*?\])/g)].flatMap(([, list]) => JSON.parse(list) as string[]);
  expect(accept.map((entry) => entry.replace(/ \w+$/, "")).sort()).toEqual(risks);
  for (const risk of risks) expect(page).toContain(`| \`${risk}\``);

  book.edit({ accept });
  await book.next("pulumi up", 1, /CHECK_SAME_OBJ/);
  expect(world.sim.jobs().find((job) => job.id === id)!.deleted).toBe(true);
  setSource([]);
  stack.outside.dropTables(world.job().id, "destination");
  await book.next("pulumi up", 0);
  await book.next("verify", 0);
  await book.next("cutover", 0, /^Ready:/);
  book.end();
  expect([world.job().source!.instanceId, world.sim.lacks(world.job().id)]).toEqual(["rm-b", []]);
  expect(world.sim.billable()).toHaveLength(1);
});
