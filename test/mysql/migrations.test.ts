import { readMigrations } from "../../mysql";
import { parseMigrations } from "../../mysql/migrations";
import { fromDump } from "./support";

const before = fromDump(`CREATE DATABASE shop CHARSET utf8mb4; USE shop;
  CREATE TABLE orders (id INT PRIMARY KEY, code VARCHAR(20), note TEXT, UNIQUE KEY code (code));
  CREATE TABLE items (id INT, order_id INT, FOREIGN KEY (order_id) REFERENCES orders (id));
  CREATE TRIGGER stamp BEFORE INSERT ON orders FOR EACH ROW SET NEW.note = ''`).facts.databases!;

const read = (text: string, path = "m.sql", options = {}) =>
  readMigrations([{ path, text }], before, { database: "shop", ...options });
/** Each statement as `table: kind, kind`. */
const outline = (text: string, path?: string) =>
  read(text, path).statements.map(
    ({ table = "-", changes }) => `${table}: ${changes.map(({ kind }) => kind).join(", ")}`,
  );
const tableAfter = (text: string, name: string) => read(text).databases[0].tables!.find((table) => table.name === name);

describe("what a statement does", () => {
  it.each([
    ["ALTER TABLE orders ADD total INT COMMENT 'x' AFTER id", "orders: add-column"],
    ["ALTER TABLE orders ADD ref INT UNIQUE", "orders: add-column, add-index"],
    ["ALTER TABLE orders COMMENT 'x' AUTO_INCREMENT=5", "orders: table-comment, other"],
    ["ALTER TABLE orders DROP PRIMARY KEY", "orders: drop-index, primary-key, table-copy"],
    ["ALTER TABLE orders ADD PRIMARY KEY (code), DROP PRIMARY KEY", "orders: add-index, drop-index, primary-key"],
    ["ALTER TABLE orders MODIFY id BIGINT", "orders: modify-column, primary-key, table-copy"],
    ["ALTER TABLE orders MODIFY id INT(11) COMMENT 'same type'", "orders: modify-column"],
    ["ALTER TABLE orders CHANGE code sku VARCHAR(63)", "orders: modify-column, rename-column"],
    ["ALTER TABLE orders MODIFY code VARCHAR(64)", "orders: modify-column, table-copy"],
    ["ALTER TABLE orders MODIFY code VARCHAR(64), LOCK=NONE", "orders: modify-column"],
    ["ALTER TABLE orders ADD a INT, ALGORITHM=COPY", "orders: add-column, table-copy"],
    ["ALTER TABLE orders CONVERT TO CHARACTER SET latin1 COLLATE latin1_bin", "orders: charset, table-copy"],
    ["ALTER TABLE orders ADD PARTITION (PARTITION p VALUES LESS THAN (5))", "orders: partitioning"],
    ["ALTER TABLE orders DBPARTITION BY HASH(id) TBPARTITIONS 4", "orders: sharding"],
    [
      "ALTER TABLE orders ALTER INDEX code INVISIBLE, ALTER note SET INVISIBLE",
      "orders: alter-index, column-visibility",
    ],
    ["ALTER TABLE items DROP CONSTRAINT items_ibfk_1", "items: drop-foreign-key"],
    ["DROP INDEX code ON orders ALGORITHM=COPY", "orders: drop-index, table-copy"],
    ["DROP INDEX IF EXISTS gone ON orders", "orders: drop-index"],
    ["ALTER TABLE Orders RENAME TO sales", "orders: rename-table"],
    ["TRUNCATE orders", "orders: truncate-table"],
    ["DROP TRIGGER stamp", "orders: object"],
    ["CREATE DEFINER=`a`@`%` VIEW v AS SELECT 1", "-: object"],
    ["ALTER DATABASE CHARACTER SET gbk", "-: database"],
    ["INSERT IGNORE orders VALUES (1), (2); UPDATE orders SET id = 2; DELETE FROM orders", "orders: write"],
    ["UPDATE orders o JOIN (SELECT 1) x SET o.note = (SELECT 1)", "orders: write"],
    ["CREATE TABLE copy AS SELECT * FROM orders", "copy: create-table, unreadable"],
    ["ALTER TABLE orders MODIFY absent INT", "orders: modify-column, unreadable"],
  ])("%s", (sql, expected) => expect(outline(sql)).toEqual([expected]));

  it.each([
    "SET NAMES utf8mb4; SELECT 1; START TRANSACTION; COMMIT; GRANT CREATE, ALTER ON shop.* TO a; SHOW CREATE TABLE orders",
    "CREATE TEMPORARY TABLE orders (a INT); ALTER TABLE orders DROP a; DROP TABLE orders",
    "DROP TABLE IF EXISTS absent; CREATE TABLE IF NOT EXISTS orders (a INT); CREATE DATABASE IF NOT EXISTS shop",
    "-- DROP TABLE orders;\n/* DROP TABLE orders; */ # DROP TABLE orders",
  ])("is nothing for %s", (sql) => expect(read(sql)).toEqual({ statements: [], databases: before, skipped: [] }));

  it("has its file, line and database", () => {
    const { statements } = read("-- one\r\n\r\nUSE dts;\r\n/* two\r\n*/ DELETE FROM marks;\r\nDROP TABLE shop.items");
    expect(statements).toMatchObject([
      { file: "m.sql", line: 5, database: "dts", table: "marks" },
      { file: "m.sql", line: 6, database: "shop", table: "items" },
    ]);
  });

  it("tells a parser in comment syntax from a plain one", () => {
    const change = (parser: string) =>
      read(`ALTER TABLE orders ADD FULLTEXT (note) ${parser}`).statements[0].changes[0];
    const index = { name: "note", kind: "fulltext", parts: [{ column: "note" }], parser: "ngram" };
    expect(change("/*!50100 WITH PARSER `ngram` */")).toEqual({ kind: "add-index", index, parserInComment: true });
    expect(change("WITH PARSER ngram /* words */")).toEqual({ kind: "add-index", index, parserInComment: false });
  });

  it.each([
    ["RENAME TABLE orders TO old, fresh TO orders", "fresh", undefined],
    ["DROP TABLE orders; ALTER TABLE fresh RENAME orders", "fresh", undefined],
    ["RENAME TABLE orders TO tp_7_del_orders, tp_7_ogt_orders TO orders", "tp_7_ogt_orders", "dms"],
  ])("is a shadow swap in %s", (swap, shadow, tool) => {
    const last = read(`CREATE TABLE ${shadow} LIKE orders; ${swap}`).statements.at(-1);
    expect(last).toEqual({
      file: "m.sql",
      line: 1,
      database: "shop",
      table: "orders",
      tool,
      changes: [{ kind: "shadow-swap", shadow }],
    });
  });

  it("is no swap when a table takes its own name back", () => {
    expect(outline("RENAME TABLE orders TO tmp, tmp TO orders")).toEqual(["orders: rename-table", "tmp: rename-table"]);
  });

  it("does not run the body of a program that has no DELIMITER around it", () => {
    const sql = `CREATE PROCEDURE p() BEGIN IF 1 THEN SELECT CASE WHEN t.end THEN 1 END FROM t; END IF; DROP TABLE items; END;
      TRUNCATE orders`;
    expect(outline(sql)).toEqual(["-: object", "orders: truncate-table"]);
  });
});

