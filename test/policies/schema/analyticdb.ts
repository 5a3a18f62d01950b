import { is, type RuleCases } from "../harness";
import { among, declared, keyed, keyless, scanned, shop, tables } from "./fixtures";

const toAdbpg = (source, destination) => (is.P(source) || is.D(source)) && destination === "adb-postgresql";
const uniqueOnly = shop("CREATE TABLE t (id int NOT NULL UNIQUE, note text)");
const design = (keys) => tables({ name: "t", ...keys });
const distributed = (sql, ...distributedBy) => declared(sql, { distributedBy });
const dated = shop("CREATE TABLE t (id int KEY, at datetime NOT NULL)");

export const analyticDbCases: Record<string, RuleCases> = {
  "adb-primary-key": {
    scope: (source, destination) => is.P(source) && among("adb-mysql-2", "adb-mysql-3")(destination),
    base: { to: "adb-mysql-3", source: uniqueOnly },
    pass: [
      { source: shop(keyed) },
      { source: {}, props: design({ primaryKey: ["id"] }) },
      { destination: shop(keyed) },
    ],
    fail: [
      { objects: ["shop.t"] },
      { source: shop(keyed), destination: shop(keyless) },
      { source: shop(keyed), props: design({ columns: ["note"] }) },
    ],
    boundary: { title: "no key at all is another rule's", source: shop(keyless), verdict: "silent" },
    outOfScope: { from: "mysql" },
    unknown: [{ source: {} }, { source: {}, props: tables("t") }],
  },
  "adb2-reserved-names": {
    scope: (source, destination) => destination === "adb-mysql-2" && (is.P(source) || (is.M(source) && "advisory")),
    base: { to: "adb-mysql-2", source: shop(keyed), destination: { reservedNames: ["NOTE", "sysdb"] } },
    pass: { props: design({ columns: ["id", { name: "note", as: "remark" }] }) },
    fail: [
      { objects: ["shop.t.note"] },
      { source: {}, props: { objects: [{ database: "shop", as: "sysdb" }] }, objects: ["shop"] },
    ],
    boundary: { from: "mysql", verdict: "advisory" },
    outOfScope: { to: "adb-mysql-3" },
    unknown: { destination: {} },
  },
  "adbpg-primary-key": {
    scope: toAdbpg,
    base: { to: "adb-postgresql", source: shop(keyed), props: design({ primaryKey: ["note"] }) },
    pass: [{ props: tables("t") }, { props: design({ primaryKey: ["n"], columns: [{ name: "id", as: "n" }] }) }],
    fail: [
      { says: "its source's is (id)" },
      { props: tables("t"), destination: distributed(keyless, "id"), says: "no primary key" },
    ],
    boundary: [
      { source: uniqueOnly, props: design({ primaryKey: ["id"], distributionKey: ["id"] }), verdict: "silent" },
      {
        source: uniqueOnly,
        props: design({ primaryKey: ["id", "note"], distributionKey: ["id"] }),
        verdict: "finding",
      },
    ],
    outOfScope: { from: "mysql" },
    unknown: { source: {} },
  },
  "adbpg-distribution-key": {
    scope: toAdbpg,
    base: { to: "adb-postgresql", source: shop(keyed), props: design({ distributionKey: ["note"] }) },
    pass: { props: design({ distributionKey: ["ID"] }) },
    fail: [
      {},
      { title: "from the job alone", source: {}, props: design({ primaryKey: ["a"], distributionKey: ["b"] }) },
      { destination: distributed("CREATE TABLE t (id int KEY, b int UNIQUE)", "id"), says: "Key (b)" },
    ],
    boundary: { props: design({ primaryKey: ["id", "note"], distributionKey: ["note"] }), verdict: "silent" },
    outOfScope: { to: "adb-mysql-3" },
    unknown: { destination: shop(keyed), says: "distributedBy" },
  },
  "adbpg-no-append-optimized": {
    scope: toAdbpg,
    base: { to: "adb-postgresql", props: tables("t"), destination: declared(keyed, { appendOptimized: true }) },
    pass: { destination: declared(keyed, { appendOptimized: false }) },
    fail: { objects: ["shop.t"] },
    boundary: { props: design({ as: "fresh" }), verdict: "silent" },
    outOfScope: { from: "mysql" },
    unknown: { destination: shop(keyed) },
  },
  "adbpg-missing-columns": {
    scope: toAdbpg,
    base: {
      to: "adb-postgresql",
      source: shop(keyed),
      props: tables("t"),
      destination: shop("CREATE TABLE t (id int KEY)"),
    },
    pass: { destination: shop(keyed) },
    fail: { objects: ["shop.t.note"] },
    boundary: { props: design({ columns: ["id"] }), verdict: "advisory", says: "leaves out note" },
    outOfScope: { to: "adb-mysql-3" },
    unknown: { source: {} },
  },
  "adbpg-zero-dates": {
    scope: (source, destination) => is.P(source) && destination === "adb-postgresql",
    base: { to: "adb-postgresql", source: scanned(dated, { zeroDates: "yes" }) },
    pass: [{ source: scanned(dated, { zeroDates: "no" }) }, { source: shop(keyed) }],
    fail: { objects: ["shop.t.at"], says: "UPDATE `shop`.`t` SET `at`" },
    boundary: { destination: shop("CREATE TABLE t (id int KEY, at timestamp NULL)"), verdict: "silent" },
    outOfScope: { from: "db2" },
    unknown: { source: dated },
  },
};
