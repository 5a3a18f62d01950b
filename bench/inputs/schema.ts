import type { FactsEntry } from "../../model/facts/file";
import { formatFactsFile } from "../../model/facts/format";
import type { ServerFacts } from "../../model/facts/server";
import { readDump } from "../../mysql";
import { Random, times } from "./random";

const nouns = ["order", "item", "customer", "invoice", "shipment", "coupon", "ledger", "订单"];

const columnTypes = [
  "int DEFAULT NULL",
  "bigint unsigned NOT NULL DEFAULT '0'",
  "tinyint(1) NOT NULL DEFAULT '1'",
  "decimal(12,2) NOT NULL DEFAULT '0.00'",
  "varchar(64) DEFAULT NULL",
  "varchar(255) NOT NULL DEFAULT '' COMMENT 'the customer''s own words; 备注'",
  "char(36) CHARACTER SET ascii COLLATE ascii_general_ci NOT NULL",
  "mediumtext",
  "json DEFAULT NULL",
  "enum('new','paid','sent') NOT NULL DEFAULT 'new'",
  "datetime(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3)",
  "timestamp NULL DEFAULT NULL ON UPDATE CURRENT_TIMESTAMP",
];

export const tableName = (index: number): string => `${nouns[index % nouns.length]}_${index}`;

/** 4 to 20 columns. A `flawed` table has no key. */
function createTable(index: number, random: Random, flawed: boolean): string {
  const lines = [
    "`id` bigint unsigned NOT NULL",
    "`parent_id` bigint unsigned DEFAULT NULL",
    "`code` varchar(32) NOT NULL",
    ...times(1 + random.below(17), (n) => `\`${random.pick(nouns)}_${n}\` ${random.pick(columnTypes)}`),
    !flawed && "PRIMARY KEY (`id`)",
    !flawed && random.oneIn(2) && "UNIQUE KEY `code` (`code`)",
    random.oneIn(2) && "KEY `parent` (`parent_id`,`code`)",
  ];
  const name = `\`${tableName(index)}\``;
  return `--
-- Table structure for table ${name}
--

DROP TABLE IF EXISTS ${name};
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE ${name} (
  ${lines.filter(Boolean).join(",\n  ")}
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;
/*!40101 SET character_set_client = @saved_cs_client */;
`;
}

/** A schema as mysqldump writes it. With `flaws`, one table in 20 has no key. */
export function dumpOf(databases: readonly string[], tablesEach: number, { flaws = false } = {}): string {
  const random = new Random(11);
  return databases
    .flatMap((name) => [
      `CREATE DATABASE /*!32312 IF NOT EXISTS*/ \`${name}\` /*!40100 DEFAULT CHARACTER SET utf8mb4 */;`,
      `USE \`${name}\`;`,
      ...times(tablesEach, (index) => createTable(index, random, flaws && random.oneIn(20))),
    ])
    .join("\n");
}

const healthy: ServerFacts = {
  version: "8.0.33",
  logEnabled: true,
  logRetentionHours: 168,
  binlogRowImage: "FULL",
  serverCharset: "utf8mb4",
  lowerCaseTableNames: 1,
};

/** A facts file of healthy servers. Each is given by its id and its dump, which may be empty. */
export function factsFileOf(servers: readonly (readonly [id: string, dump: string])[]): string {
  const entries = servers.map(([id, text]): FactsEntry => {
    const { databases } = text ? readDump([{ path: id, text }]).facts : { databases: [] };
    return { id, facts: { ...healthy, databases, allDatabasesListed: true } };
  });
  return formatFactsFile({ version: 1, servers: entries });
}
