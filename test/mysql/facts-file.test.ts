import { emptyFactsFile, factsOf, isStale, parseFactsFile, whyUnread, type FactsEntry } from "../../model/facts/file";
import { withEntries } from "../../model/facts/update";
import { formatFactsFile } from "../../model/facts/format";
import type { Scanned } from "../../model/facts/schema";
import { fromDump, shopSql } from "./support";

const reading = (from: FactsEntry["from"], day: number, facts: FactsEntry["facts"]): FactsEntry => ({
  id: "db",
  from,
  readAt: `2027-01-0${day}`,
  facts,
});
const fileOf = (...entries: FactsEntry[]) => withEntries(emptyFactsFile, entries);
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

describe("the answers of a scan", () => {
  const shop = (answer?: Scanned) => {
    const data = answer && { fourByteCharacters: answer };
    const columns = [{ name: "note", type: "text", nullable: true, data }];
    return { databases: [{ name: "shop", tables: [{ name: "t", columns, repeatedRows: answer }] }] };
  };
  const read = (readAt: string, answer?: Scanned): FactsEntry => ({
    ...{ id: "db", from: "server", readAt, facts: shop(answer) },
    ...(answer && { scannedAt: readAt }),
  });
  const [first, soon, late] = ["2027-01-01", "2027-01-20", "2027-02-10"];

  it.each<[string, FactsEntry[], Scanned | undefined]>([
    ["a yes outlives readings without a scan", [read(first, "yes"), read(soon), read(late)], "yes"],
    ["a yes outlives a scan that did not finish", [read(first, "yes"), read(late, "not-finished")], "yes"],
    ["a yes yields to a later no", [read(first, "yes"), read(soon, "no")], "no"],
    ["a recent no stays", [read(first, "no"), read(soon)], "no"],
    ["a no is not made younger by a reading", [read(first, "no"), read(soon), read(late)], undefined],
  ])("%s", (_, readings, answer) => {
    expect(fileOf(...readings).servers.map(({ facts }) => facts)).toEqual([shop(answer)]);
  });
});

describe("what a reading could not get", () => {
  const unread = [{ fact: "triggers", database: "shop", cause: "Grant TRIGGER." }];
  const triggers = [{ name: "stamp", table: "t" }];
  const blind = { ...reading("server", 2, { databases: [database("shop")] }), unread };
  const seeing = (day: number) => reading("server", day, { databases: [{ ...database("shop"), triggers }] });

  it("has its cause, until a later reading gets it", () => {
    const { servers } = fileOf(blind);
    expect(["shop", "crm"].map((name) => whyUnread(servers, "triggers", name)?.cause)).toEqual([
      "Grant TRIGGER.",
      undefined,
    ]);
    expect(fileOf(blind, seeing(3)).servers).toEqual([seeing(3)]);
  });

  it("stays as an earlier reading saw it", () => {
    const earlier = reading("server", 1, { databases: [{ name: "shop", triggers }] });
    expect(fileOf(seeing(1), blind).servers).toEqual([earlier, blind]);
    expect(fileOf(seeing(1), blind, blind).servers).toEqual([earlier, blind]);
    expect(fileOf(seeing(1), blind, seeing(3)).servers).toEqual([seeing(3)]);
  });

  it("is everything if it failed, which erases nothing", () => {
    const failed = { ...reading("server", 2, {}), unread: [{ cause: "Access denied." }] };
    const { servers } = fileOf(seeing(1), failed, failed);
    expect([servers, whyUnread(servers, "tables", "crm")?.cause]).toEqual([[seeing(1), failed], "Access denied."]);
    expect(fileOf(failed, seeing(3)).servers).toEqual([seeing(3)]);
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
  expect(parseFactsFile(text.padEnd(2 ** 21), "f")).toEqual(parseFactsFile(text, "f"));
  expect(text).toMatch(/^ +\{ "name": "constructor", "nullable": false, "type": "int" \},$/m);
});

it.each([
  [
    '{"version": 1, "servers": [{"id": "db", "facts": {"logRetentionHours": "168"}}]}',
    /logRetentionHours: .*without quotes/,
  ],
  ["", /f\.json is empty/],
  ['{\n"version": 1,\n}', /f\.json:3 is not JSON/],
  ["{\n<<<<<<< HEAD\n}", /f\.json:2 .*merge conflict/],
  ['{"version": 2, "other": 1}', /version 2.*Upgrade/],
  [
    '{"version": 1, "servers": [{"id": "db", "facts": {"databases": [{"name": "shop", "tabels": []}]}}]}',
    /servers\["db"\]\.facts\.databases\["shop"\]: .*tabels/,
  ],
])("%j is refused with its cause, in a small file and in a large one", (text, message) => {
  expect(() => parseFactsFile(text, "f.json")).toThrow(message);
  expect(() => parseFactsFile(text.padEnd(2 ** 21), "f.json")).toThrow(message);
});