describe("DDL that cannot be followed", () => {
  it.each([
    ["ALTER TABLE orders FROB x", "orders"],
    ["ALTER TABLE orders ADD a INT DEFAULT 0 b INT", "orders"],
    ["INSERT INTO items VALUES (1)\nALTER TABLE orders DROP id", "orders"],
    ["SET @s = IF(1, 'ALTER TABLE orders DROP id', 'DO 0'); PREPARE s FROM @s; EXECUTE s", "orders"],
    ["SET @s = CONCAT('ALTER TABLE ', @t); PREPARE s FROM @s; EXECUTE s", "-"],
    ["CREATE PROCEDURE p() BEGIN ALTER TABLE orders DROP id; END; CALL p()", "orders"],
    ["SELECT body INTO @s FROM pending; PREPARE s FROM @s; EXECUTE s", "-"],
    ["CREATE PROCEDURE p() CALL other(); CALL p()", "-"],
    ["CALL elsewhere()", "-"],
    ["SET @@SESSION.sql_log_bin = OFF", "-"],
    ["ALTER TABLE `${flyway:defaultSchema}`.`orders` DROP PRIMARY KEY", "-"],
    ['ALTER TABLE "{{ table }}" DROP PRIMARY KEY', "-"],
    ["USE `${schema}`", "-"],
    ["CREATE TABLE t (a INT) ${options}", "t"],
    ["SET sql_mode = 'NO_BACKSLASH_ESCAPES'", "-"],
    ["SET @a = 1\nDROP INDEX code ON orders", "orders"],
    ["SET @a = 1\nTRUNCATE orders", "-"],
    ["CREATE PROCEDURE p() BEGIN DO 1; END//\nALTER TABLE orders DROP id;", "-"],
    ["CREATE TRIGGER t BEFORE INSERT ON items FOR EACH ROW SET NEW.id = 1\nALTER TABLE orders DROP id", "orders"],
    ["ALTER TABLE ${prefix}orders DROP id", "-"],
    ["source other.sql", "-"],
    ["SELECT 'never closed; DROP TABLE orders;", "-"],
    ["add_column :orders, :total, :integer", "-"],
  ])("is reported: %s", (sql, table) => expect(outline(sql).at(-1)).toBe(`${table}: unreadable`));

  it("makes its table unknown, and spares the next statement", () => {
    const sql = "\nALTER TABLE orders FROB;\nALTER TABLE orders ADD a INT; ALTER TABLE items ADD b INT";
    expect(tableAfter(sql, "orders")).toEqual({
      name: "orders",
      unreadable: expect.stringMatching(/^m\.sql:2: .*FROB/),
    });
    expect(tableAfter(sql, "items")!.columns).toHaveLength(3);
  });
});

