import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { mkdir, mkdtemp, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as z from "zod";
import { checkout } from "./cache";
import { offlineEnvironment } from "./environment";
import type { Engine } from "./find";

export interface ProjectOptions {
  /** The text of `index.js`, or of `index.ts` with `typescript`. */
  readonly program: string;
  /** Added to the offline environment: the simulator's variables, usually. */
  readonly env?: NodeJS.ProcessEnv;
  /** More files, by path relative to the project. */
  readonly files?: Readonly<Record<string, string>>;
  readonly config?: Readonly<Record<string, string | { secret: string }>>;
  /** The Pulumi project's name, `app` by default. The stack is always `dev`. */
  readonly name?: string;
  /** Off by default, as compiling slows every run. */
  readonly typescript?: boolean;
}

export interface Result {
  /** Null if a signal ended the process. */
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams, in the order that they arrived. */
  readonly output: string;
}

export type Running = ChildProcessWithoutNullStreams & { readonly finished: Promise<Result> };

const links = {
  "pulumi-alicloud-dts": checkout,
  "@pulumi/pulumi": join(checkout, "node_modules/@pulumi/pulumi"),
  "@pulumi/policy": join(checkout, "node_modules/@pulumi/policy"),
};

/** A throwaway Pulumi project that has this checkout installed, run by the real CLI. */
export class Project {
  /** The arguments that turn our policy pack on. */
  readonly pack = ["--policy-pack", "node_modules/pulumi-alicloud-dts/policies"];
  readonly dir: string;
  /** The environment of every command. A change applies from the next one. */
  readonly env: NodeJS.ProcessEnv;
  private readonly running = new Set<Running>();
  private printed = "";

  private constructor(
    private readonly root: string,
    private readonly entry: string,
    env: NodeJS.ProcessEnv,
  ) {
    this.dir = join(root, "project");
    this.env = { ...env, PWD: this.dir };
  }

  static async create(engine: Engine, options: ProjectOptions): Promise<Project> {
    const root = await realpath(await mkdtemp(join(tmpdir(), "dts-project-")));
    const env = { ...(await offlineEnvironment(root, engine)), ...options.env };
    const project = new Project(root, options.typescript ? "index.ts" : "index.js", env);
    try {
      await project.writeFiles(options);
      await project.initStack(options);
      return project;
    } catch (error) {
      await project.remove();
      throw error;
    }
  }

  /** Replaces the program, or another file of the project. */
  async write(text: string, file = this.entry): Promise<void> {
    await writeFile(await this.makeRoomFor(file), text);
  }

  /** Starts `pulumi` without waiting for it. */
  spawn(...args: string[]): Running {
    return this.start("pulumi", ["--non-interactive", ...args]);
  }

  pulumi(...args: string[]): Promise<Result> {
    return this.spawn(...args).finished;
  }

  preview(...args: string[]): Promise<Result> {
    return this.pulumi("preview", ...args);
  }

  /** Previews first, as users do, unless given `--skip-preview`. */
  up(...args: string[]): Promise<Result> {
    return this.pulumi("up", "--yes", ...args);
  }

  refresh(...args: string[]): Promise<Result> {
    return this.pulumi("refresh", "--yes", "--skip-preview", ...args);
  }

  destroy(...args: string[]): Promise<Result> {
    return this.pulumi("destroy", "--yes", "--skip-preview", ...args);
  }

  guard(...args: string[]): Promise<Result> {
    return this.start(process.execPath, [join(checkout, "dist/dts-guard.js"), ...args]).finished;
  }

  /** The state as JSON text, with secrets encrypted. */
  exportState(): Promise<string> {
    return this.stdoutOf("stack", "export");
  }

  /** The stack's outputs; a secret reads `[secret]`. */
  async outputs(): Promise<Record<string, unknown>> {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(await this.stdoutOf("stack", "output", "--json")));
  }

  /** All that every command has printed so far. */
  transcript(): string {
    return this.printed;
  }

  /** Ends the commands still running and deletes every file. */
  async remove(): Promise<void> {
    for (const command of this.running) command.kill("SIGKILL");
    await Promise.allSettled([...this.running].map((command) => command.finished));
    await rm(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  private async writeFiles({ program, files, name = "app", typescript = false }: ProjectOptions): Promise<void> {
    const all = {
      "Pulumi.yaml": `name: ${name}\nruntime:\n  name: nodejs\n  options:\n    typescript: ${typescript}\n`,
      "package.json": JSON.stringify({ name, private: true, main: this.entry }),
      [this.entry]: program,
      ...files,
    };
    for (const [file, text] of Object.entries(all)) await this.write(text, file);
    for (const [id, target] of Object.entries(links)) {
      await symlink(target, await this.makeRoomFor(`node_modules/${id}`), "junction");
    }
  }

  private async initStack({ config = {} }: ProjectOptions): Promise<void> {
    await this.stdoutOf("stack", "init", "dev");
    const settings = Object.entries(config).flatMap(([key, value]) =>
      typeof value === "string" ? ["--plaintext", `${key}=${value}`] : ["--secret", `${key}=${value.secret}`],
    );
    if (settings.length > 0) await this.stdoutOf("config", "set-all", ...settings);
  }

  private async makeRoomFor(file: string): Promise<string> {
    const path = join(this.dir, file);
    await mkdir(dirname(path), { recursive: true });
    return path;
  }

  private async stdoutOf(...args: string[]): Promise<string> {
    const { code, stdout, output } = await this.pulumi(...args);
    if (code !== 0) throw new Error(`pulumi ${args.slice(0, 2).join(" ")} failed:\n${output}`);
    return stdout;
  }

  private start(program: string, args: string[]): Running {
    const child = spawn(program, args, { cwd: this.dir, env: this.env });
    child.stdin.end();
    const text = { stdout: "", stderr: "", output: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (chunk: string) => {
        text[stream] += chunk;
        text.output += chunk;
        this.printed += chunk;
      });
    }
    const finished = new Promise<Result>((resolve, reject) => {
      child.on("error", reject).on("close", (code) => {
        this.running.delete(command);
        resolve({ code, ...text });
      });
    });
    const command = Object.assign(child, { finished });
    this.running.add(command);
    return command;
  }
}
