import attributes from "./attributes.json";
import { Random, times } from "./random";
import { tableName } from "./schema";
import { REGION } from "./stack";

/** A resource block. `attributes.json` lists what a real plan adds to it, as null or as unknown. */
interface Block {
  type: keyof typeof attributes;
  name: string;
  values: Record<string, string | boolean | Record<string, string>[]>;
  /** The blocks whose ids it takes. */
  references?: Record<string, Block>;
}

const addressOf = ({ type, name }: Block): string => `${type}.${name}`;

function mapValues<From, To>(object: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
}

function planEntries(block: Block): { planned: object; change: object; configured: object } {
  const { type, name, values, references = {} } = block;
  const identity = { address: addressOf(block), mode: "managed", type, name };
  const provider_name = "registry.terraform.io/aliyun/alicloud";
  const unset = (names: string, value: unknown): object =>
    Object.fromEntries(names.split(" ").flatMap((key) => (key in values || key in references ? [] : [[key, value]])));
  const after = { ...unset(attributes[type].optional, null), ...values };
  const after_unknown = { ...unset(attributes[type].computed, true), ...mapValues(references, () => true) };
  const constant = (constant_value: unknown): object => ({ constant_value });
  const expressions = {
    ...mapValues(values, (value) =>
      Array.isArray(value) ? value.map((each) => mapValues(each, constant)) : constant(value),
    ),
    ...mapValues(references, (target) => ({ references: [`${addressOf(target)}.id`, addressOf(target)] })),
  };
  const change = {
    actions: ["create"],
    before: null,
    after,
    after_unknown,
    before_sensitive: false,
    after_sensitive: {},
  };
  return {
    planned: { ...identity, provider_name, schema_version: 0, values: after, sensitive_values: {} },
    change: { ...identity, provider_name, change },
    configured: { ...identity, provider_config_key: "alicloud", expressions, schema_version: 0 },
  };
}

function planText(blocks: Block[]): string {
  const entries = blocks.map(planEntries);
  return JSON.stringify({
    format_version: "1.2",
    planned_values: { root_module: { resources: entries.map(({ planned }) => planned) } },
    resource_changes: entries.map(({ change }) => change),
    configuration: { root_module: { resources: entries.map(({ configured }) => configured) } },
    complete: true,
    errored: false,
  });
}

interface Cluster extends Block {
  /** The rule that a job breaks by reading from it, and by creating tables in it. */
  breaks: { source?: string; destination?: string };
}

/** One in ten has one wrong setting. */
function cluster(index: number, random: Random): Cluster {
  const flaw = random.oneIn(10) ? random.pick(["polardb-binlog-enabled", "binlog-retention", "charset"]) : undefined;
  return {
    type: "alicloud_polardb_cluster",
    name: `db${index}`,
    breaks: flaw === "charset" ? { destination: "destination-server-charset" } : { source: flaw },
    values: {
      db_type: "MySQL",
      db_version: "8.0",
      loose_polar_log_bin: flaw === "polardb-binlog-enabled" ? "OFF" : "ON",
      parameters: [
        { name: "binlog_expire_logs_seconds", value: flaw === "binlog-retention" ? "86400" : "604800" },
        { name: "character_set_server", value: flaw === "charset" ? "latin1" : "utf8mb4" },
      ],
    },
  };
}

function bothEnds(values: Record<string, string>): Record<string, string> {
  const ends = ["source", "destination"];
  return Object.fromEntries(
    ends.flatMap((end) => Object.entries(values).map(([key, value]) => [`${end}_endpoint_${key}`, value])),
  );
}

const engine = { engine_name: "PolarDB", region: REGION };

function instance(name: string, twoWay: boolean): Block {
  const sync_architecture = twoWay ? "bidirectional" : "oneway";
  const values = { ...bothEnds(engine), instance_class: "small", payment_type: "PayAsYouGo", sync_architecture };
  return { type: "alicloud_dts_synchronization_instance", name, values };
}

/** With no tables, the whole database. */
function dbList(database: string, tables: number): string {
  const Table = Object.fromEntries(times(tables, (n) => [tableName(n), { name: `copy_${n}`, all: true }] as const));
  return JSON.stringify({
    [database]: tables > 0 ? { name: database, all: false, Table } : { name: database, all: true },
  });
}

/**
 * A plan as `terraform show -json` prints it, of new jobs between new clusters; a tenth of the jobs are in two-way links.
 * `planted` has each violation of the five limits in `limits.rego`, as `RULE ADDRESS`.
 */
export function terraformPlan(jobCount: number, clusterCount: number): { text: string; planted: string[] } {
  const random = new Random(3);
  const clusters = times(clusterCount, (index) => cluster(index, random));
  const blocks: Block[] = [...clusters];
  const planted: string[] = [];
  let jobs = 0;

  function addJob(on: Block, [from, to]: [number, number], list: string, direction: string, breaks?: string): void {
    const [source, destination] = [from, to].map((n) => clusters[n % clusterCount]) as [Cluster, Cluster];
    const loads = direction === "Forward";
    const job: Block = {
      type: "alicloud_dts_synchronization_job",
      name: `job${jobs++}`,
      references: {
        dts_instance_id: on,
        source_endpoint_instance_id: source,
        destination_endpoint_instance_id: destination,
      },
      values: {
        ...bothEnds({ ...engine, instance_type: "PolarDB", user_name: "dts", password: "benchmark-only" }),
        structure_initialization: loads,
        data_initialization: loads,
        data_synchronization: true,
        synchronization_direction: direction,
        db_list: list,
      },
    };
    blocks.push(...(loads ? [on, job] : [job]));
    const broken = [source.breaks.source, loads && destination.breaks.destination, breaks];
    planted.push(...broken.flatMap((rule) => (rule ? `${rule} ${addressOf(job)}` : [])));
  }

  for (let link = 0; link < Math.floor(jobCount / 20); link++) {
    // The first two links meet at one cluster.
    const [a, b] = link === 1 ? [1, 2] : [2 * link, 2 * link + 1];
    const on = instance(`link${link}`, true);
    const breaksFrom = (end: number): string | undefined => (end === 1 ? "two-way-pair-only" : undefined);
    addJob(on, [a, b], dbList("shop", 0), "Forward", breaksFrom(a));
    addJob(on, [b, a], dbList("shop", 0), "Reverse", breaksFrom(b));
  }
  while (jobs < jobCount) {
    const from = random.below(clusterCount);
    const tooMany = jobs % 500 === 499;
    const list = dbList(`shop${jobs}`, tooMany ? 1001 : random.below(6));
    const to = from + 1 + random.below(clusterCount - 1);
    addJob(instance(`sync${jobs}`, false), [from, to], list, "Forward", tooMany ? "table-count-limit" : undefined);
  }
  return { text: planText(blocks), planted: planted.sort() };
}
