import { is, type RuleCases } from "../harness";
import { among, declared, keyed, scanned, shop, tables, unreadable } from "./fixtures";

const having = (column) => shop(`CREATE TABLE t (id int PRIMARY KEY, c ${column})`);
const onlyId = tables({ name: "t", columns: ["id"] });
const hidden = (version?) => ({ ...having("int INVISIBLE"), version });
const mapped = (as) => tables({ name: "t", all: true, columns: [{ name: "note", as }] });

export const columnCases: Record<string, RuleCases> = {
  "invisible-columns": {
    scope: (source, destination) => is.M(source) || is.M(destination),
    base: { from: "rds-mysql", source: hidden("8.0.33") },
    pass: [
      { source: having("int") },
      { props: onlyId },
      { title: "5.7 needs no schema", source: { version: "5.7.44" } },
    ],
    fail: [
      { says: "ALTER TABLE `shop`.`t` ALTER COLUMN `c` SET VISIBLE;", objects: ["shop.t.c"] },
      {
        title: "at the destination",
        from: "polardb-mysql",
        to: "mysql",
        source: having("int"),
        destination: hidden(),
        says: "invisible on dst",
      },
      { title: "made there by the schema phase", from: "polardb-mysql", to: "mysql" },
    ],
    boundary: [
      { source: hidden("8.0.22"), verdict: "silent" },
      { source: hidden("8.0.23"), verdict: "finding" },
      { source: hidden("8.0"), verdict: "finding" },
    ],
    outOfScope: { from: "polardb-mysql" },
    unknown: { source: { version: "8.0.33" } },
  },
  "unsupported-column-type": {
    scope: (source, destination) => is.P(source) && among("polardbx-1", "adb-postgresql")(destination),
    base: { to: "adb-postgresql", source: having("bit(1)") },
    pass: [{ source: having("json") }, { source: having("binary(16)") }, { props: onlyId }],
    fail: ["bit(1)", "geometry", "point", "multipolygon", "geometrycollection"].map((type) => ({
      title: type,
      source: having(type),
      objects: ["shop.t.c"],
    })),
    boundary: { source: having("tinyint(1)"), verdict: "silent" },
    outOfScope: { to: "adb-mysql-3" },
    unknown: { source: unreadable },
  },
  "column-case-collision": {
    scope: (_, destination) => is.family(destination),
    base: { source: shop(keyed), props: mapped("ID") },
    pass: { props: {} },
    fail: [
      { says: "id and note" },
      { title: "from the job alone", source: {}, props: tables({ name: "t", columns: ["a", { name: "b", as: "A" }] }) },
      {
        title: "Db2",
        from: "db2",
        props: {},
        source: declared(keyed, { columns: ["a", "A"].map((name) => ({ name, type: "int", nullable: true })) }),
      },
    ],
    boundary: [
      { props: mapped("NOTE"), verdict: "silent" },
      {
        title: "Db2, once one of them is renamed",
        from: "db2",
        props: tables({ name: "t", all: true, columns: [{ name: "A", as: "b" }] }),
        source: declared(keyed, { columns: ["a", "A"].map((name) => ({ name, type: "int", nullable: true })) }),
        verdict: "silent",
      },
    ],
    outOfScope: { to: "oracle" },
    unknown: { source: {} },
  },
  "datahub-string-size": {
    scope: (source, destination) => is.P(source) && destination === "datahub",
    base: { to: "datahub", source: scanned(having("longtext"), { over2MB: "yes" }) },
    pass: [{ source: scanned(having("json"), { over2MB: "no" }) }, { props: onlyId }],
    fail: { objects: ["shop.t.c"] },
    boundary: [
      { source: having("text"), verdict: "silent" },
      { source: having("mediumblob"), verdict: "not-checked" },
    ],
    outOfScope: { to: "kafka" },
    unknown: { source: scanned(having("json"), { over2MB: "not-finished" }), says: "--scan-data" },
  },
  "kafka-record-size": {
    scope: (source, destination) => is.M(source) && destination === "kafka",
    base: { from: "mysql", to: "kafka", source: having("longblob"), destination: { maxRecordBytes: 10_000_000 } },
    pass: [{ source: scanned(having("longblob"), { over2MB: "no" }) }, { source: having("int"), destination: {} }],
    fail: { objects: ["shop.t.c"] },
    boundary: [
      { source: having("text"), destination: { maxRecordBytes: 65_535 }, verdict: "silent" },
      { source: having("text"), destination: { maxRecordBytes: 65_534 }, verdict: "finding" },
    ],
    outOfScope: { from: "polardb-mysql" },
    unknown: { destination: {} },
  },
};
