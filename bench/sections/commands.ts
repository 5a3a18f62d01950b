import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatNames } from "../../cli/formats";
import { startSimulator, type Simulator } from "../../simulator";
import { times } from "../inputs/random";
import { tableName } from "../inputs/schema";
import { previewOf, REGION, stackOf } from "../inputs/stack";
import { terraformPlan } from "../inputs/terraform";
import { guard, guardScript, sideBySide, warmUp, type Trial } from "../measure";
import { growths, heading, row, time, type Figures } from "../report";

const ROUNDS = 3;

async function figuresOf(trial: Trial): Promise<Figures> {
  const { megabytes } = await warmUp(trial);
  return { megabytes, ...(await sideBySide(ROUNDS, { seconds: trial })) };
}

/** Every command's input, at 1 or 10 times its small size. Returns the commands by what the table calls them. */
function prepare(cwd: string, scale: number, simulator: Simulator): [string, Trial][] {
  const stack = stackOf({ jobs: 100 * scale, servers: 20 * scale, tables: 10, flaws: true });
  const wide = stackOf({ jobs: 1, servers: 2, tables: 500 * scale, flaws: true });
  const changes = times(100 * scale, (n) => `ALTER TABLE \`${tableName(n)}\` ADD note text, DROP COLUMN code;`);
  const files = {
    "plan.json": previewOf(stack),
    "facts.json": stack.facts,
    "wide.json": previewOf(wide),
    "wide-facts.json": wide.facts,
    "terraform.json": terraformPlan(100 * scale, 25 * scale).text,
    "changes.sql": changes.join("\n"),
  };
  mkdirSync(cwd);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  for (let n = 0; n < 100 * scale; n++) {
    const end = { instanceType: "RDS", engine: "MySQL", region: REGION, user: "dts" };
    simulator.outside.createJob({
      source: { ...end, instanceId: `rm-a${n}` },
      destination: { ...end, instanceId: `rm-b${n}` },
    });
  }

  const run = (args: string, code = 0): Trial => guard(args, { cwd, env: simulator.env, code });
  /** For a command that would find its own earlier work. */
  const afresh =
    (file: string, trial: Trial): Trial =>
    (env) =>
      trial(env).finally(() => rmSync(join(cwd, file)));
  const check = "check --offline --plan plan.json --facts facts.json";
  const checkWide = "check --offline --plan wide.json --facts wide-facts.json";
  return [
    ...formatNames.map((format): [string, Trial] => [
      `\`check --format ${format}\`, 100 jobs`,
      run(`${check} --format ${format}`, 1),
    ]),
    ["`check --waive-existing`, 100 jobs", afresh("dts-guard.yaml", run(`${check} --waive-existing Accepted`))],
    ["`check`, Terraform plan of 100 jobs", run("check --offline --plan terraform.json", 1)],
    ["`check`, 1 job of 500 mapped tables", run(checkWide, 1)],
    ["`check --ddl`, 100 statements on that job", run(`${checkWide} --ddl changes.sql --id pc-0 --database shop0`, 1)],
    [
      "`inspect`, 20 databases from the cloud API",
      afresh("cloud.json", run("inspect --plan plan.json --out cloud.json")),
    ],
    ["`status`, 100 jobs", run(`status --region ${REGION}`)],
    ["`cutover --interval 0`, 100 jobs", run(`cutover --region ${REGION} --interval 0`)],
    ["`adopt`, 100 jobs", run(`adopt --region ${REGION}`)],
  ];
}

/** Until it says that it listens. */
const simulatorStart: Trial = async (env) => {
  const child = spawn(process.execPath, [guardScript, "simulator"], {
    env: { ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const began = performance.now();
  const stdout = String(await once(child.stdout, "data"));
  const seconds = (performance.now() - began) / 1000;
  child.kill();
  await once(child, "exit");
  return { seconds, stdout };
};

export async function commands(dir: string): Promise<void> {
  const simulators = [await startSimulator(), await startSimulator()] as const;
  try {
    const small = prepare(join(dir, "small"), 1, simulators[0]);
    const large = new Map(prepare(join(dir, "large"), 10, simulators[1]));
    const grow = growths();
    for (const [what, trial] of small) grow(what, await figuresOf(trial), await figuresOf(large.get(what) as Trial));
  } finally {
    await Promise.all(simulators.map((simulator) => simulator.close()));
  }

  heading("What", "Time", "Memory");
  const fixed = ["--help", "rules", "explain table-key-required"].map(
    (args) => [args, guard(args, { cwd: dir })] as const,
  );
  for (const [args, trial] of [...fixed, ["simulator", simulatorStart] as const]) {
    const { seconds, megabytes } = await figuresOf(trial);
    row(`\`${args}\``, time(seconds), `${Math.round(megabytes)} MB`);
  }
}
