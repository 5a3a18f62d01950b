import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { build } from "esbuild";
import writeFileAtomic from "write-file-atomic";
import { dependencies, peerDependencies } from "../package.json";

const root = resolve(__dirname, "..");

/** One file per process that loads us, because start-up time is mostly finding and reading modules. */
const entries = {
  index: "index.ts",
  provider: "provider/index.ts",
  policies: "policies/index.ts",
  pack: "policies/pack.ts",
  simulator: "simulator/index.ts",
  "dts-guard": "cli/main.ts",
};

/** Any other library is inlined. So is zod, which is a dependency only because the public types mention it. */
const external = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => name !== "zod");

async function save(path: string, text: string): Promise<void> {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  mkdirSync(dirname(path), { recursive: true });
  await writeFileAtomic(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}

/** Returns the files that went into the bundle. */
async function bundle(name: string, entry: string): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile: `dist/${name}.js`,
    bundle: true,
    external,
    platform: "node",
    target: "node20",
    supported: { "dynamic-import": false },
    metafile: true,
    write: false,
  });
  for (const { path, text } of outputFiles) await save(path, text);
  return Object.keys(metafile.inputs);
}

function noticeOf(folder: string): string {
  const licence = readdirSync(join(root, folder)).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${folder} is inlined, but has no licence file to ship.`);
  return `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(root, folder, licence), "utf8").trim()}\n`;
}

async function main(): Promise<void> {
  const inputs = await Promise.all(Object.entries(entries).map(([name, entry]) => bundle(name, entry)));
  const libraries = new Set(inputs.flat().flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = ["The files in this folder include these libraries.\n", ...[...libraries].sort().map(noticeOf)];
  await save(join(root, "dist/THIRD-PARTY-NOTICES.txt"), notices.join(`\n${"-".repeat(80)}\n`));
}

void main();
