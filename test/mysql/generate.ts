import fc from "fast-check";

// Random DDL over a few names, so that clauses collide. MySQL refuses much of it, and is the judge of what counts.

const pick = fc.constantFrom<string>;
const maybe = (text: fc.Arbitrary<string>, odds = 3) =>
  fc.oneof({ arbitrary: fc.constant(""), weight: odds }, { arbitrary: text, weight: 1 });
const sql = (...parts: (string | fc.Arbitrary<string>)[]) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((words) => words.filter(Boolean).join(" "));
const list = (item: fc.Arbitrary<string>, maxLength: number) =>
  fc.uniqueArray(item, { minLength: 1, maxLength }).map((items) => items.join(", "));

const table = pick("t1", "t2", "`订 单`");
const column = pick("a", "A", "b", "c", "`d e`", "end", "id");
const keyName = pick("k1", "k2", "a", "b", "a_2", "c");
const charset = pick("utf8", "utf8mb4", "latin1", "gbk", "binary", "ascii");

const type = fc.oneof(
  pick("INT", "int(11)", "integer"),
  sql(
    pick(
      "TINYINT(1)",
      "tinyint(2)",
      "smallint",
      "MIDDLEINT",
      "int8",
      "numeric",
      "dec(5)",
      "decimal(8,3)",
      "float",
      "float(30)",
      "float(7,2)",
      "real",
    ),
    maybe(pick("unsigned", "zerofill", "signed")),
  ),
  pick(
    "bool",
    "bit",
    "bit(9)",
    "date",
    "time(0)",
    "datetime(6)",
    "timestamp",
    "year",
    "json",
    "geometrycollection",
    "binary",
    "varbinary(20)",
    "blob(300)",
    "long varbinary",
    "nchar(4)",
    "char(3) ascii",
  ),
  sql(
    pick(
      "varchar(5)",
      "varchar(10)",
      "varchar(70)",
      "character varying(300)",
      "char",
      "char(10)",
      "tinytext",
      "text",
      "text(70)",
      "mediumtext",
      "long",
      "enum('a','B')",
      "enum('a','B','c')",
      "set('x')",
    ),
    maybe(fc.oneof(sql("CHARACTER SET", charset), pick("COLLATE utf8mb4_bin", "collate latin1_bin", "BINARY")), 2),
  ),
);
const definition = sql(
  type,
  maybe(pick("NULL", "NOT NULL"), 1),
  maybe(pick("INVISIBLE", "UNIQUE", "COMMENT 'x, y'", "UNIQUE KEY"), 4),
);
const parts = list(fc.oneof(column, column, column, sql(column, pick("(5)", "DESC")), sql("(HEX(", column, "))")), 2);
const action = pick("CASCADE", "SET NULL", "RESTRICT", "NO ACTION");
const key = fc.oneof(
  sql(
    pick("KEY", "INDEX", "UNIQUE", "UNIQUE KEY", "CONSTRAINT k2 UNIQUE"),
    maybe(keyName, 1),
    "(",
    parts,
    ")",
    maybe(pick("USING BTREE", "COMMENT 'k'")),
  ),
  sql(maybe(pick("CONSTRAINT", "CONSTRAINT pk")), "PRIMARY KEY (", list(column, 2), ")"),
  sql(
    maybe(sql("CONSTRAINT", pick("f1", "f2")), 1),
    "FOREIGN KEY",
    maybe(keyName),
    "(",
    pick("a", "id", "b"),
    ") REFERENCES",
    pick("parent", "parent", "t1"),
    "(id)",
    maybe(sql("ON DELETE", action), 1),
    maybe(sql("ON UPDATE", action)),
  ),
);
const position = maybe(fc.oneof(pick("FIRST"), sql("AFTER", column)));

const alteration = fc.oneof(
  sql("ADD", maybe(pick("COLUMN")), column, definition, position),
  sql("MODIFY", column, definition, position),
  sql("CHANGE", column, column, definition, position),
  sql("RENAME COLUMN", column, "TO", column),
  sql("DROP", maybe(pick("COLUMN")), column),
  sql("ALTER", column, pick("SET INVISIBLE", "SET VISIBLE", "DROP DEFAULT")),
  sql("ADD", key),
  sql("ADD", key),
  fc.oneof(
    sql(pick("DROP INDEX", "DROP CONSTRAINT"), keyName),
    pick("DROP PRIMARY KEY", "DROP FOREIGN KEY f1", "DROP FOREIGN KEY t1_ibfk_1"),
  ),
  fc.oneof(
    sql("RENAME INDEX", keyName, "TO", keyName),
    sql(pick("CONVERT TO CHARACTER SET", "DEFAULT CHARSET ="), charset),
    pick("COMMENT 'c'"),
  ),
);

const create = (name: string | fc.Arbitrary<string>) =>
  sql(
    "CREATE TABLE",
    name,
    "(id INT, a INT, b",
    definition,
    ", c",
    definition,
    maybe(sql(",", list(key, 3)), 1),
    ")",
    maybe(sql("CHARSET", charset)),
  );

const statement = fc.oneof(
  { weight: 14, arbitrary: sql("ALTER TABLE", table, list(alteration, 2)) },
  { weight: 3, arbitrary: create(table) },
  { weight: 1, arbitrary: sql("CREATE", maybe(pick("UNIQUE")), "INDEX", keyName, "ON", table, "(", parts, ")") },
  {
    weight: 1,
    arbitrary: fc.oneof(
      sql("RENAME TABLE", table, "TO", table),
      sql("DROP TABLE", table),
      sql("CREATE TABLE", table, "LIKE", table),
    ),
  },
);

export function generateStatements(seed: number, count: number): string[] {
  const first = fc.sample(create(table), { seed, numRuns: 6, unbiased: true });
  return [
    "CREATE TABLE parent (id INT PRIMARY KEY)",
    ...first,
    ...fc.sample(statement, { seed, numRuns: count, unbiased: true }),
  ];
}
