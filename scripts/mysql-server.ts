// A disposable MySQL 8 on loopback, for the tests and the benchmark. By hand: `npx tsx scripts/mysql-server.ts [DATA_DIR]`.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { messageOf } from "../model/errors";
import { cachePath } from "./engine/cache";

const run = promisify(execFile);
const release = "8.0.33";
const cache = cachePath(`mysql-${release}`);

export interface MysqlServer {
  port: number;
  /** For `root`, who has no password. */
  url: string;
  /** The command line of `mysql` or `mysqldump`, logged in as `root`. */
  command(program: "mysql" | "mysqldump"): [string, ...string[]];
  stop(): Promise<void>;
}

/** The folders that may hold `mysqld`, `mysql` and `mysqldump`. */
function folders(): string[] {
  return [...(process.env.PATH ?? "").split(delimiter), join(cache, "bin")];
}

/** The path of a MySQL 8 `mysqld`, which is installed if need be. On some systems `mysqld` is MariaDB. */
export async function findMysqld(): Promise<string> {
  for (const path of folders().map((folder) => join(folder, "mysqld"))) {
    if (existsSync(path) && /Ver 8\./.test((await run(path, ["--version"])).stdout)) return path;
  }
  const packages = [`mysql-server=${release}`, `mysql-client=${release}`];
  try {
    await run("micromamba", ["create", "-qy", "-p", cache, "--override-channels", "-c", "conda-forge", ...packages]);
  } catch (error) {
    throw new Error(`No MySQL 8 is on PATH, and micromamba could not install it: ${messageOf(error)}`, {
      cause: error,
    });
  }
  return join(cache, "bin", "mysqld");
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Starts a server with durability off. A `dataDir` is kept for the next start; otherwise the data goes with the server. */
export async function startMysql(options: { dataDir?: string; args?: string[] } = {}): Promise<MysqlServer> {
  const mysqld = await findMysqld();
  const scratch = mkdtempSync(join(tmpdir(), "mysql-"));
  const dataDir = resolve(options.dataDir ?? join(scratch, "data"));
  const common = [
    ...["--no-defaults", `--user=${userInfo().username}`, `--datadir=${dataDir}`, "--performance-schema=OFF"],
    ...["--innodb-flush-log-at-trx-commit=0", "--innodb-flush-method=nosync", "--innodb-doublewrite=OFF"],
    // MySQL's own default, which conda-forge's build does not keep.
    ...["--character-set-server=utf8mb4", "--collation-server=utf8mb4_0900_ai_ci"],
    ...["--sync-binlog=0", ...(options.args ?? [])],
  ];
  if (!existsSync(join(dataDir, "mysql"))) await run(mysqld, [...common, "--initialize-insecure"]);

  const port = await freePort();
  const network = ["--bind-address=127.0.0.1", `--port=${port}`, `--socket=${join(scratch, "socket")}`, "--mysqlx=OFF"];
  const log = join(scratch, "log.err");
  const server = spawn(mysqld, [...common, ...network, `--log-error=${log}`], { stdio: "ignore" });
  const exited = once(server, "exit");
  process.once("exit", () => server.kill());
  const logged = (): string => (existsSync(log) ? readFileSync(log, "utf8") : "");
  while (!logged().includes("ready for connections")) {
    if (server.exitCode !== null || server.signalCode) throw new Error(`mysqld did not start:\n${logged()}`);
    await new Promise((done) => setTimeout(done, 50));
  }

  return {
    port,
    url: `mysql://root@127.0.0.1:${port}`,
    command(program) {
      const path = [join(mysqld, ".."), ...folders()].map((folder) => join(folder, program)).find(existsSync);
      const login = ["--host=127.0.0.1", `--port=${port}`, "--user=root", "--default-character-set=utf8mb4"];
      return [path ?? program, "--no-defaults", ...login];
    },
    async stop() {
      server.kill(options.dataDir ? "SIGTERM" : "SIGKILL");
      await exited;
      rmSync(scratch, { recursive: true });
    },
  };
}

if (require.main === module) {
  void startMysql({ dataDir: process.argv[2] }).then((server) => {
    console.log(server.url);
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void server.stop());
  });
}
