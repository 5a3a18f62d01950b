import { readMigrations } from "../../mysql";

const read = (files: Record<string, string>) =>
  readMigrations(
    Object.entries(files).map(([path, text]) => ({ path, text })),
    [],
    { database: "shop" },
  );
const named = (paths: string[]) => read(Object.fromEntries(paths.map((path) => [path, "TRUNCATE t"])));
/** Each statement as `line table kind`. */
const outline = (text: string, path = "m.sql") =>
  read({ [path]: text }).statements.map(({ line, table = "-", changes }) => `${line} ${table} ${changes[0].kind}`);

describe("versioned files run in version order", () => {
  it.each(
    [
      ["db/V1.2__a.sql", "db/V1_10__b.sql", "more/V9__c.sql", "db/V10__d.sql", "z/R__tables.sql", "db/R__views.sql"],
      ["9_a.up.sql", "10_b.up.sql", "20270101120000000001_c.up.sql", "20270101120000000002_d.up.sql"],
      ["evolutions/2.sql", "evolutions/11.sql"],
      ["db\\9.do.sql", "db\\10.do.sql"],
      ["prisma/9_a/migration.sql", "prisma/10_b/migration.sql"],
    ].map((paths) => [paths]),
  )("%j", (paths) => {
    expect(named(paths.toReversed()).statements.map(({ file }) => file)).toEqual(paths);
  });

  it("and other files keep their places", () => {
    const { statements } = named(["z.sql", "a/10.sql", "b/1.sql", "a/9.sql", "a.sql"]);
    expect(statements.map(({ file }) => file)).toEqual(["z.sql", "a/9.sql", "b/1.sql", "a/10.sql", "a.sql"]);
  });
});

describe("a rollback file", () => {
  it.each([
    ["U2__visits.sql", "Flyway"],
    ["db/001_key.down.sql", "golang-migrate"],
    ["db/001_key.down.mysql", "golang-migrate"],
    ["20270101_fk/down.sql", "Prisma"],
    ["002.undo.visits.sql", "Postgrator"],
    ["migrations/sqls/20270101120000-visits-down.sql", "db-migrate"],
  ])("is skipped, even alone: %s", (file, tool) => {
    expect(named([file])).toMatchObject({ statements: [], skipped: [{ file, reason: `a rollback file (${tool})` }] });
  });

  it.each([
    ["7_visits_rollback.sql", "7_visits.sql"],
    ["7_visits_down.sql", "7_visits_up.sql"],
    ["revert/visits.sql", "deploy/visits.sql"],
  ])("that follows no tool's rule is skipped only beside its migration: %s", (rollback, forward) => {
    expect(named([rollback, forward])).toMatchObject({
      statements: [{ file: forward }],
      skipped: [{ file: rollback }],
    });
    expect(outline("TRUNCATE t", rollback)).toEqual(["1 - unreadable"]);
  });

  it("is not one that has a tool's up section", () => {
    const text = "-- +goose Up\nTRUNCATE t";
    expect(read({ "7_cart.sql": text, "7_cart_undo.sql": text }).statements).toHaveLength(2);
    expect(outline(text, "7_scale_down.sql")).toEqual(["2 t truncate-table"]);
  });

  it.each(["V7__scale_down.sql", "7_order_rollback.up.sql", "7_markdown.sql"])("is not %s", (path) => {
    expect(outline("TRUNCATE t", path)).toEqual(["1 t truncate-table"]);
  });
});

it.each([
  ["-- +goose Up", "-- +goose Down"],
  ["-- +migrate Up notransaction", "-- +migrate Down"],
  ["-- migrate:up transaction:false", "--migrate:down"],
  ["# --- !Ups", "# --- !Downs"],
  ["-- !Ups", "-- !Downs"],
  ["--\u00a0Up\u00a0Migration", "\u3000--\u00a0Down\u00a0Migration"],
  ["--\tUp\tMigration", "\t--\tDown\tMigration"],
  ["-- Up Migration", "-- Down Migration"],
])("the sections under %s run, and those under %s are skipped", (up, down) => {
  const text = [up, "TRUNCATE a", down, "DROP TABLE a;", up, "TRUNCATE b;", down, "it's not read"].join("\r\n");
  expect(outline(text)).toEqual(["2 a truncate-table", "6 b truncate-table"]);
  expect(read({ "m.sql": text }).skipped.map(({ line }) => line)).toEqual([3, 7]);
});

it.each([
  ["TRUNCATE a;\n-- //@UNDO\nDROP TABLE a;", "a rollback section (MyBatis)"],
  ["TRUNCATE a; --\n--rollback DROP TABLE a;\n--changeset dev:2", "a rollback comment (Liquibase)"],
])("says what it skipped in %j", (text, reason) => {
  expect(outline(text)).toEqual(["1 a truncate-table"]);
  expect(read({ "m.sql": text }).skipped).toEqual([{ file: "m.sql", line: 2, reason }]);
});

