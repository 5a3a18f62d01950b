import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Project } from "../scripts/engine";
import { checkout } from "../scripts/engine/cache";

export interface Timed {
  seconds: number;
  stdout: string;
}

/** Runs something once, with these variables added. Throws unless it ends as it should. */
export type Trial = (env?: NodeJS.ProcessEnv) => Promise<Timed>;

interface CommandOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** The exit code to expect; 0 by default. */
  code?: number;
}

/** Output goes to a file, so that no reader competes for the processor. No variable but PATH is inherited. */
export function command([program, ...args]: [string, ...string[]], { cwd, env, code = 0 }: CommandOptions): Trial {
  return async (more) => {
    const [stdout, stderr] = [join(cwd, "stdout"), join(cwd, "stderr")];
    const files = [stdout, stderr].map((path) => openSync(path, "w"));
    const child = spawn(program, args, {
      cwd,
      env: { PATH: process.env.PATH, HOME: cwd, ALIBABA_CLOUD_ECS_METADATA_DISABLED: "true", ...env, ...more },
      stdio: ["ignore", ...files],
    });
    // Only now, because forking this large process would add the same milliseconds to both sides of a ratio.
    const began = performance.now();
    await once(child, "exit");
    const seconds = (performance.now() - began) / 1000;
    files.forEach(closeSync);
    if (child.exitCode !== code) {
      throw new Error(`${program} ${args.join(" ")} exited with ${child.exitCode}:\n${readFileSync(stderr, "utf8")}`);
    }
    return { seconds, stdout: readFileSync(stdout, "utf8") };
  };
}

export const guardScript = join(checkout, "dist/dts-guard.js");

export function guard(args: string, options: CommandOptions): Trial {
  return command([process.execPath, guardScript, ...args.split(" ")], options);
}

export function pulumi(project: Project, ...args: string[]): Trial {
  return async (more = {}) => {
    const usual = { ...project.env };
    Object.assign(project.env, more);
    const { finished } = project.spawn(...args);
    const began = performance.now();
    for (const name of Object.keys(more)) project.env[name] = usual[name];
    const { code, stdout, output } = await finished;
    if (code !== 0) throw new Error(`pulumi ${args.join(" ")} exited with ${code}:\n${output}`);
    return { seconds: (performance.now() - began) / 1000, stdout };
  };
}

export function median(values: readonly number[]): number {
  const middle = values.toSorted((a, b) => a - b).slice((values.length - 1) >> 1, (values.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value) / middle.length;
}

/** The median seconds of each. They take turns, in alternating order, so that a slow spell falls on all alike. */
export async function sideBySide<Name extends string>(
  rounds: number,
  trials: Record<Name, Trial>,
): Promise<Record<Name, number>> {
  const runs = Object.entries<Trial>(trials).map(([name, trial]) => ({ name, trial, times: new Array<number>() }));
  for (let round = 0; round < rounds; round++) {
    for (const { trial, times } of round % 2 ? runs.toReversed() : runs) times.push((await trial()).seconds);
  }
  return Object.fromEntries(runs.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

/** An untimed run, which also fills the caches. `megabytes` is the peak of the largest process that loads our code. */
export async function warmUp(trial: Trial): Promise<{ megabytes: number; stdout: string }> {
  const dir = mkdtempSync(join(tmpdir(), "dts-bench-"));
  const peaks = join(dir, "peaks");
  try {
    const { stdout } = await trial({
      NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, "peak-memory.cjs"))}`,
      BENCH_DIST: join(checkout, "dist"),
      BENCH_PEAKS: peaks,
    });
    return { megabytes: Math.max(...readFileSync(peaks, "utf8").split("\n").map(Number)) / 1024, stdout };
  } finally {
    rmSync(dir, { recursive: true });
  }
}
