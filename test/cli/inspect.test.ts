import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { factsOf, parseFactsFile } from "../../model/facts/file";
import { describeWithMysql } from "../support/mysql";

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "inspect-"));
  write("Pulumi.yaml", "name: test");
});
afterEach(() => rmSync(folder, { recursive: true }));

const write = (name: string, content: string | Buffer) => writeFileSync(join(folder, name), content);
const text = (name = "dts-facts.json") => readFileSync(join(folder, name), "utf8");
const facts = (id: string, name?: string) => factsOf(parseFactsFile(text(name), "facts"), id)!.facts;

function inspect(args: string, env = {}) {
  const command = [join(__dirname, "../../dist/dts-guard.js"), "inspect", ...args.split(" ")];
  return spawnSync(process.execPath, command, { cwd: folder, env: { ...process.env, ...env }, encoding: "utf8" });
}

describe("inspect --dump", () => {
  beforeEach(() => write("a.sql", "CREATE TABLE orders (id INT PRIMARY KEY);"));

  it("keeps other databases and servers", () => {
    write("b.sql", Buffer.from("\ufeffCREATE TABLE 订单 (id INT);\r\n", "utf16le"));
    expect(inspect("--dump a.sql b.sql --id one --database shop")).toMatchObject({
      status: 0,
      stdout: "Recorded 2 tables in 1 database of one in dts-facts.json.\n",
      stderr: "",
    });
    inspect("--dump a.sql --id two --database shop");
    inspect("--dump b.sql --id one --database crm");
    const tables = (id: string) =>
      facts(id).databases!.flatMap(({ name, tables }) => tables!.map((table) => `${name}.${table.name}`));
    expect([tables("one").sort(), tables("two")]).toEqual([["crm.订单", "shop.orders", "shop.订单"], ["shop.orders"]]);
  });

  it("reports what it cannot read, with the file and line", () => {
    write("b.sql", "\nALTER TABLE orders FROB;");
    const { status, stdout, stderr } = inspect("--dump a.sql b.sql --id one --database shop");
    expect([status, stdout, stderr]).toEqual([
      0,
      expect.stringContaining("(1 unreadable)"),
      expect.stringMatching(/^warning: b\.sql:2: /),
    ]);
  });

  it("writes where dts-guard.yaml keeps the facts", () => {
    write("dts-guard.yaml", "factsFile: other.json");
    inspect("--dump a.sql --id one --database shop");
    expect(facts("one", "other.json").databases).toHaveLength(1);
  });

  it("does not overwrite a facts file that it cannot read", () => {
    write("dts-facts.json", "{ damaged");
    expect(inspect("--dump a.sql --id one --database shop")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not JSON"),
    });
    expect(text()).toBe("{ damaged");
  });

  it.each([
    ["--dump a.sql --database shop", "Add --id"],
    ["--dump a.sql --id one", "Pass --database"],
    ["--dump absent.sql --id one", "Cannot read absent.sql"],
    ["--dump huge.sql --id one", "larger than"],
    ["--dump a.sql --id one --scan-data", "cannot be used with"],
    ["--id one", "need --mysql or --dump"],
  ])("refuses %s", (args, message) => {
    write("huge.sql", "");
    truncateSync(join(folder, "huge.sql"), 129 * 2 ** 20);
    expect(inspect(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(existsSync(join(folder, "dts-facts.json"))).toBe(false);
  });
});

describeWithMysql(
  "inspect --mysql, on a server without TLS that ignores letter case",
  (mysql) => {
    beforeAll(() =>
      mysql.run(`CREATE DATABASE Shop; CREATE TABLE shop.Notes (note TEXT); INSERT INTO shop.notes VALUES ('😀');
        CREATE USER dts IDENTIFIED BY 'p#ss@word'; GRANT ALL ON shop.* TO dts`),
    );
    const address = () => `127.0.0.1:${mysql.server.port}`;

    it("does not trust the server's public key unasked", () => {
      const result = inspect(`--mysql mysql://dts@${address()} --id own`, { MYSQL_PWD: "p#ss@word" });
      expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("pass --get-server-public-key") });
    });

    it("takes the password from the environment, scans, and records no secret", () => {
      const { status, stderr } = inspect(
        `--mysql mysql://dts@${address()}/SHOP --id own --scan-data --get-server-public-key`,
        {
          MYSQL_PWD: "p#ss@word",
        },
      );
      expect([status, stderr]).toEqual([0, expect.stringContaining("offers no TLS")]);
      expect(facts("own")).toMatchObject({
        lowerCaseTableNames: 1,
        logRetentionHours: 720,
        databases: [{ name: "shop", tables: [{ name: "notes", columns: [{ data: { fourByteCharacters: "yes" } }] }] }],
      });
      expect(text()).not.toMatch(/p#ss|127\.0\.0\.1|😀/);
    });

    it("takes it from the URL, and leaves an RDS instance's retention to the cloud API", () => {
      expect(inspect(`--mysql mysql://dts:p#ss@word@${address()} --id rm-example --get-server-public-key`).status).toBe(
        0,
      );
      expect(facts("rm-example")).not.toHaveProperty("logRetentionHours");
    });

    it("does not fall back from --ssl-mode required", () => {
      const result = inspect(`--mysql mysql://root@${address()} --id own --ssl-mode required`);
      expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("secure connection") });
    });
  },
  ["--tls-version=", "--lower-case-table-names=1"],
);