describe("the facts afterwards", () => {
  it("leave those before untouched", () => {
    const copy = JSON.parse(JSON.stringify(before));
    read(
      "ALTER TABLE orders CHANGE id no BIGINT, RENAME INDEX code TO c, CONVERT TO CHARSET gbk, RENAME sales; DROP TABLE items",
    );
    expect(before).toEqual(copy);
  });

  it("do not invent a table, a list or a database", () => {
    expect(read("ALTER TABLE absent ADD a INT; CREATE TABLE other.t (a INT)").databases).toEqual(before);
    const text = "CREATE TABLE shop.t (a INT); CREATE DATABASE IF NOT EXISTS crm";
    expect(readMigrations([{ path: "m.sql", text }], [{ name: "shop" }]).databases).toEqual([{ name: "shop" }]);
  });

  it("are unchanged when nothing names the database", () => {
    const { statements, databases } = read("DROP TABLE orders", "m.sql", { database: undefined });
    expect(statements).toEqual([
      { file: "m.sql", line: 1, table: "orders", unknownTable: true, changes: [{ kind: "drop-table" }] },
    ]);
    expect(databases).toEqual(before);
  });

  it("carry triggers and foreign keys along with a rename", () => {
    const [shop] = read("RENAME TABLE orders TO sales").databases;
    expect(shop.triggers).toEqual([{ name: "stamp", table: "sales" }]);
    expect(shop.tables![0].foreignKeys![0].references).toEqual({ database: "shop", table: "sales" });
  });

  it("follow the server's rule on letter case", () => {
    const names = (lowerCaseTableNames: number) =>
      read("DROP TABLE IF EXISTS ITEMS; CREATE TABLE Fresh (a INT)", "m.sql", {
        lowerCaseTableNames,
      }).databases[0].tables!.map(({ name }) => name);
    expect([0, 1, 2].map(names)).toEqual([
      ["orders", "items", "Fresh"],
      ["orders", "fresh"],
      ["orders", "Fresh"],
    ]);
  });

  it("keep PolarDB-X's sharding and global indexes", () => {
    const sql = `CREATE TABLE x (id BIGINT AUTO_INCREMENT BY GROUP, a INT, PRIMARY KEY (id),
      UNIQUE GLOBAL INDEX g (a) COVERING (id) DBPARTITION BY HASH(a)) dbpartition by hash(\`id\`) TBPARTITION BY HASH( id ) tbpartitions 3`;
    expect(tableAfter(sql, "x")).toMatchObject({
      sharding: "dbpartition by hash(id) tbpartition by hash(id) tbpartitions 3",
      indexes: [{ kind: "primary" }, { name: "g", kind: "unique", global: true }],
    });
  });
});

describe("at a destination", () => {
  const copy = fromDump(`CREATE DATABASE copy CHARSET latin1; CREATE TABLE copy.sales (no INT PRIMARY KEY)`);
  const replication = ({ database, table }: { database: string; table?: string }, operation: string) =>
    database === "shop" && table !== "items" && operation !== "drop"
      ? {
          database: "copy",
          table: table === "orders" ? "sales" : table,
          column: (name: string) => ({ id: "no", note: undefined, tag: "tag" })[name],
        }
      : undefined;
  const tablesAfter = (text: string) =>
    readMigrations([{ path: "m.sql", text }], copy.facts.databases!, { database: "shop", replication }).databases[0]
      .tables!;

  it("statements run under the job's names, with the destination's defaults", () => {
    const [sales] = tablesAfter(
      "ALTER TABLE orders ADD tag TEXT AFTER note, MODIFY id BIGINT, DROP note, ADD KEY (note)",
    );
    expect(sales).toMatchObject({
      columns: [
        { name: "no", type: "bigint" },
        { name: "tag", charset: "latin1" },
      ],
      indexes: [{ name: "PRIMARY" }],
    });
  });

  it("what the job does not replicate changes nothing", () => {
    const text = "DROP TABLE orders; CREATE TABLE items (id INT); USE crm; ALTER TABLE orders ADD tag INT";
    expect(tablesAfter(text)).toEqual(copy.facts.databases![0].tables);
  });
});

