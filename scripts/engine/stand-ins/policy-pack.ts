// A pack learns its stack from environment variables, but the engine names the stack only after it has connected.
// So the engine connects to us; we start the pack once we know, and relay every later call to it.
import { once } from "node:events";
import { createInterface } from "node:readline";
import * as grpc from "@grpc/grpc-js";
import { AnalyzerService } from "@pulumi/pulumi/proto/analyzer_grpc_pb";
import { AnalyzerStackConfigureRequest } from "@pulumi/pulumi/proto/analyzer_pb";
import { RunPluginResponse, type RunPluginRequest } from "@pulumi/pulumi/proto/language_pb";
import { configJson, exitCode, programInfo, startSdkScript } from "./node-process";
import { channelOptions, serve, unary } from "./plugin";

export type Session = grpc.ServerWritableStream<RunPluginRequest, RunPluginResponse>;

const asIs = (bytes: Buffer): Buffer => bytes;

/** The analyzer service with its messages left as bytes. */
const opaqueAnalyzer: grpc.ServiceDefinition = Object.fromEntries(
  Object.entries<grpc.ServiceDefinition[string]>({ ...AnalyzerService }).map(([name, method]) => [
    name,
    { ...method, requestDeserialize: asIs, responseSerialize: asIs },
  ]),
);

function stackVariables(stack: AnalyzerStackConfigureRequest): NodeJS.ProcessEnv {
  const config = stack.getConfigMap();
  return {
    PULUMI_NODEJS_ORGANIZATION: stack.getOrganization(),
    PULUMI_NODEJS_PROJECT: stack.getProject(),
    PULUMI_NODEJS_STACK: stack.getStack(),
    PULUMI_NODEJS_DRY_RUN: String(stack.getDryRun()),
    ...(config.getLength() > 0 && { PULUMI_CONFIG: configJson(config) }),
  };
}

function parseEnvironment(assignments: string[]): NodeJS.ProcessEnv {
  return Object.fromEntries(assignments.map((line) => line.split(/=(.*)/s, 2) as [string, string]));
}

function print(session: Session, line: string): void {
  session.write(new RunPluginResponse().setStdout(Buffer.from(`${line}\n`)));
}

async function startPack(session: Session, variables: NodeJS.ProcessEnv): Promise<grpc.Client> {
  const { request } = session;
  const info = programInfo(request);
  const pack = startSdkScript("run-policy-pack", info, {
    args: [...request.getArgsList(), info.getProgramDirectory()],
    cwd: info.getProgramDirectory(),
    env: { ...parseEnvironment(request.getEnvList()), ...variables },
  });
  session.on("cancelled", () => pack.kill("SIGKILL"));
  pack.stderr.on("data", (bytes: Buffer) => session.write(new RunPluginResponse().setStderr(bytes)));

  const lines = createInterface({ input: pack.stdout });
  const firstLine = once(lines, "line");
  lines.once("line", () => lines.on("line", (line) => print(session, line)));
  const ended = exitCode(pack).then((code) => {
    session.end(new RunPluginResponse().setExitcode(code));
    return [`exit code ${code}`];
  });

  const port = String((await Promise.race([firstLine, ended]))[0]);
  if (!/^\d+$/.test(port)) throw new Error(`policy pack not started: expected its port, but got ${port}`);
  return new grpc.Client(`127.0.0.1:${port}`, grpc.credentials.createInsecure(), channelOptions);
}

function relay(pack: grpc.Client, path: string, request: Buffer): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    pack.makeUnaryRequest(path, asIs, asIs, request, (error, response) => {
      if (error) reject(error);
      else resolve(response);
    });
  });
}

export async function runPolicyPack(session: Session): Promise<void> {
  let pack: Promise<grpc.Client> | undefined;
  const passOn = (path: string): grpc.UntypedHandleCall =>
    unary(async (request: Buffer) => {
      if (path === AnalyzerService.handshake.path) return Buffer.alloc(0);
      pack ??= startPack(
        session,
        path === AnalyzerService.configureStack.path
          ? stackVariables(AnalyzerStackConfigureRequest.deserializeBinary(request))
          : {},
      );
      return relay(await pack, path, request);
    });

  const methods = Object.entries(opaqueAnalyzer).map(([name, { path }]) => [name, passOn(path)] as const);
  const { server, port } = await serve(opaqueAnalyzer, Object.fromEntries(methods));
  session.on("cancelled", () => server.tryShutdown(() => undefined));
  print(session, String(port));
}
