import { RPCClient } from "@alicloud/pop-core";
import { startSimulator, VirtualClock } from "../../simulator";

export const REGION = "cn-shanghai";
const durations = { precheck: 1000, initialLoad: 5000, catchUp: 4000, modifying: 2000, commandLag: 500 };

export const whole = (...names) => JSON.stringify(Object.fromEntries(names.map((name) => [name, { name, all: true }])));

const end = (side, type, id, region) => ({
  [`${side}EndpointInstanceType`]: type,
  [`${side}EndpointEngineName`]: type === "RDS" ? "MYSQL" : "POLARDB",
  [`${side}EndpointInstanceID`]: id,
  [`${side}EndpointRegion`]: region,
  [`${side}EndpointUserName`]: "dts",
  [`${side}EndpointPassword`]: "old",
});

const jobParams = {
  DtsJobName: "orders",
  JobType: "SYNC",
  ...end("Source", "PolarDB", "pc-1", "cn-hangzhou"),
  ...end("Destination", "RDS", "rm-1", REGION),
  StructureInitialization: true,
  DataInitialization: true,
  DataSynchronization: true,
  DbList: whole("shop"),
};

export const reverseParams = {
  ...end("Source", "RDS", "rm-1", REGION),
  ...end("Destination", "PolarDB", "pc-1", "cn-hangzhou"),
  SynchronizationDirection: "Reverse",
  StructureInitialization: false,
  DataInitialization: false,
};

/** One simulator for the test file, reset before each test, and the real client pointed at it. */
export function useSimulator() {
  const clock = new VirtualClock(Date.UTC(2026, 0, 1));
  let simulator;
  beforeAll(async () => {
    simulator = await startSimulator({ clock, durations });
  });
  beforeEach(() => simulator.reset());
  afterAll(() => simulator.close());

  const client = (apiVersion, key = {}) => {
    const config = { endpoint: simulator.url, accessKeyId: "simulator", accessKeySecret: "simulator", ...key };
    const rpc = new RPCClient({ ...config, apiVersion });
    return (action, params = {}) => rpc.request(action, params, { method: "POST" });
  };
  const dts = (action, params = {}) => client("2020-01-01")(action, { RegionId: REGION, ...params });
  const configure = (params = {}) => dts("ConfigureDtsJob", { ...jobParams, ...params });
  const buy = (params = {}) =>
    dts("CreateDtsInstance", {
      Type: "SYNC",
      SourceRegion: "cn-hangzhou",
      DestinationRegion: REGION,
      InstanceClass: "small",
      PayType: "PostPaid",
      ...params,
    });
  const detail = (DtsJobId) => dts("DescribeDtsJobDetail", { DtsJobId });
  const settle = () => clock.advance(20_000);

  /** Buys and configures a job, and lets it catch up. */
  const running = async (params = {}, order = {}) => {
    const { InstanceId: DtsInstanceId } = await buy(order);
    const { DtsJobId } = await configure({ DtsInstanceId, ...params });
    settle();
    return { DtsJobId, DtsInstanceId };
  };

  return {
    sim: () => simulator,
    clock,
    client,
    dts,
    configure,
    buy,
    detail,
    settle,
    running,
    status: async (jobId) => (await detail(jobId)).Status,
    list: async (params = {}) => (await dts("DescribeDtsJobs", { JobType: "SYNC", ...params })).DtsJobList,
  };
}

/** "ok", or the code of the error in either of its forms. */
export const outcome = (reply) =>
  reply.then(
    (body) => body.ErrCode ?? "ok",
    (error) => error.code,
  );
