import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parse } from "yaml";
import * as z from "zod";
import { cloudSchema, type Cloud } from "../../simulator";
import type { Project, ProjectOptions } from "../engine";
import { checkout } from "../engine/cache";

const examples = join(checkout, "examples");

const projectFile = z.object({
  description: z.string(),
  template: z.object({
    config: z.record(z.string(), z.union([z.object({ secret: z.literal(true) }), z.object({ default: z.string() })])),
  }),
});

const manifest = z.object({
  scripts: z.record(z.string(), z.string()).default({}),
  dependencies: z.record(z.string(), z.string()),
  devDependencies: z.record(z.string(), z.string()),
});

export const examplePassword = "not-a-real-password";

export interface Example {
  readonly name: string;
  readonly description: string;
  /** Its files, with the settings that its Pulumi.yaml suggests. */
  readonly project: ProjectOptions;
  /** The databases in its `cloud.json`. Without that file, any id is a healthy database. */
  readonly cloud: Cloud | undefined;
  /** Its own pack if it has one, else ours. */
  readonly pack: string[];
  /** The arguments of each npm script that runs `dts-guard`. */
  readonly guardCommands: string[][];
  readonly dependencies: string[];
}

export function exampleNames(): string[] {
  return readdirSync(examples).filter((name) => existsSync(join(examples, name, "Pulumi.yaml")));
}

/** Leaves out what someone who ran the example in place has added: packages, and stacks' settings. */
function filesIn(root: string, folder = ""): [string, string][] {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !/^(node_modules|Pulumi\..+\.yaml)$/.test(name))
    .flatMap((entry): [string, string][] => {
      const path = folder + entry.name;
      return entry.isDirectory() ? filesIn(root, `${path}/`) : [[path, readFileSync(join(root, path), "utf8")]];
    });
}

export function readExample(name: string): Example {
  const files = Object.fromEntries(filesIn(join(examples, name)));
  const read = <T>(file: string, schema: z.ZodType<T>): T => schema.parse(parse(files[file] ?? ""));
  const { description, template } = read("Pulumi.yaml", projectFile);
  const { scripts, dependencies, devDependencies } = read("package.json", manifest);
  const config = Object.fromEntries(
    Object.entries(template.config).map(([key, setting]) => [
      key,
      "secret" in setting ? { secret: examplePassword } : setting.default,
    ]),
  );
  return {
    name,
    description,
    project: {
      program: files["index.ts"] ?? "",
      typescript: true,
      files,
      config,
      // Checking types would take longer than all the rest of a run.
      env: { PULUMI_NODEJS_TRANSPILE_ONLY: "true" },
    },
    cloud: "cloud.json" in files ? read("cloud.json", cloudSchema) : undefined,
    pack: [
      "--policy-pack",
      "policy/PulumiPolicy.yaml" in files ? "policy" : "node_modules/pulumi-alicloud-dts/policies",
    ],
    guardCommands: Object.values(scripts)
      .filter((script) => script.startsWith("dts-guard "))
      .map((script) => script.split(" ").slice(1)),
    dependencies: Object.keys({ ...dependencies, ...devDependencies }),
  };
}

/** Stands in for `npm install`: each package that the example names is the checkout's copy. */
export async function linkDependencies(example: Example, project: Project): Promise<void> {
  for (const name of example.dependencies) {
    const link = join(project.dir, "node_modules", name);
    if (existsSync(link)) continue;
    await mkdir(dirname(link), { recursive: true });
    await symlink(join(checkout, "node_modules", name), link, "junction");
  }
}
