import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { chmod, copyFile, link } from "node:fs/promises";
import { basename, join } from "node:path";
import { cachePath, checkout, fillOnce } from "./cache";

const sources = join(__dirname, "stand-ins");
const sdk = join(checkout, "node_modules/@pulumi/pulumi");
const manifests = [sdk, join(checkout, "node_modules/@pulumi/alicloud")].map((folder) => join(folder, "package.json"));

/** Covers all that goes into a bundle, and no path, so that every checkout of one commit shares the cache. */
function contentHash(): string {
  const hash = createHash("sha256");
  const own = readdirSync(sources).map((name) => join(sources, name));
  for (const file of [__filename, ...manifests, ...own.sort()]) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 12);
}

async function bundle(source: string, executable: string): Promise<void> {
  const { build } = await import("esbuild");
  await build({
    entryPoints: [join(sources, source)],
    outfile: executable,
    banner: { js: "#!/usr/bin/env node" },
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
  });
  await chmod(executable, 0o755);
}

/** A folder with the CLI and the two programs that it expects beside it; anywhere else, they draw a warning. */
export function completeGoBuild(goBuild: string): Promise<string> {
  return fillOnce(cachePath(`${basename(goBuild)}-${contentHash()}`), async (bin) => {
    const dynamicHost = "pulumi-resource-pulumi-nodejs";
    // A hard link, because the CLI follows a symbolic one before it looks around.
    await link(join(goBuild, "pulumi"), join(bin, "pulumi"));
    await copyFile(join(sdk, dynamicHost), join(bin, dynamicHost));
    await chmod(join(bin, dynamicHost), 0o755);
    await bundle("language-host.ts", join(bin, "pulumi-language-nodejs"));
  });
}

export async function alicloudStandIn(): Promise<string> {
  const name = "pulumi-resource-alicloud";
  const folder = await fillOnce(cachePath(`alicloud-${contentHash()}`), (draft) =>
    bundle("alicloud-provider.ts", join(draft, name)),
  );
  return join(folder, name);
}
