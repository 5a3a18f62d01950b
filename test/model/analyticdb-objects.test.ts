import { analyticDbObjects } from "../../model/analyticdb-objects";
import { encodeObjects } from "../../model/codec/db-list";
import { objects } from "../../model/objects";

const table = (name, kind, nullable = false) => ({
  name,
  columns: ["id", "part"].map((column) => ({ name: column, type: "int", nullable })),
  indexes: [{ name: "k", kind, parts: [{ column: "id" }, { column: "part" }] }],
});

const factsWith = (tables, settings = {}) => ({
  version: 1,
  servers: [{ id: "pc-1", facts: { ...settings, databases: [{ name: "shop", tables }] } }],
});

const facts = factsWith([table("orders", "primary"), table("__proto__", "unique")]);
const keys = { tableType: "partition", primaryKey: ["id", "part"], distributionKey: ["id", "part"] };
const list = (databases, from: unknown = facts) => analyticDbObjects(from, { id: "pc-1", databases });

test("lists every table of a database with its keys, as DTS wants them", () => {
  const listed = list(["shop"]);
  const tables = ["orders", "__proto__"].map((name) => ({ name, ...keys }));
  expect(listed).toEqual([{ database: "shop", tables }]);
  expect(encodeObjects(objects.parse(listed))).toMatchObject({
    shop: { all: false, Table: { orders: { type: "partition", primary_key: "id,part", part_key: "id,part" } } },
  });
});

test("takes the file as `import * as` gives it", () => {
  expect(list(["shop"], { ...facts, default: facts })).toEqual(list(["shop"]));
});

test("keeps the user's settings, and names keys as the destination will", () => {
  const orders = { name: "ORDERS", tableType: "dimension", all: true, columns: [{ name: "ID", as: "order_id" }] };
  expect(list([{ database: "shop", as: "dw", all: true, tables: [orders] }])).toEqual([
    {
      database: "shop",
      as: "dw",
      tables: [
        { ...orders, primaryKey: ["order_id", "part"] },
        { name: "__proto__", ...keys },
      ],
    },
  ]);
});

test("a keyless table can be given a key, or left out", () => {
  const from = factsWith([table("log", "plain"), table("other", "plain")]);
  expect(list([{ database: "shop", tables: [{ name: "log", primaryKey: ["id"] }] }], from)[0].tables).toEqual([
    { name: "log", tableType: "partition", primaryKey: ["id"], distributionKey: ["id"] },
  ]);
});

test("names every table that it cannot list, in one error", () => {
  const from = factsWith(
    [
      table("log", "plain"),
      table("loose", "unique", true),
      { name: "odd", unreadable: "a.sql:3" },
      table("t", "primary"),
    ],
    { lowerCaseTableNames: 0 },
  );
  const run = () => list([{ database: "shop", all: true, tables: ["T", { name: "t", columns: ["id"] }] }, "crm"], from);
  for (const problem of [
    "shop.log: it has no primary key",
    "shop.loose: it has no primary key",
    "shop.odd: its keys are unknown (a.sql:3)",
    "shop.T: the facts file has no such table",
    "shop.t: its key column part is not among the selected columns",
    "crm: the facts file holds no table",
  ]) {
    expect(run).toThrow(problem);
  }
});

test("refuses an unknown id, a path in place of the file, and a misspelt option", () => {
  expect(() => analyticDbObjects(facts, { id: "pc-2", databases: ["shop"] })).toThrow('Did you mean "pc-1"?');
  expect(() => list(["shop"], "dts-facts.json")).toThrow("is not a valid facts file");
  expect(() => list([{ database: "shop", table: ["orders"] }])).toThrow('Did you mean "tables"?');
});
