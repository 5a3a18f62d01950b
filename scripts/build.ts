import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { build, type BuildOptions, type Metafile, type Plugin } from "esbuild";
import writeFileAtomic from "write-file-atomic";
import { dependencies, peerDependencies } from "../package.json";

const root = resolve(__dirname, "..");
const installed = Object.keys({ ...dependencies, ...peerDependencies });

/** The command starts sooner with these inlined, as are the libraries that it alone uses. The rest load when needed. */
const inlinedInCommand = ["fastest-levenshtein", "p-limit", "proxy-from-env", "yaml", "zod"];

/** Leaves an import of another entry to be loaded from that entry's own file. */
function loadsEntry(imported: string, file: string): BuildOptions {
  const plugin: Plugin = {
    name: "sibling-entry",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^\./ }, ({ path }) => (path === imported ? { path: file, external: true } : null)),
  };
  return { plugins: [plugin] };
}

/** One file per process that loads us, because start-up time is mostly finding and reading modules. */
const libraryEntries: Record<string, [source: string, options?: BuildOptions]> = {
  index: ["index.ts"],
  provider: ["provider/index.ts"],
  policies: ["policies/index.ts"],
  pack: ["policies/pack.ts", loadsEntry("./index", "./policies.js")],
  simulator: ["simulator/index.ts"],
  "dts-guard": ["cli/launch.ts", loadsEntry("./main.js", "./cli.js")],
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
  const { inputs } = await bundle("cli", "cli/main.ts", {
    external,
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 120,
  });
  const libraries = new Set(
    Object.keys(inputs).flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const notices = ["cli.js includes these libraries.\n", ...[...libraries].sort().map(noticeOf)];
  await save(join(root, "dist/THIRD-PARTY-NOTICES.txt"), notices.join(`\n${"-".repeat(80)}\n`));
}

void Promise.all([
  buildCommand(),
  ...Object.entries(libraryEntries).map(([name, [source, options]]) => buildLibrary(name, source, options)),
]);
