import { isObject, own } from "../../../model/json";
import { UNKNOWN } from "../../../model/unknown";
import { cached } from "../../../policies/collections";
import { resourceTypes, SECRET, type Resource } from "../../../policies/resource";
import { deeper } from "../limits";
import type { Block } from "./modules";

/** Pulumi's provider is made from Terraform's, so each resource has the same attributes in both. */
export const pulumiTypes: ReadonlyMap<string, string> = new Map([
  ["alicloud_dts_synchronization_job", resourceTypes.officialJob],
  ["alicloud_dts_synchronization_instance", resourceTypes.officialSyncInstance],
  ["alicloud_dts_instance", resourceTypes.officialInstance],
  ["alicloud_polardb_cluster", resourceTypes.polardbCluster],
  ["alicloud_polardb_database", resourceTypes.polardbDatabase],
  ["alicloud_polardb_endpoint", resourceTypes.polardbEndpoint],
  ["alicloud_polardb_cluster_endpoint", resourceTypes.polardbClusterEndpoint],
  ["alicloud_polardb_primary_endpoint", resourceTypes.polardbPrimaryEndpoint],
  ["alicloud_polardb_endpoint_address", resourceTypes.polardbEndpointAddress],
  ["alicloud_polardb_parameter_group", resourceTypes.polardbParameterGroup],
  ["alicloud_polardb_account", resourceTypes.polardbAccount],
  ["alicloud_db_instance", resourceTypes.rdsInstance],
  ["alicloud_db_readonly_instance", resourceTypes.rdsReadOnlyInstance],
  ["alicloud_rds_clone_db_instance", resourceTypes.rdsClone],
  ["alicloud_rds_ddr_instance", resourceTypes.rdsRestored],
  ["alicloud_db_connection", resourceTypes.rdsConnection],
  ["alicloud_rds_parameter_group", resourceTypes.rdsParameterGroup],
  ["alicloud_db_backup_policy", resourceTypes.rdsBackupPolicy],
  ["alicloud_db_database", resourceTypes.rdsDatabase],
  ["alicloud_rds_account", resourceTypes.rdsAccount],
  ["alicloud_elasticsearch_instance", resourceTypes.elasticsearchInstance],
]);

const names = new Map<string, string>();

const respell = (name: string): string =>
  name.replace(/(?<=[a-z\d])_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());

export const camelCase = (name: string): string => cached(names, name, respell);

/** A value, and two more of its shape that are `true` where it is unknown and where it is sensitive. */
export interface Marked {
  value: unknown;
  unknown?: unknown;
  sensitive?: unknown;
}

/** The part of a value under one key, converted. */
function convertPart({ value, unknown, sensitive }: Marked, key: PropertyKey, depth: number): unknown {
  // A mark on a whole resource covers each attribute.
  return convert(own(value, key), own(unknown, key), sensitive === true || own(sensitive, key), deeper(depth));
}

function fieldsOf(marked: Marked, keys: Iterable<string>, depth: number): Resource["props"] {
  const fields: Record<string, unknown> = {};
  for (const key of keys) {
    const field = convertPart(marked, key, depth);
    // No attribute has that name, and to assign it would set the prototype.
    if (field !== undefined && key !== "__proto__") fields[camelCase(key)] = field;
  }
  return fields;
}

/** An unknown attribute is missing from the value itself. */
function keysOf({ value, unknown }: Marked): string[] {
  return Object.keys({ ...(isObject(value) && value), ...(isObject(unknown) && unknown) });
}

function convert(value: unknown, unknown: unknown, sensitive: unknown, depth: number): unknown {
  if (unknown === true) return UNKNOWN;
  // A state holds an empty string for what was never set.
  if (value === null || value === undefined || value === "") return undefined;
  if (sensitive === true) return SECRET;
  if (typeof value !== "object") return value;
  const marked = { value, unknown, sensitive };
  return Array.isArray(value)
    ? value.map((_, index) => convertPart(marked, index, depth))
    : fieldsOf(marked, keysOf(marked), depth);
}

/**
 * A resource's inputs. An attribute that the user left out and the provider computes looks just like an unknown one, so
 * only those in the block count. A `dynamic` block is not listed there, but gives a list.
 */
export function propsOf(marked: Marked, block: Block | undefined): Resource["props"] {
  if (!block) return fieldsOf(marked, keysOf(marked), 0);
  const { expressions = {} } = block;
  const keys = Object.keys(expressions).filter((key) => own(expressions[key], "constant_value") !== null);
  const values = isObject(marked.value) ? marked.value : {};
  for (const key in values) if (Array.isArray(values[key]) && !keys.includes(key)) keys.push(key);
  return fieldsOf(marked, keys, 0);
}
