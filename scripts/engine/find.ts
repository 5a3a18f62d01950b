import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { alicloudStandIn, completeGoBuild } from "./bundle";
import { buildWithGo, downloadRelease, goBuildFolder, progress, releaseFolder } from "./cli";

export interface Engine {
  /** The folder that holds `pulumi`. */
  readonly bin: string;
  /** What starts Node for programs and packs: Pulumi's own language host, or our launcher. */
  readonly host: "official" | "stand-in";
  /** The executable that stands in for the official alicloud provider. */
  readonly alicloudPlugin: string;
}

type Cli = Pick<Engine, "bin" | "host">;

const official = (bin: string): Cli => ({ bin, host: "official" });
const fromGo = async (build: string): Promise<Cli> => ({ bin: await completeGoBuild(build), host: "stand-in" });
const mayUseRelease = (): boolean => process.env.DTS_ENGINE !== "go";

function folderOnPath(program: string): string | undefined {
  const file = process.platform === "win32" ? `${program}.exe` : program;
  return process.env.PATH?.split(delimiter).find((folder) => existsSync(join(folder, file)));
}

async function presentCli(): Promise<Cli | undefined> {
  const installed = folderOnPath("pulumi");
  if (installed) return official(installed);
  if (mayUseRelease() && existsSync(releaseFolder)) return official(join(releaseFolder, "bin"));
  return existsSync(goBuildFolder) ? fromGo(goBuildFolder) : undefined;
}

async function obtainCli(): Promise<Cli> {
  if (mayUseRelease()) {
    try {
      return official(join(await downloadRelease(), "bin"));
    } catch (error) {
      progress(`The download failed: ${String(error)}`);
    }
  }
  if (folderOnPath("go")) return fromGo(await buildWithGo());
  throw new Error(
    "No Pulumi engine was found. Install Pulumi (https://www.pulumi.com/docs/install/), " +
      "or install Go (https://go.dev/dl/) and it will be built from source.",
  );
}

async function withPlugins(cli: Cli): Promise<Engine> {
  return { ...cli, alicloudPlugin: await alicloudStandIn() };
}

/** An engine on PATH or in the cache. Never downloads or compiles one. */
export async function presentEngine(): Promise<Engine | undefined> {
  const cli = await presentCli();
  return cli && withPlugins(cli);
}

/** A `pulumi` on PATH; else the official release, unless `DTS_ENGINE=go`; else one built with Go. */
export async function findEngine(): Promise<Engine> {
  return (await presentEngine()) ?? withPlugins(await obtainCli());
}
