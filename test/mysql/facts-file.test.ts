import { emptyFactsFile, factsOf, isStale, parseFactsFile, withEntry, type FactsEntry } from "../../model/facts/file";
import { formatFactsFile } from "../../model/facts/format";
import { fromDump, shopSql } from "./support";

const reading = (from: FactsEntry["from"], day: number, facts: FactsEntry["facts"]): FactsEntry => ({
  id: "db",
  from,
  readAt: `2027-01-0${day}`,
  facts,
});
const fileOf = (...entries: FactsEntry[]) => entries.reduce(withEntry, emptyFactsFile);
const database = (name: string, table = "t") => ({ name, tables: [{ name: table }] });

describe("updating", () => {
  it("from the cloud neither erases nor refreshes a dump's tables", () => {
    const dump = reading("dump", 1, { databases: [database("shop")] });
    const cloud = reading("cloud", 2, {
      logEnabled: true,
      allDatabasesListed: true,
      databases: [{ name: "shop", charset: "gbk" }],
    });
    for (const file of [fileOf(dump, cloud), fileOf(cloud, dump)]) {
      const known = factsOf(file, "db")!;
      expect(known.facts).toMatchObject({ logEnabled: true, databases: [{ charset: "gbk", ...database("shop") }] });
      expect([known.entryOf("databases", "shop"), known.entryOf("logEnabled")]).toEqual([dump, cloud]);
    }
  });

  it("one database keeps the others under their old date", () => {
    const latest = reading("server", 2, { databases: [database("shop", "u")] });
    const file = fileOf(reading("dump", 1, { databases: [database("shop"), database("crm")] }), latest);
    expect(file.servers).toEqual([reading("dump", 1, { databases: [database("crm")] }), latest]);
  });

  it("a whole server forgets the databases that it no longer has", () => {
    const latest = reading("server", 2, { gtid: true, allDatabasesListed: true, databases: [database("shop")] });
    expect(fileOf(reading("server", 1, { gtid: false, databases: [database("crm")] }), latest).servers).toEqual([
      latest,
    ]);
  });

  it("with an account that sees less keeps what was known", () => {
    const file = fileOf(
      reading("server", 1, { databases: [database("shop")] }),
      reading("server", 2, { databases: [{ name: "shop" }] }),
    );
    expect(factsOf(file, "db")!.entryOf("databases", "shop")!.readAt).toBe("2027-01-01");
  });

  it("leaves a hand-written entry alone, and believes it last", () => {
    const byHand = { id: "db", facts: { logEnabled: false, logRetentionHours: 48 } };
    const file = fileOf(byHand, reading("server", 1, { logEnabled: true }));
    expect(file.servers[0]).toEqual(byHand);
    expect(factsOf(file, "db")!.facts).toEqual({ logEnabled: true, logRetentionHours: 48 });
  });
});

it("an entry is stale after 30 days", () => {
  const entry = { readAt: "2027-01-01T00:00:00Z" };
  expect(["2027-01-31T00:00:00Z", "2027-01-31T00:00:01Z"].map((now) => isStale(entry, new Date(now)))).toEqual([
    false,
    true,
  ]);
});

it("the text does not depend on the order of reading, and has one column a line", () => {
  const databases = fromDump(shopSql).facts.databases!;
  const shuffled = databases.map(({ tables, ...rest }) => ({ tables: tables!.toReversed(), ...rest })).reverse();
  const text = formatFactsFile(fileOf(reading("dump", 1, { databases })));
  expect(formatFactsFile(fileOf(reading("dump", 1, { databases: shuffled })))).toBe(text);
  expect(formatFactsFile(parseFactsFile(text, "f"))).toBe(text);
  expect(text).toMatch(/^ +\{ "name": "constructor", "nullable": false, "type": "int" \},$/m);
});

it.each([
  ["", /f\.json is empty/],
  ['{\n"version": 1,\n}', /f\.json:3 is not JSON/],
  ["{\n<<<<<<< HEAD\n}", /f\.json:2 .*merge conflict/],
  ['{"version": 2, "other": 1}', /version 2.*Upgrade/],
  [
    '{"version": 1, "servers": [{"id": "db", "facts": {"databases": [{"name": "shop", "tabels": []}]}}]}',
    /servers\["db"\]\.facts\.databases\["shop"\]: .*tabels/,
  ],
])("%j is refused with its cause", (text, message) => expect(() => parseFactsFile(text, "f.json")).toThrow(message));
