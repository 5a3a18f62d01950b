import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import * as z from "zod";
import { Cloud, type Call, type CloudOptions } from "../../alicloud/cloud";
import type { CloudError } from "../../alicloud/errors";
import { startSimulator, VirtualClock, type SimulatorOptions } from "../../simulator";

const cleanups: (() => unknown)[] = [];

afterEach(async () => {
  jest.restoreAllMocks();
  for (const cleanup of cleanups.splice(0)) await cleanup();
});

export async function simulate(options: SimulatorOptions = {}) {
  const clock = new VirtualClock();
  const simulator = await startSimulator({ clock, ...options });
  cleanups.push(() => simulator.close());
  return { simulator, clock, cloud: new Cloud({ env: simulator.env }, { clock }) };
}

export async function listen(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanups.push(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

const anyKeys = { ALIBABA_CLOUD_ACCESS_KEY_ID: "id", ALIBABA_CLOUD_ACCESS_KEY_SECRET: "key-material" };

export function cloudAt(url: string, options: Partial<CloudOptions> = {}) {
  return new Cloud({ env: { ...anyKeys, DTS_API_ENDPOINT: url } }, { clock: new VirtualClock(), ...options });
}

/** A server for replies that the simulator never gives. */
export async function serve(answer: (response: ServerResponse, request: IncomingMessage, body: string) => unknown) {
  const requests: { request: IncomingMessage; body: string }[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    requests.push({ request, body });
    answer(response, request, body);
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  return { url, server, requests, cloud: cloudAt(url) };
}

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "dts-client-"));
  cleanups.push(() => rmSync(folder, { recursive: true }));
  return folder;
}

export const listing: Call<Record<string, unknown>> = {
  product: "dts",
  region: "cn-hangzhou",
  action: "DescribeDtsJobs",
  params: { RegionId: "cn-hangzhou" },
  reply: z.looseObject({}),
};

export function failureOf(call: Promise<unknown>) {
  return call.then(
    () => Promise.reject(new Error("The call should have failed.")),
    (error: CloudError) => error,
  );
}
