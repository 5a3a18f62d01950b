import type { PrecheckFailure } from "../alicloud/job-reads";
import { skippablePrecheck } from "../model/settings";
import type { Operation } from "./operation";

const connect = (side: string): [string, string] => [
  `DTS cannot connect to the ${side}`,
  `Check ${side}.user and ${side}.password, the address, and that the database's allowlist admits DTS's servers.`,
];

/** DTS reports an item by a key, and its remedy by another key. */
const explanations = new Map<string, [problem: string, remedy: string]>([
  ["CHECK_CONN_SRC", connect("source")],
  ["CHECK_CONN_DEST", connect("destination")],
  [
    "CHECK_AUTH_SRC",
    [
      "The source account lacks privileges",
      "Grant it SELECT on the objects, SHOW VIEW, REPLICATION CLIENT and REPLICATION SLAVE.",
    ],
  ],
  [
    "CHECK_AUTH_DEST",
    ["The destination account lacks privileges", "Let it read, write and create in the destination databases."],
  ],
  [
    "CHECK_BINLOG_ON",
    ["The source's binary log is off", "Set loose_polar_log_bin to ON on PolarDB, or log_bin on MySQL."],
  ],
  ["CHECK_BINLOG_MODE", ["The source's binary log is not row-based", "Set binlog_format to ROW."]],
  ["CHECK_BINLOG_ROW_IMAGE", ["The source logs partial rows", "Set binlog_row_image to FULL."]],
  [
    "CHECK_BINLOG_EXIST",
    ["Binary log files are missing on the source", "Purge the entries of missing files, and keep logs for longer."],
  ],
  ["CHECK_SERVER_ID", ["DTS cannot use the source's server_id", "Set server_id to an integer above 1."]],
  [
    "CHECK_ENGINE",
    ["A selected table has a storage engine that DTS cannot read", "Convert it to InnoDB, or leave it out."],
  ],
  [
    "CHECK_MYSQL_PASSOWRD_FORMAT",
    ["The source uses MySQL's old password format", "Turn old_passwords off and set the password again."],
  ],
  ["CHECK_SRC", ["DTS does not support the source's version", "Upgrade the source."]],
  ["CHECK_SQL_MODE", ["The two ends differ in sql_mode", "Give both the same sql_mode."]],
  ["CHECK_SAME_USER", ["An account of the same name exists at the destination", "Rename or drop it."]],
  [
    "CHECK_SAME_OBJ",
    ["A selected table exists at the destination", 'Drop it, rename it with `as`, or set `existingTables: "keep"`.'],
  ],
  ["CHECK_DEST_TABLE_EMPTY", ["A destination table holds rows", 'Empty it, or set `existingTables: "keep"`.']],
  [
    "CHECK_TOPOLOGY",
    [
      "With the other DTS jobs on these databases, this one forms an unsupported topology",
      "Remove the job that closes the loop.",
    ],
  ],
]);

const MESSAGE_KEY = /^[A-Z0-9_]+$/;

export function explainPrecheck(operation: Operation, failures: PrecheckFailure[], { skippable = false } = {}): string {
  if (failures.length === 0) return "  DTS names no failed item. See the job's precheck in the DTS console.";
  const lines = failures.flatMap(({ item, details }) => {
    const [problem, remedy] = explanations.get(item) ?? [
      "A check failed",
      "See the job's precheck in the DTS console.",
    ];
    const skip =
      skippable && skippablePrecheck.safeParse(item).success ? ` To accept it, add "${item}" to \`skipPrecheck\`.` : "";
    const said = details
      .filter((text) => !MESSAGE_KEY.test(text))
      .map((text) => `    DTS says: ${operation.redact(text)}`);
    return [`  - ${problem} (${item}).`, ...said, `    ${remedy}${skip}`];
  });
  return lines.join("\n");
}
