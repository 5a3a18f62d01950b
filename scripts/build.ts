import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { build } from "esbuild";
import writeFileAtomic from "write-file-atomic";

/** One file per process that loads us, because start-up time is mostly finding and reading modules. */
const entries = {
  index: "index.ts",
  provider: "provider/index.ts",
  policies: "policies/index.ts",
  pack: "policies/pack.ts",
  simulator: "simulator/index.ts",
  "dts-guard": "cli/main.ts",
};

async function bundle(name: string, entry: string): Promise<void> {
  const { outputFiles } = await build({
    absWorkingDir: resolve(__dirname, ".."),
    entryPoints: [entry],
    outfile: `dist/${name}.js`,
    bundle: true,
    packages: "external",
    platform: "node",
    target: "node20",
    supported: { "dynamic-import": false },
    write: false,
  });
  for (const { path, text } of outputFiles) {
    if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
    mkdirSync(dirname(path), { recursive: true });
    await writeFileAtomic(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

// esbuild has printed the cause of a failure already.
for (const [name, entry] of Object.entries(entries)) bundle(name, entry).catch(() => (process.exitCode = 1));
