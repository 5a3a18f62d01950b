import { is, type RuleCases } from "../harness";
import { among, declared, empty, keyed, keyless, shop, tables } from "./fixtures";

const sharded = (sharding) => declared(keyed, { sharding });
const priced = (type, storageOf = "px-1") => ({ ...shop(`CREATE TABLE t (id int KEY, price ${type})`), storageOf });
const indexed = (more) =>
  declared(keyed, { indexes: [{ name: "g", kind: "plain", parts: [{ column: "note" }], ...more }] });

export const polardbxCases: Record<string, RuleCases> = {
  "polardbx-primary-key": {
    scope: is.X,
    base: { from: "polardbx-1", source: shop(keyless), destination: shop(keyed) },
    pass: [{ source: shop(keyed) }, { source: shop(keyed), to: "kafka", destination: {} }],
    fail: [
      { destination: shop(keyless), objects: ["shop.t"] },
      { source: shop(keyed), destination: shop(keyless), says: "on dst" },
    ],
    boundary: { source: shop("CREATE TABLE t (id int NOT NULL UNIQUE)"), verdict: "finding" },
    outOfScope: { from: "polardb-mysql" },
    unknown: { source: shop(keyed), destination: {} },
  },
  "polardbx-no-gsi": {
    scope: is.X,
    base: { from: "polardbx-1", source: indexed({ global: true }) },
    pass: { source: shop(keyed) },
    fail: { says: "DROP INDEX `g`" },
    boundary: { source: indexed({}), verdict: "silent" },
    outOfScope: { from: "mysql" },
    unknown: { source: {} },
  },
  "polardbx-two-way-no-float": {
    scope: (source, destination, twoWay) =>
      twoWay && source === destination && among("polardbx-1", "rds-mysql")(source),
    base: {
      twoWay: true,
      from: "rds-mysql",
      to: "rds-mysql",
      source: priced("double"),
      destination: { ...empty, storageOf: "px-2" },
    },
    pass: { source: priced("int") },
    fail: [{ objects: ["shop.t.price"] }, { from: "polardbx-1", to: "polardbx-1", source: priced("float(7,2)") }],
    boundary: { source: priced("decimal(9,2)"), verdict: "silent" },
    outOfScope: [{ twoWay: false }, { title: "ordinary RDS instances", destination: empty }],
    unknown: { source: { storageOf: "px-1" } },
  },
  "polardbx-business-tables-only": {
    scope: is.X,
    base: { from: "polardbx-1", props: tables("t", "drds_global_tx_log") },
    pass: { props: {}, source: shop(keyed) },
    fail: [
      { objects: ["shop.drds_global_tx_log"] },
      { props: { objects: [{ database: "mysql" }] } },
      { props: {}, source: shop("CREATE TABLE __drds_heartbeat__ (id int)") },
    ],
    boundary: { props: tables("drds_orders"), verdict: "silent" },
    outOfScope: { from: "mysql" },
    unknown: { props: {} },
  },
  "polardbx-same-sharding": {
    scope: (source, destination) => is.X(source) && is.X(destination),
    base: {
      from: "polardbx-1",
      to: "polardbx-1",
      source: sharded("dbpartition by hash(id)"),
      destination: sharded("dbpartition by hash(note)"),
    },
    pass: { destination: sharded("dbpartition by hash(id)") },
    fail: { objects: ["shop.t"] },
    boundary: { destination: sharded("DBPARTITION BY HASH (`id`)"), verdict: "silent" },
    outOfScope: { to: "mysql" },
    unknown: [{ source: shop(keyed), destination: shop(keyed) }, { destination: {} }],
  },
};
