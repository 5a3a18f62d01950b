import { resourceTypes } from "../../../policies/resource";
import { region, useStack } from "./support";

const stack = useStack();
const JOBS = 150;
const PAGES = JOBS / 30;
const dbList = { shop: { name: "shop", all: false, Table: { orders: { name: "orders", all: true } } } };

/** Jobs of the official provider, of which every tenth has a full check. */
beforeEach(() => {
  const resources = Array.from({ length: JOBS }, (_, index) => {
    const end = (instanceId: string) => ({ instanceType: "RDS", engine: "MySQL", instanceId, region });
    const verification = index % 10 === 0 ? (["full"] as const) : undefined;
    const { jobId, instanceId } = stack.outside.createJob({
      source: end("rm-a"),
      destination: end(`rm-b${index}`),
      dbList,
      verification,
    });
    const type = resourceTypes.officialJob;
    const ends = ["source", "destination"].flatMap((side) => [
      [`${side}EndpointInstanceType`, "RDS"],
      [`${side}EndpointEngineName`, "MySQL"],
      [`${side}EndpointRegion`, region],
      [`${side}EndpointInstanceId`, side === "source" ? "rm-a" : `rm-b${index}`],
    ]);
    const inputs = { ...Object.fromEntries(ends), dtsInstanceId: instanceId, dbList: JSON.stringify(dbList) };
    return { urn: `urn:pulumi:dev::app::${type}::job-${index}`, type, id: jobId, inputs };
  });
  stack.save(...resources);
});

const checks = { DescribeDataCheckTableDetails: JOBS / 10 };

test.each(["status", "verify"] as const)(
  "%s lists the region once, and asks only verified jobs for more",
  async (command) => {
    expect(await stack.callsOf(() => stack[command]())).toEqual({ DescribeDtsJobs: PAGES, ...checks });
    expect(await stack.callsOf(() => stack[command]({ region }))).toEqual({ DescribeDtsJobs: PAGES, ...checks });
  },
);

test("cutover lists the region for each reading, and reads each job's detail once", async () => {
  const calls = await stack.callsOf(async () => expect((await stack.cutover()).code).toBe(0));
  expect(calls).toEqual({ DescribeDtsJobs: 3 * PAGES, DescribeDtsJobDetail: JOBS, ...checks });
});

test("cutover of a region starts on the details before the list has ended, and reads those of the named jobs only", async () => {
  const { sim } = stack.world;
  const firstDetail = new Promise<void>((asked) =>
    sim.onCall(async ({ action, params }) => {
      if (action === "DescribeDtsJobDetail") asked();
      if (action === "DescribeDtsJobs" && params.PageNumber === String(PAGES)) await firstDetail;
    }),
  );
  const all = await stack.callsOf(() => stack.cutover({ region, readings: 1 }));
  expect(all).toEqual({ DescribeDtsJobs: PAGES, DescribeDtsJobDetail: JOBS, ...checks });

  const named = await stack.callsOf(() => stack.cutover({ region, readings: 1 }, sim.jobs()[1].id));
  expect(named).toEqual({ DescribeDtsJobs: PAGES, DescribeDtsJobDetail: 1 });
});

test("one named job is read by its id", async () => {
  expect(await stack.callsOf(() => stack.status({}, "job-1"))).toEqual({ DescribeDtsJobs: 1, DescribeDtsJobDetail: 1 });
});

test("a table that was taken out of an official job blocks the switch", async () => {
  stack.outside.setObjects(stack.world.sim.jobs()[1].id, { other: { name: "other", all: true } });
  expect(await stack.cutover({}, "job-1")).toMatchObject({ code: 1, text: expect.stringContaining("shop.orders") });
});
