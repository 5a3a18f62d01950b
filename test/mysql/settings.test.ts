import { parseServerUrl } from "../../mysql";
import { settingsFrom } from "../../mysql/live/settings";
import { reportedType } from "../../mysql/types";

describe("a server's variables", () => {
  it.each([
    [
      { version: "5.7.44-log", expire_logs_days: "7", character_set_server: "utf8" },
      { version: "5.7.44", logRetentionHours: 168, serverCharset: "utf8mb3" },
    ],
    [{ binlog_expire_logs_seconds: "0", expire_logs_days: "0" }, { logRetentionHours: "forever" }],
    [{ binlog_expire_logs_seconds: "60", binlog_expire_logs_auto_purge: "OFF" }, { logRetentionHours: "forever" }],
    [
      { version: "10.11.6-MariaDB", log_slave_updates: "OFF" },
      { flavor: "mariadb", logSlaveUpdates: false },
    ],
    [
      { aurora_version: "3.04.0", innodb_read_only: "ON" },
      { flavor: "aurora", readOnly: true },
    ],
  ])("%j", (variables, facts) => {
    expect(settingsFrom(new Map(Object.entries(variables)))).toMatchObject(facts);
  });

  it.each([{ rds_release_date: "20240101" }, { basedir: "/rdsdbbin/mysql/" }, { version: "5.6.29-TDDL-5.4" }])(
    "say nothing of a managed service's retention: %j",
    (sign) => {
      const variables = new Map(Object.entries({ binlog_expire_logs_seconds: "0", ...sign }));
      expect(settingsFrom(variables)).not.toHaveProperty("logRetentionHours");
    },
  );
});

it("spells an older server's types as MySQL 8 does", () => {
  const types = ["int(11)", "bigint(20) unsigned", "tinyint(1)", "int(6) unsigned zerofill", "year(4)", "point"];
  expect(types.map(reportedType)).toEqual([
    "int",
    "bigint unsigned",
    "tinyint(1)",
    "int(6) unsigned zerofill",
    "year",
    "point",
  ]);
});

describe("a server's URL", () => {
  it.each([
    ["mysql://dts@db", { user: "dts", host: "db", port: 3306 }],
    [
      "mysql://dts:a#b/c?d@e:f%@db:3307/shop",
      { user: "dts", password: "a#b/c?d@e:f%", host: "db", port: 3307, database: "shop" },
    ],
    ["mysql://a%40b:p%23@[::1]/%E8%AE%A2", { user: "a@b", password: "p#", host: "::1", port: 3306, database: "订" }],
  ])("%s", (url, parts) => expect(parseServerUrl(url)).toEqual(parts));

  it.each(["postgres://u:hunter2@db", "mysql://u:hunter2@db:99999", "mysql://u:hunter2@db?ssl=true", "u:hunter2@db"])(
    "is refused without being repeated: %s",
    (url) => expect(() => parseServerUrl(url)).toThrow(/^(?!.*hunter2).*--mysql/),
  );
});
