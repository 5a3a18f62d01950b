import { match } from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startMysql, type MysqlServer } from "../../scripts/mysql-server";
import { times } from "../inputs/random";
import { dumpOf } from "../inputs/schema";
import { command, guard, sideBySide, warmUp, type Trial } from "../measure";
import { comparisons, growths, type Figures } from "../report";

const databases = times(10, (index) => `shop${index}`);

/** Each run writes a new facts file. */
async function inspect(cwd: string, args: string, tables: number): Promise<Figures> {
  const trial: Trial = (env) => {
    rmSync(join(cwd, "facts.json"), { force: true });
    return guard(`inspect --id db --out facts.json ${args}`, { cwd })(env);
  };
  const { megabytes, stdout } = await warmUp(trial);
  match(stdout, new RegExp(`^Recorded ${tables} tables in`));
  return { megabytes, ...(await sideBySide(5, { seconds: trial })) };
}

/** The two baselines take minutes, so each runs once. */
async function measure(cwd: string, server: MysqlServer): Promise<void> {
  writeFileSync(join(cwd, "large.sql"), dumpOf(databases, 1000, { flaws: true }));
  writeFileSync(join(cwd, "small.sql"), dumpOf(databases, 100, { flaws: true }));
  const compare = comparisons();

  const load = await command([...server.command("mysql"), "--execute", "source large.sql"], { cwd })();
  const dump = await inspect(cwd, "--dump large.sql", 10_000);
  compare("`inspect --dump`, 10,000 tables", dump, "loading it into MySQL", load.seconds, { fasterBy: 30 });

  const live = await inspect(cwd, `--mysql ${server.url}`, 10_000);
  const flags = ["--no-data", "--skip-lock-tables", "--column-statistics=0", "--databases", ...databases];
  const mysqldump = await command([...server.command("mysqldump"), ...flags], { cwd })();
  compare("`inspect --mysql`, 10,000 tables", live, "`mysqldump`", mysqldump.seconds, { fasterBy: 30 });

  const grow = growths();
  grow("`inspect --dump`, 1,000 tables", await inspect(cwd, "--dump small.sql", 1000), dump);
  grow("`inspect --mysql`, 1,000 tables", await inspect(cwd, `--mysql ${server.url}/shop0`, 1000), live);
}

export async function schema(cwd: string): Promise<void> {
  const server = await startMysql();
  await measure(cwd, server).finally(() => server.stop());
}
