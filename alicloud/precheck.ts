import * as z from "zod";
import type { Direction } from "../model/direction";
import { isSelfManaged, type Side } from "../model/endpoints";
import { ask, tell, type Dts } from "./dts";
import { readAllPages, rowsOf, totalCount } from "./paging";
import { optionalText, requiredText } from "./reply";

export interface PrecheckFailure {
  item: string;
  /** DTS's texts, which are often only message keys. */
  details: string[];
  canSkip: boolean;
}

const precheckItem = z.object({
  Item: requiredText,
  State: requiredText,
  CanSkip: optionalText,
  ErrMsg: optionalText,
  ErrDetail: optionalText,
  Logs: z.array(z.object({ ErrData: optionalText, ErrMsg: optionalText })).nullish(),
});

const precheckPage = z.object({ JobId: optionalText, TotalRecordCount: totalCount, JobProgress: rowsOf(precheckItem) });

/** `causes` are the items that stop the job. DTS may fail a precheck for its warnings alone. */
export async function readPrecheck(
  dts: Dts,
  jobId: string,
): Promise<{ precheckId: string | undefined } & Record<"failures" | "warnings" | "causes", PrecheckFailure[]>> {
  let precheckId: string | undefined;
  const items = await readAllPages({
    action: "dts:DescribePreCheckStatus",
    async readPage(PageNo) {
      const params = { DtsJobId: jobId, JobCode: "01", StructType: "before", PageNo };
      const page = await ask(dts, "DescribePreCheckStatus", params, precheckPage);
      precheckId = page.JobId ?? precheckId;
      return { rows: page.JobProgress, total: page.TotalRecordCount };
    },
  });
  const inState = (state: string): PrecheckFailure[] =>
    items
      .filter(({ State }) => State.toLowerCase() === state)
      .map(({ Item, CanSkip, ErrMsg, ErrDetail, Logs }) => {
        const texts = [ErrMsg, ErrDetail, ...(Logs ?? []).flatMap((log) => [log.ErrMsg, log.ErrData])];
        const details = [...new Set(texts)].filter((text) => text !== undefined).map((text) => dts.cloud.redact(text));
        return { item: Item, details, canSkip: CanSkip !== "false" };
      });
  const [failures, warnings] = [inState("failed"), inState("warning")];
  return { precheckId, failures, warnings, causes: failures.length > 0 ? failures : warnings };
}

const addressRanges = z
  .object({ IpList: requiredText })
  .transform(({ IpList }) => IpList.split(/[\s,]+/).filter(Boolean));

/** The address ranges that DTS connects from, which a self-managed database must let in. */
export function readDtsAddresses(dts: Dts, sourceRegion: string, network: "internet" | "vpc"): Promise<string[]> {
  return ask(dts, "WhiteIpList", { Region: sourceRegion, DestinationRegion: dts.region, Type: network }, addressRanges);
}

export function skipPrecheckItems(
  dts: Dts,
  jobId: string,
  precheckId: string | undefined,
  items: string[],
): Promise<void> {
  return tell(dts, "SkipPreCheck", {
    DtsJobId: jobId,
    JobId: precheckId,
    Skip: true,
    SkipPreCheckItems: JSON.stringify(items),
    SkipPreCheckNames: JSON.stringify(items.map((item) => `${item}_DETAIL`)),
  });
}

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

const unreachable = new Map<string, Side>([
  ["CHECK_CONN_SRC", "source"],
  ["CHECK_CONN_DEST", "destination"],
]);

/** DTS adds itself to the allowlist of a cloud instance. The owner of any other database has to. */
async function addressesToAllow(dts: Dts, job: Direction, item: string): Promise<string[]> {
  const side = unreachable.get(item);
  if (!side || !isSelfManaged(job[side])) return [];
  const network = (job[side].access?.via ?? "public") === "public" ? "internet" : "vpc";
  const { region = dts.region } = job.way === "forward" ? job.source : job.destination;
  const ranges = await readDtsAddresses(dts, region, network).catch(() => undefined);
  return ranges ? [`    DTS connects from: ${ranges.join(", ")}`] : [];
}

/** A paragraph for each item, with its remedy. */
export async function explainPrecheck(
  dts: Dts,
  job: Direction,
  items: PrecheckFailure[],
  { skippable = false } = {},
): Promise<string> {
  if (items.length === 0) return "  DTS names no failed item. See the job's precheck in the DTS console.";
  const paragraphs = items.map(async ({ item, details, canSkip }) => {
    const [problem, remedy] = explanations.get(item) ?? [
      "A check did not pass",
      "See the job's precheck in the DTS console.",
    ];
    const skip = skippable && canSkip ? ` To accept it, add "${item}" to \`skipPrecheck\`.` : "";
    const said = details.filter((text) => !MESSAGE_KEY.test(text)).map((text) => `    DTS says: ${text}`);
    return [`  - ${problem} (${item}).`, ...said, `    ${remedy}${skip}`, ...(await addressesToAllow(dts, job, item))];
  });
  return (await Promise.all(paragraphs)).flat().join("\n");
}
