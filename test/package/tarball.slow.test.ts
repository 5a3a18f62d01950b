import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { cp, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { condaProgram } from "../../scripts/conda";
import { readExample } from "../../scripts/demo/example";
import { startSimulator } from "../../simulator";
import { createProject, describeEngine } from "../support/engine";
import { checkout, openInEditor, usersOptions } from "./compiler";

const run = promisify(execFile);
const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

let temp: string;
let installed: string;
let tarball: string;
let files: string[];

/** From a copy with no `prepare` script, as npm would otherwise rebuild dist/ under the other tests. */
async function pack() {
  const cwd = join(temp, "source");
  await cp(checkout, cwd, { recursive: true, filter: (path) => !["node_modules", ".git"].includes(basename(path)) });
  await run("npm", ["pkg", "delete", "scripts.prepare"], { cwd });
  const [packed] = JSON.parse((await run("npm", ["pack", "--json", "--offline"], { cwd })).stdout);
  files = packed.files.map(({ path }: { path: string }) => path);
  return join(cwd, packed.filename);
}

/** With no registry: the package can load what it declares, from the checkout, and nothing else. */
async function install() {
  await mkdir(installed, { recursive: true });
  await run("tar", ["-xzf", tarball, "--strip-components=1", "-C", installed]);
  const { dependencies, peerDependencies } = manifestIn(installed);
  for (const name of Object.keys({ ...dependencies, ...peerDependencies })) {
    const link = join(temp, "node_modules", name);
    await mkdir(dirname(link), { recursive: true });
    await symlink(join(checkout, "node_modules", name), link, "junction");
  }
}

beforeAll(async () => {
  temp = await mkdtemp(join(tmpdir(), "dts-tarball-"));
  installed = join(temp, "node_modules/pulumi-alicloud-dts");
  tarball = await pack();
  await install();
});

afterAll(() => rm(temp, { recursive: true, force: true }));

test("holds the build, the schemas, the pack's two files and the manual, and no more", () => {
  const wanted = [
    /^dist\/(.+\.(js|txt)|types\/.+\.d\.ts)$/,
    /^(docs\/[\w.-]+\.md|schemas\/.+\.json)$/,
    /^policies\/(PulumiPolicy\.yaml|package\.json)$/,
    /^examples\/pull-request\/ci\/git(hub|lab)\.yml$/,
    /^(package\.json|LICENSE|README(\.zh-CN)?\.md|CHANGELOG\.md)$/,
  ];
  expect(files.filter((file) => !wanted.some((pattern) => pattern.test(file)))).toEqual([]);
  expect(files).toContain("LICENSE");
});

test("holds every page that a message points to", () => {
  const bundles = files
    .filter((file) => file.endsWith(".js"))
    .map((file) => readFileSync(join(installed, file), "utf8"));
  const pages = new Set(bundles.join().match(/(?<![\w/])docs\/[\w-]+\.md/g));
  expect(pages).toContain("docs/credentials.md");
  expect(files).toEqual(expect.arrayContaining([...pages]));
});

test("gives the pack the package's version", () => {
  expect(manifestIn(join(installed, "policies")).version).toBe(manifestIn(installed).version);
});

test("inlines libraries in the command only, and holds the rules once for the pack", () => {
  const holding = (text: string) =>
    files.filter((file) => file.endsWith(".js") && readFileSync(join(installed, file), "utf8").includes(text));
  expect(holding("\n// node_modules/")).toEqual([]);
  expect(holding("$ZodObject")).toEqual(["dist/cli.js"]);
  expect(holding("YAMLParseError")).toEqual(["dist/cli-yaml.js"]);
  expect(holding("polardb-binlog-enabled")).toEqual(["dist/cli.js", "dist/policies.js"]);
});

test("runs dts-guard", async () => {
  const { stdout } = await run(join(installed, manifestIn(installed).bin["dts-guard"]), ["rules", "--format", "json"]);
  expect(JSON.parse(stdout)).toContainEqual(expect.objectContaining({ id: "polardb-binlog-enabled" }));
});

const namedImports = `
  import { SyncJob } from "pulumi-alicloud-dts";
  import { dtsPolicies } from "pulumi-alicloud-dts/policies";
  import { syncJob } from "pulumi-alicloud-dts/provider";
  import { startSimulator } from "pulumi-alicloud-dts/simulator";
  console.log(typeof SyncJob, typeof dtsPolicies, typeof syncJob.create, typeof startSimulator);`;

test("gives an ES module its exports by name", async () => {
  const { stdout } = await run(process.execPath, ["--input-type=module", "--eval", namedImports], { cwd: temp });
  expect(stdout).toBe("function function function function\n");
});

test.each([
  { module: "commonjs", moduleResolution: "node10" },
  { module: "nodenext", moduleResolution: "nodenext" },
  { module: "esnext", moduleResolution: "bundler" },
])("has types for each entry under moduleResolution $moduleResolution", (resolution) => {
  const options = { ...usersOptions, ...resolution, types: [] };
  expect(openInEditor({ "index.ts": namedImports }, options, temp).errors()).toEqual([]);
});

test("has types that the TypeScript 3.8 inside Pulumi reads, for a project with no compiler of its own", async () => {
  const program = join(temp, "quickstart.ts");
  await cp(join(checkout, "examples/quickstart/index.ts"), program);
  const ts = createRequire(__filename)("@pulumi/pulumi/vendor/typescript@3.8.3/typescript.js");

  const compiled = ts.createProgram([program], {
    target: ts.ScriptTarget.ES2020,
    module: ts.ModuleKind.CommonJS,
    types: [],
  });

  expect(
    compiled.getSemanticDiagnostics(compiled.getSourceFile(program)).map(({ messageText }) => messageText),
  ).toEqual([]);
});

describeEngine("on the Pulumi CLI", () => {
  test("its pack blocks the quickstart's preview when binary logging is off", async () => {
    const simulator = await startSimulator();
    try {
      simulator.setDatabase("pc-orders", { kind: "polardb-mysql", parameters: { loose_polar_log_bin: "OFF" } });
      const project = await createProject(readExample("quickstart").project);
      Object.assign(project.env, simulator.env);
      const link = join(project.dir, "node_modules/pulumi-alicloud-dts");
      await rm(link);
      await symlink(installed, link, "junction");

      const { code, output } = await project.preview(...project.pack);

      expect(output).toMatch(/\[mandatory\] \[severity: critical\] +polardb-binlog-enabled/);
      expect(code).not.toBe(0);
    } finally {
      await simulator.close();
    }
  }, 120_000);

  test("it deploys under its pack on Node 24, as npm installs it beside the newest Pulumi SDK", async () => {
    const bin = dirname(await condaProgram("node-24", "node", ["nodejs=24"]));
    const cwd = join(temp, "newest");
    const env = { ...process.env, PATH: [bin, process.env.PATH].join(delimiter), TMPDIR: cwd };
    await mkdir(cwd);
    await writeFile(join(cwd, "package.json"), "{}");
    const wanted = [tarball, "@pulumi/pulumi@latest", "typescript@5", "@types/node@24"];
    await run("npm", ["install", "--ignore-scripts", "--engine-strict", "--no-audit", ...wanted], { cwd, env });
    await run(join(cwd, "node_modules/.bin/dts-guard"), ["rules"], { cwd, env });
    expect(readdirSync(join(cwd, "node-compile-cache")).join()).toMatch(/^v24\./);

    const simulator = await startSimulator();
    try {
      const quickstart = readExample("quickstart").project;
      const project = await createProject(quickstart);
      await project.write(`${quickstart.program}\nexport const node = process.version;`);
      Object.assign(project.env, simulator.env, { PATH: [bin, project.env.PATH].join(delimiter) });
      await rm(join(project.dir, "node_modules"), { recursive: true });
      await symlink(join(cwd, "node_modules"), join(project.dir, "node_modules"), "junction");

      const { code, output } = await project.up("--skip-preview", ...project.pack);

      expect({ code, output }).toEqual({ code: 0, output: expect.stringContaining("alicloud-dts@v") });
      expect((await project.outputs()).node).toMatch(/^v24\./);
      expect(simulator.jobs().map(({ status }) => status)).toEqual(["Synchronizing"]);
    } finally {
      await simulator.close();
    }
  }, 600_000);
});
