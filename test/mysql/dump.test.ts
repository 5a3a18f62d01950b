import fc from "fast-check";
import { databaseFacts } from "../../model/facts/schema";
import { readDump, readMigrations } from "../../mysql";
import { fromDump, shopSql } from "./support";

const inShop = (text: string) => fromDump(text, { database: "shop" });

it.each([
  ["CRLF", shopSql.replaceAll("\n", "\r\n")],
  ["CR", shopSql.replaceAll("\n", "\r")],
  ["byte order marks of joined files", shopSql.replaceAll("\nCREATE TABLE", "\n\ufeffCREATE TABLE")],
  ["non-breaking spaces", shopSql.replaceAll("\n  ", "\n\u00a0\u3000")],
  ["banners", `/*M!999999\\- enable the sandbox mode */\n----------\n--no space\n${shopSql}`],
  ["no last semicolon", shopSql.trimEnd().slice(0, -1)],
])("reads a file with %s like a clean one", (_, text) => expect(fromDump(text)).toEqual(fromDump(shopSql)));

it.each(["\r\n", "\r"])("reads mysqldump's output with the line end %j like a clean one", (lineEnd) => {
  const text = `-- MySQL dump 10.13\n--\n${shopSql};\nCREAT TABLE x;\n-- +goose Down\nDROP DATABASE shop;\n`;
  const clean = fromDump(text);
  expect(clean.facts.databases?.map(({ name }) => name)).toContain("shop");
  expect(fromDump(text.replaceAll("\n", lineEnd))).toEqual(clean);
});

it("reports an unreadable statement, and leaves only its table unknown", () => {
  const { facts, warnings } = inShop(
    "CREATE TABLE a (id INT);\nCREAT TABLE b (id INT);\nCREATE TABLE c (id INT x INT);",
  );
  expect(facts.databases![0].tables).toEqual([
    expect.objectContaining({ name: "a", columns: [{ name: "id", type: "int", nullable: true }] }),
    { name: "b", unreadable: expect.stringContaining("schema.sql:2: ") },
    { name: "c", unreadable: expect.stringContaining("schema.sql:3: ") },
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(/:2: .*"CREAT".* Table b is not checked/),
    expect.stringMatching(/:3: .*"x"/),
  ]);
});

it("does not trust a table that is altered before it is created", () => {
  const { facts } = inShop("ALTER TABLE a ADD x INT INVISIBLE; CREATE TABLE a (id INT)");
  expect(facts.databases![0].tables).toEqual([
    { name: "a", unreadable: expect.stringContaining("no earlier statement") },
  ]);
});

it.each(["source more.sql", "/* never closed", "CREATE TABEL b (a INT)", "CREATE TABLE {{name}} (a INT)"])(
  "lists no tables after %s",
  (rest) => {
    const { facts, warnings } = inShop(`CREATE TABLE a (id INT);\n${rest}`);
    expect(facts.databases).toEqual([{ name: "shop" }]);
    expect(warnings).toEqual([
      expect.stringContaining("shop is not checked"),
      expect.stringContaining("schema.sql:2: "),
    ]);
  },
);

it("accepts a source line for a file that is given too", () => {
  const files = [
    { path: "db/all.sql", text: "SOURCE a.sql;" },
    { path: "db/a.sql", text: "CREATE TABLE a (id INT)" },
  ];
  expect(readDump(files, { database: "shop" })).toMatchObject({
    warnings: [],
    facts: { databases: [{ tables: [{ name: "a" }] }] },
  });
});

it("does not take a database that is only mentioned for an empty one", () => {
  expect(inShop("CREATE TABLE a (id INT); INSERT INTO crm.log VALUES (1)").facts.databases).toMatchObject([
    { name: "shop" },
  ]);
});

it("warns of a dump that was cut short", () => {
  expect(inShop("-- MySQL dump 10.13\nCREATE TABLE a (id INT);").warnings).toContainEqual(
    expect.stringContaining("cut short"),
  );
});

it.each([
  ["\nCREATE TABLE a (id INT)", /schema\.sql:2: .*--database/],
  ["", /no CREATE TABLE/],
  ["\x1f\ufffd\b\0", /not text/],
  ["USE s; CREATE TABLE `\ufffd` (a INT)", /save the file as UTF-8/],
])("refuses %j", (text, message) => expect(() => fromDump(text)).toThrow(message));

it("takes any nesting, and refuses an absurdly wide table", () => {
  const deep = `CREATE TABLE deep (a INT CHECK ${"(".repeat(50_000)}a${")".repeat(50_000)});`;
  const wide = `CREATE TABLE wide (${Array.from({ length: 6000 }, (_, n) => `c${n} INT`).join()})`;
  expect(inShop(deep + wide).warnings).toEqual([expect.stringMatching(/more than 5000 .* Table wide/)]);
});

it("refuses an absurdly long statement, but not a long list of rows", () => {
  const list = "(1),".repeat(120_000);
  const { warnings } = inShop(
    `CREATE TABLE a (id INT); INSERT a VALUES ${list}(1); DELETE FROM a WHERE id IN (${list}1);\nDO ${list}1`,
  );
  expect(warnings.slice(1)).toEqual(["schema.sql:2: it has more than 200000 words."]);
});

it("gives valid facts for a file that is damaged anywhere", () => {
  const at = fc.nat(shopSql.length);
  fc.assert(
    fc.property(at, fc.nat(40), at, (start, length, from) => {
      const text = shopSql.slice(0, start) + shopSql.slice(from, from + 8) + shopSql.slice(start + length);
      for (const path of ["m.sql", "m.sh"]) {
        const { databases } = readMigrations([{ path, text }], [{ name: "shop", tables: [] }], { database: "shop" });
        databases.forEach((database) => databaseFacts.parse(database));
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