describe("a stored program never swallows the next statement", () => {
  const programs = [
    "CREATE PROCEDURE p() BEGIN SELECT a / 2, CASE WHEN 1 THEN end END FROM t; DROP TABLE t; END",
    "CREATE TRIGGER p BEFORE INSERT ON t FOR EACH ROW IF NEW.a THEN BEGIN DO 1; END; ELSE DELETE FROM u; END IF",
    "CREATE FUNCTION p() RETURNS INT RETURN 1",
    "CREATE PROCEDURE p() SELECT CASE WHEN 1 THEN REPEAT('a', 2) ELSE IF(a, b, t.end) END FROM t",
    "CREATE PROCEDURE p() l: LOOP IF (a) THEN DO 1; ELSEIF b THEN CASE c WHEN 1 THEN LEAVE l; END CASE; END IF; END LOOP l",
    "CREATE PROCEDURE p(IN begin DATE, IN end DATE) BEGIN DELETE FROM t WHERE a BETWEEN begin AND end; END",
  ];
  const layouts = [
    "-- +goose StatementBegin\n%s\n-- +goose StatementEnd",
    "-- +migrate StatementBegin\n%s;\n-- +migrate StatementEnd",
    "--changeset dev:1 endDelimiter://\n%s//\n",
    "--changeset dev:1 endDelimiter:\\n/\n%s;\n/",
    "--changeset dev:1 endDelimiter:GO\n%s\nGO",
    "--changeset dev:1 splitStatements:false\n%s\n--changeset dev:2",
    "-- @DELIMITER $\n%s $\n-- @DELIMITER ;",
    "DELIMITER $$\n%s$$\nDELIMITER ;",
  ];
  it.each(layouts)("in %j", (layout) => {
    for (const program of programs) {
      const text = `${layout.replace("%s", program)}\nTRUNCATE next;`;
      expect(outline(text)).toEqual([expect.stringMatching(/^2 . object$/), "4 next truncate-table"]);
    }
  });

  it.each(["DELIMITER //\n%s//", "-- +goose StatementBegin\n%s;\n-- +goose StatementEnd", "-- migrate:up\n%s"])(
    "when only a semicolon parts them, in %j",
    (layout) => {
      for (const program of programs) {
        expect(outline(layout.replace("%s", `${program};\nTRUNCATE next`))).toEqual([
          expect.stringMatching(/^2 . object$/),
          "3 next truncate-table",
        ]);
      }
    },
  );

  it("when a column is mistaken for BEGIN", () => {
    const program = "DELIMITER //\nCREATE PROCEDURE p() BEGIN SELECT DISTINCT begin FROM t; END";
    expect(outline(`${program}//\nTRUNCATE next//`)).toEqual(["2 - object", "3 next truncate-table"]);
    expect(outline(`${program};\nTRUNCATE next//`)).toEqual(["2 - unreadable"]);
  });
});

it.each([
  ["20270101_visits.rb", "# create_table :visits", 1],
  ["002.yaml", "databaseChangeLog: []", 1],
  ["migrate", "#!/usr/bin/env python\n", 1],
  [
    "gbk.sql",
    "SET NAMES gbk;\nALTER TABLE t ADD c int COMMENT '\ufffd\\';\nCREATE TABLE u (n int COMMENT '\ufffd\\');",
    2,
  ],
  ["utf16.sql", "D\0O\0 \x001\0", 1],
  ["heading.sql", "CREATE TABLE t (a INT);\n-- ROLLBACK:\nDROP TABLE t;", 2],
  ["block-heading.sql", "CREATE TABLE t (a INT);\n/* DOWN */\n\n-- restore\nSET @a = 1; DROP TABLE t;", 2],
  ["up-heading.sql", "-- Up\nCREATE TABLE t (a INT);\n-- Rollback\nDROP TABLE t;", 3],
  ["V2__flyway_runs_both.sql", "-- Up\nCREATE TABLE t (a INT);\n-- Down\nDROP TABLE t;", 3],
  ["a/namesake.sql", "source ../b/namesake.sql", 1],
  ["show.sql", "SHOW TABLES\\G\nDROP DATABASE shop;", 1],
  ["other-dbms.sql", "--liquibase formatted sql\n--changeset dev:1 dbms:oracle\n", 2],
])("%s is unreadable, with its line", (path, text, line) => {
  expect(outline(text, path)).toEqual([`${line} - unreadable`]);
});

it("a procedure that runs DDL on no table is not called unread", () => {
  expect(outline("CREATE PROCEDURE p() DROP DATABASE shop;\nCALL p();")).toEqual(["1 - object", "2 - unreadable"]);
});

it.each([
  [";--> statement-breakpoint", 2],
  ["\n-->\tstatement-breakpoint", 3],
])("ends a statement at Drizzle's breakpoint %j", (breakpoint, line) => {
  expect(outline(`TRUNCATE a${breakpoint}\nTRUNCATE b`)).toEqual(["1 a truncate-table", `${line} b truncate-table`]);
});

it("skips the files that tools keep beside migrations, and a rollback that is only a comment", () => {
  expect(named(["prisma/migration_lock.toml", "db/README.md"])).toMatchObject({ statements: [], skipped: [{}, {}] });
  expect(outline("DO 1;\n-- Rollback:\n-- DROP TABLE t;\nTRUNCATE t")).toEqual(["4 t truncate-table"]);
});
