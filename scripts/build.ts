import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { build, type BuildOptions, type Metafile, type Plugin } from "esbuild";
import writeFileAtomic from "write-file-atomic";
import { dependencies, peerDependencies } from "../package.json";

const root = resolve(__dirname, "..");
const installed = Object.keys({ ...dependencies, ...peerDependencies });

/** The command starts sooner with these inlined, as are the libraries that it alone uses. The rest load when needed. */
const inlinedInCommand = ["fastest-levenshtein", "p-limit", "proxy-from-env", "yaml", "zod"];

/** Large libraries that few runs of the command need. Each has a file of its own, which the other runs do not parse. */
const besideCommand = { yaml: "./cli-yaml.js", unbash: "./cli-unbash.js" };

/** Leaves some imports to be loaded from other entries' files. */
function loadsEntries(files: Partial<Record<string, string>>): BuildOptions {
  const filter = new RegExp(`^(${Object.keys(files).join("|").replaceAll(".", "\\.")})$`);
  const plugin: Plugin = {
    name: "sibling-entries",
    setup: (bundler) => bundler.onResolve({ filter }, ({ path }) => ({ path: files[path], external: true })),
  };
  return { plugins: [plugin] };
}

/** One file per process that loads us, because start-up time is mostly finding and reading modules. */
const libraryEntries: Record<string, [source: string, options?: BuildOptions]> = {
  index: ["index.ts"],
  provider: ["provider/index.ts"],
  policies: ["policies/index.ts"],
  pack: ["policies/pack.ts", loadsEntries({ "./index": "./policies.js" })],
  simulator: ["simulator/index.ts"],
  "dts-guard": ["cli/launch.ts", loadsEntries({ "./main.js": "./cli.js" })],
};

async function save(path: string, text: string): Promise<void> {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  mkdirSync(dirname(path), { recursive: true });
  await writeFileAtomic(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}

/** esbuild leaves regular expressions and comments as they are, and one wide character doubles a file's size in memory. */
function asAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (wide) => `\\u${wide.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

async function bundle(name: string, source: string, options: BuildOptions): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: root,
    entryPoints: [source],
    outfile: `dist/${name}.js`,
    bundle: true,
    platform: "node",
    target: "node20",
    supported: { "dynamic-import": false },
    metafile: true,
    write: false,
  });
  for (const { path, text } of outputFiles) await save(path, asAscii(text));
  return metafile;
}

/** A library entry holds our code only, so that users can audit and override every library that it loads. */
async function buildLibrary(name: string, source: string, options?: BuildOptions): Promise<void> {
  const { outputs } = await bundle(name, source, { ...options, packages: "external" });
  for (const { path } of Object.values(outputs).flatMap(({ imports }) => imports)) {
    const isInstalled = installed.some((library) => `${path}/`.startsWith(`${library}/`));
    if (!isInstalled && !/^(node:|\.)/.test(path)) {
      throw new Error(`dist/${name}.js loads ${path}, which must be among the dependencies in package.json.`);
    }
  }
}

function noticeOf(folder: string): string {
  const licence = readdirSync(join(root, folder)).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${folder} is inlined, but has no licence file to ship.`);
  return `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(root, folder, licence), "utf8").trim()}\n`;
}

async function buildCommand(): Promise<void> {
  const external = installed.filter((library) => !inlinedInCommand.includes(library));
  // Names are kept, for readable stack traces.
  const options = { external, minifyWhitespace: true, minifySyntax: true, lineLimit: 120 };
  const bundles = await Promise.all([
    bundle("cli", "cli/main.ts", { ...options, ...loadsEntries(besideCommand) }),
    ...Object.entries(besideCommand).map(([library, file]) => bundle(basename(file, ".js"), library, options)),
  ]);
  const files = bundles.flatMap(({ inputs }) => Object.keys(inputs));
  const libraries = new Set(files.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = ["The files cli*.js include these libraries.\n", ...[...libraries].sort().map(noticeOf)];
  await save(join(root, "dist/THIRD-PARTY-NOTICES.txt"), notices.join(`\n${"-".repeat(80)}\n`));
}

void Promise.all([
  buildCommand(),
  ...Object.entries(libraryEntries).map(([name, [source, options]]) => buildLibrary(name, source, options)),
]);
