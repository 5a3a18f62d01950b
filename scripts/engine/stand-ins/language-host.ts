// Stands in for `pulumi-language-nodejs` beside a CLI built with Go. Like the original it decides nothing about a
// deployment: it starts the SDK's scripts for the program and for policy packs.
import { LanguageRuntimeService } from "@pulumi/pulumi/proto/language_grpc_pb";
import { GetRequiredPackagesResponse, RunResponse, type RunRequest } from "@pulumi/pulumi/proto/language_pb";
import { PluginInfo } from "@pulumi/pulumi/proto/plugin_pb";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { configJson, exitCode, interruptAll, programInfo, startSdkScript } from "./node-process";
import { runPlugin, unary } from "./plugin";
import { runPolicyPack, type Session } from "./policy-pack";

const errorAlreadyShown = 32;

async function runProgram(request: RunRequest): Promise<RunResponse> {
  const info = programInfo(request);
  const flags = Object.entries({
    monitor: request.getMonitorAddress(),
    engine: process.argv.at(-1),
    organization: request.getOrganization(),
    project: request.getProject(),
    "root-directory": info.getRootDirectory(),
    stack: request.getStack(),
    pwd: request.getPwd(),
    parallel: String(request.getParallel()),
  }).flatMap(([flag, value]) => (value ? [`--${flag}`, value] : []));
  if (request.getDryrun()) flags.push("--dry-run");

  const program = startSdkScript("run", info, {
    args: [...flags, info.getEntryPoint(), ...request.getArgsList()],
    cwd: process.cwd(),
    env: {
      ...process.env,
      PULUMI_CONFIG: configJson(request.getConfigMap()),
      PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(request.getConfigsecretkeysList()),
    },
  });
  program.stdout.pipe(process.stdout);
  program.stderr.pipe(process.stderr);

  const code = await exitCode(program);
  if (code === errorAlreadyShown) return new RunResponse().setBail(true);
  return new RunResponse().setError(code === 0 ? "" : `Program exited with non-zero exit code: ${code}`);
}

void runPlugin(LanguageRuntimeService, {
  getPluginInfo: unary(() => new PluginInfo()),
  getRequiredPackages: unary(() => new GetRequiredPackagesResponse()),
  run: unary(runProgram),
  runPlugin: (session: Session) => void runPolicyPack(session),
  cancel: unary(() => {
    interruptAll();
    return new Empty();
  }),
});
