import { spawn, type ChildProcessByStdio } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Readable } from "node:stream";
import type { ProgramInfo } from "@pulumi/pulumi/proto/language_pb";

export type NodeProcess = ChildProcessByStdio<null, Readable, Readable>;

const children = new Set<NodeProcess>();
process.on("exit", interruptAll);

export function interruptAll(): void {
  for (const child of children) child.kill("SIGINT");
}

/** Starts a script of the Pulumi SDK that the program has installed, under the options of its `runtime`. */
export function startSdkScript(
  script: "run" | "run-policy-pack",
  info: ProgramInfo,
  { args, cwd, env }: { args: string[]; cwd: string; env: NodeJS.ProcessEnv },
): NodeProcess {
  const { typescript, tsconfig, nodeargs } = info.getOptions()?.toJavaScript() ?? {};
  const path = createRequire(join(info.getProgramDirectory(), "/")).resolve(`@pulumi/pulumi/cmd/${script}`);
  const nodeArgs = typeof nodeargs === "string" ? nodeargs.split(/\s+/).filter(Boolean) : [];
  const child = spawn(process.execPath, [...nodeArgs, path, ...args], {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      ...env,
      ...(typescript !== false && { PULUMI_NODEJS_TYPESCRIPT: "true" }),
      ...(typeof tsconfig === "string" && { PULUMI_NODEJS_TSCONFIG_PATH: tsconfig }),
    },
  });
  children.add(child);
  return child.on("close", () => children.delete(child));
}

export function exitCode(child: NodeProcess): Promise<number> {
  return new Promise((resolve, reject) => child.on("error", reject).on("close", (code) => resolve(code ?? -1)));
}

export function programInfo(request: { getInfo(): ProgramInfo | undefined }): ProgramInfo {
  const info = request.getInfo();
  if (!info) throw new Error("The engine did not say which program to run.");
  return info;
}

export function configJson(config: { toArray(): [string, string][] }): string {
  return JSON.stringify(Object.fromEntries(config.toArray()));
}
