import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, type IncomingMessage, request } from "node:http";
import * as https from "node:https";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import { listen, simulate } from "./harness";

const folder = mkdtempSync(join(tmpdir(), "dts-process-"));
const [program, key, cert] = ["one-call.js", "key.pem", "cert.pem"].map((name) => join(folder, name));

beforeAll(() => {
  buildSync({
    entryPoints: [join(__dirname, "one-call.ts")],
    outfile: program,
    bundle: true,
    packages: "external",
    platform: "node",
    supported: { "dynamic-import": false },
  });
  const options =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:0.0.0.0,IP:127.0.0.1,DNS:localhost";
  execFileSync("openssl", [...options.split(" "), "-keyout", key, "-out", cert], { stdio: "pipe" });
});

afterAll(() => rmSync(folder, { recursive: true }));

async function callWith(env: NodeJS.ProcessEnv) {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [program], {
    env: { HOME: folder, NODE_PATH: resolve(__dirname, "../../node_modules"), ...env },
  });
  return { ...JSON.parse(stdout), stderr };
}

/** The simulator behind TLS, at an address that is this machine's without counting as loopback, and a proxy to it. */
async function network(answer = "HTTP/1.1 200 OK\r\n\r\n") {
  const { simulator } = await simulate();
  const port = await listen(
    https.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (incoming, response) => {
      const { method, headers } = incoming;
      incoming.pipe(
        request(simulator.url, { method, headers }, (reply) => reply.pipe(response.writeHead(reply.statusCode!))),
      );
    }),
  );
  const tunnels: IncomingMessage[] = [];
  const server = createServer().on("connect", (incoming, socket) => {
    tunnels.push(incoming);
    socket.write(answer);
    pipeline(socket, connect(port, "127.0.0.1"), socket, () => undefined);
  });
  const proxy = `127.0.0.1:${await listen(server)}`;
  const env = { ...simulator.env, DTS_API_ENDPOINT: `https://0.0.0.0:${port}`, NODE_EXTRA_CA_CERTS: cert };
  return { simulator, port, tunnels, proxy, env };
}

test("calls and sign-ins go through the proxy, and DEBUG=* shows no secret of either", async () => {
  const { env, proxy, port, tunnels } = await network();
  const result = await callWith({
    ...env,
    ALIBABA_CLOUD_ACCESS_KEY_ID: "",
    ALIBABA_CLOUD_ACCESS_KEY_SECRET: "",
    ALIBABA_CLOUD_ROLE_ARN: "acs:ram::1:role/ci",
    ALIBABA_CLOUD_OIDC_PROVIDER_ARN: "acs:ram::1:oidc-provider/ci",
    ALIBABA_CLOUD_OIDC_TOKEN: "HIDDEN",
    HTTPS_PROXY: `http://me:HIDDEN@${proxy}`,
    DEBUG: "*",
  });
  expect(result).toMatchObject({ ok: true, stderr: "" });
  const tunnel = [`0.0.0.0:${port}`, `Basic ${btoa("me:HIDDEN")}`];
  expect(tunnels.map(({ url, headers }) => [url, headers["proxy-authorization"]])).toEqual([tunnel, tunnel]);
});

test("a proxy may be given as host:port", async () => {
  const { env, proxy, tunnels } = await network();
  expect(await callWith({ ...env, https_proxy: proxy })).toMatchObject({ ok: true });
  expect(tunnels).toHaveLength(1);
});

test("NO_PROXY and loopback go direct, and plain keys load no credentials library", async () => {
  const { env, proxy, tunnels, simulator } = await network();
  const proxies = { HTTPS_PROXY: `http://${proxy}`, HTTP_PROXY: `http://${proxy}`, ALL_PROXY: `http://${proxy}` };
  expect(await callWith({ ...env, ...proxies, NO_PROXY: "0.0.0.0" })).toMatchObject({ ok: true });
  expect(await callWith({ ...simulator.env, ...proxies })).toMatchObject({ ok: true, loadedLibrary: false });
  expect(tunnels).toEqual([]);
});

test.each([
  ["HTTP/1.1 407 Who are you\r\n\r\n", "answered HTTP 407", "15000"],
  ["", "did not answer", "200"],
])("a call that the proxy meets with %j took no effect", async (answer, words, TIMEOUT_MS) => {
  const { env, proxy } = await network(answer);
  const result = await callWith({ ...env, TIMEOUT_MS, HTTPS_PROXY: `http://me:HIDDEN@${proxy}` });
  expect(result).toMatchObject({ uncertain: false, message: expect.stringContaining(`the proxy ${proxy} ${words}`) });
  expect(result.message).not.toContain("HIDDEN");
});

test("nor did one to a server whose certificate is not trusted", async () => {
  const { env, simulator } = await network();
  const result = await callWith({ ...env, NODE_EXTRA_CA_CERTS: undefined });
  expect(result).toMatchObject({ uncertain: false, message: expect.stringContaining("SELF_SIGNED_CERT") });
  expect(simulator.ledger.calls).toEqual([]);
});

test("a SOCKS proxy is refused by name", async () => {
  const { env, proxy } = await network();
  expect((await callWith({ ...env, ALL_PROXY: `socks5://${proxy}` })).message).toContain("Set HTTPS_PROXY");
});
