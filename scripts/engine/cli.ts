import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { cachePath, fillOnce } from "./cache";

const version = "3.277.0";
const goPackage = "github.com/pulumi/pulumi/pkg/v3/cmd/pulumi";

export const releaseFolder = cachePath(`pulumi-${version}-release`);
export const goBuildFolder = cachePath(`pulumi-${version}-go`);

export function progress(line: string): void {
  process.stderr.write(`[engine] ${line}\n`);
}

/** Pulumi's own release, in `bin` under the folder returned. */
export function downloadRelease(): Promise<string> {
  return fillOnce(releaseFolder, async (root) => {
    progress(`Downloading Pulumi ${version}, once`);
    // The SDK's installer waits two minutes for a host that does not answer.
    await fetch("https://get.pulumi.com/install.sh", { method: "HEAD", signal: AbortSignal.timeout(5_000) });
    const { PulumiCommand } = await import("@pulumi/pulumi/automation/cmd.js");
    const { SemVer } = await import("semver");
    await PulumiCommand.install({ root, version: new SemVer(version) });
  });
}

/** The CLI alone, compiled as a Go tool. `go install` refuses it, because its module has `replace` lines. */
export function buildWithGo(): Promise<string> {
  return fillOnce(goBuildFolder, async (cwd) => {
    const go = (...args: string[]): Promise<unknown> => promisify(execFile)("go", args, { cwd, maxBuffer: 2 ** 26 });
    const started = Date.now();
    const heartbeat = setInterval(() => progress(`  ${Math.round((Date.now() - started) / 1000)} s`), 20_000);
    try {
      await writeFile(join(cwd, "go.mod"), "module engine\n");
      progress(`Fetching the source of Pulumi ${version}`);
      await go("get", "-tool", `${goPackage}@v${version}`);
      progress("Compiling it, once; this takes a few minutes");
      const stamp = `github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=v${version}`;
      await go("build", "-o", "pulumi", "-ldflags", `-s -w -X ${stamp}`, goPackage);
    } finally {
      clearInterval(heartbeat);
    }
  });
}