describe("a script", () => {
  it.each([
    ['pt-online-schema-change --alter "ADD \\`a b\\` INT" h=db,D=shop,t=orders --execute', "pt-online-schema-change"],
    [
      "T=orders\nsudo /opt/gh-ost \\\n  --database=shop --table=\"$T\" \\\n  --alter='ADD `a b` INT' --execute | tee log",
      "gh-ost",
    ],
    ["gh-ost -database \"$DB\" -alter 'ALTER TABLE shop.orders ADD `a b` INT'", "gh-ost"],
  ])("runs an online tool in %s", (command, tool) => {
    const { statements } = read(`#!/bin/sh\r\n# don't gh-ost --table=items\r\n${command}\r\n`, "migrate");
    const changes = [{ kind: "add-column", column: { name: "a b" } }];
    expect(statements).toMatchObject([
      { line: command.startsWith("T=") ? 4 : 3, database: "shop", table: "orders", tool, changes },
    ]);
  });

  it.each([
    ["command -v gh-ost || apt install gh-ost", []],
    ["pt-online-schema-change --dry-run --alter 'DROP id' D=shop,t=orders", []],
    ["set -eu; cd db; run() { gh-ost --table=orders --alter='DROP note'; }; run", ["orders: drop-column"]],
    [
      "T=items; gh-ost -table $T -alter 'DROP id'; T=orders; gh-ost -table $T -alter 'DROP note'",
      ["items: drop-column", "orders: drop-column"],
    ],
    ["T=items; for T in orders; do gh-ost --table=$T --alter='DROP id'; done", ["-: unreadable"]],
    ["T=items; [ -n \"$1\" ] && T=orders; gh-ost --table=$T --alter='DROP id'", ["-: unreadable"]],
    ["gh-ost --conf=change.cnf", ["-: unreadable"]],
    ["bundle exec rails db:migrate", ["-: unreadable"]],
    ["mysql shop < change.sql", ["-: unreadable"]],
    ['echo "$(./migrate)"', ["-: unreadable"]],
    ["echo 'never closed", ["-: unreadable"]],
    ['gh-ost --table=orders --alter="$1"', ["orders: unreadable"]],
    ['gh-ost "$@"', ["-: unreadable"]],
    ['mysql shop -e "ALTER TABLE orders DROP id"', ["orders: unreadable"]],
    ["mysql shop <<SQL\nALTER TABLE orders\n  DROP id;\nSQL", ["orders: unreadable"]],
  ])("%s", (text, expected) => expect(outline(text, "migrate.sh")).toEqual(expected));

  it("is found in a SQL file too", () => {
    const { statements } = read("TRUNCATE items;\ngh-ost --table=orders --alter='DROP note'\nTRUNCATE orders;");
    expect(statements.map(({ line, table, tool }) => [line, table, tool])).toEqual([
      [1, "items", undefined],
      [2, "orders", "gh-ost"],
      [3, "orders", undefined],
    ]);
  });
});

test("files that were read once give each server what it would get from a reading of its own", () => {
  const text = `
    CREATE TABLE a (id int, code text, FOREIGN KEY (id) REFERENCES b (id), KEY (code(5)));
    INSERT INTO a VALUES (1, 'x'); INSERT INTO a VALUES (2, 'y'); INSERT INTO other.a VALUES (3, 'z');
    ALTER TABLE a ADD UNIQUE (id), CONVERT TO CHARACTER SET latin1, RENAME TO c;`;
  const files = [{ path: "m.sql", text }];
  const migrate = parseMigrations(files);
  for (const charset of ["utf8mb4", "gbk"]) {
    const facts = [{ name: "shop", charset, tables: [] }];
    const result = migrate(facts, { database: "shop" });
    expect(result).toEqual(readMigrations(files, facts, { database: "shop" }));
    const writes = result.statements.filter(({ changes }) => changes[0].kind === "write");
    expect(writes.map(({ database }) => database)).toEqual(["shop", "other"]);
  }
});

test("a run of writes lists each table once, and any other statement ends the run", () => {
  const rows = "INSERT INTO a VALUES (1); INSERT INTO b VALUES (1);\n".repeat(3);
  const text = `${rows} CREATE TABLE a (id int);\n${rows} USE other;\n${rows}`;
  const { statements } = readMigrations([{ path: "m.sql", text }], [], { database: "shop" });
  const writes = statements.filter(({ changes }) => changes[0].kind === "write");
  expect(writes.map(({ line, database, table }) => `${line} ${database}.${table}`)).toEqual([
    ...["1 shop.a", "1 shop.b", "5 shop.a", "5 shop.b"],
    ...["9 other.a", "9 other.b"],
  ]);
});
