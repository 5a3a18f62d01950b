import { isIP } from "node:net";
import type { Database, DatabaseKind } from "../cloud";
import { Refusal, required } from "../errors";
import type { World } from "../world";
import type { Endpoint } from "./state";

const SELF_MANAGED = new Set(["OTHER", "ECS", "EXPRESS", "CEN", "DG"]);
/** What these types put in `InstanceID` is not documented, so it is not demanded. */
const ID_OPTIONAL = new Set(["OTHER", "DATAHUB", "ODPS"]);

const KINDS = new Map<string, DatabaseKind>([
  ["POLARDB", "polardb-mysql"],
  ["RDS", "rds-mysql"],
  ["DISTRIBUTED_POLARDBX10", "polardbx-1"],
  ["ADB30", "adb-mysql-3"],
  ["ELK", "elasticsearch"],
]);

/** The listed database behind an endpoint, if it is a cloud instance that exists. */
export function databaseAt(world: World, endpoint: Endpoint | undefined): Database | undefined {
  if (!endpoint?.instanceId || isSelfManaged(endpoint)) return undefined;
  const type = endpoint.instanceType.toUpperCase();
  // Both versions of AnalyticDB for MySQL have the type ADS; the engine tells them apart.
  const kind = KINDS.get(type === "ADS" ? (endpoint.engine?.toUpperCase() ?? type) : type);
  const { databases } = world;
  return (kind && databases.find(endpoint.instanceId, kind)) ?? databases.find(endpoint.instanceId, "other");
}

export function connects(world: World, endpoint: Endpoint | undefined): boolean {
  if (!endpoint?.instanceId || isSelfManaged(endpoint)) return true;
  const database = databaseAt(world, endpoint);
  if (!database?.accounts) return database !== undefined;
  return Object.entries(database.accounts).some(
    ([user, password]) => user === endpoint.user && password === endpoint.password,
  );
}

export function isSamePlace(a: Endpoint | undefined, b: Endpoint | undefined): boolean {
  return a?.instanceId === b?.instanceId && a?.ip === b?.ip && a?.port === b?.port;
}

/** Refuses an endpoint that lacks what its type needs, or that DTS is documented to reject. */
export function checkEndpoint(world: World, endpoint: Endpoint, prefix: string): void {
  const type = endpoint.instanceType.toUpperCase();
  if (!ID_OPTIONAL.has(type)) required(endpoint.instanceId, `${prefix}InstanceID`);
  if (isSelfManaged(endpoint)) {
    if (type !== "ECS") required(endpoint.ip, `${prefix}IP`);
    required(endpoint.port, `${prefix}Port`);
  } else {
    required(endpoint.region, `${prefix}Region`);
  }
  if (endpoint.ownerId) required(endpoint.role, `${prefix}Role`);
  if (endpoint.role?.startsWith("acs:")) throw new Refusal("AssumeRoleFail", "Give the role's name, not its ARN.");
  if (endpoint.engine?.toUpperCase() === "KAFKA" && endpoint.ip?.split(",").some((address) => !isIP(address))) {
    throw new Refusal("InvalidParameter.KafkaHostInvalid", "Kafka brokers must be given by IP address.", 403);
  }
  checkStorage(world, databaseAt(world, endpoint));
}

function checkStorage(world: World, database: Database | undefined): void {
  if (database?.kind !== "polardbx-1") return;
  if (database.storageType === "POLARDB") {
    throw new Refusal("DbTypeNotSupport.PolarDBRDS", "PolarDB-X 1.0 on PolarDB storage is not supported.", 403);
  }
  if (database.storage.some((id) => world.databases.find(id, "rds-mysql")?.type === "Readonly")) {
    throw new Refusal("DbTypeNotSupport.OnlyReadRDS", "PolarDB-X 1.0 on read-only RDS is not supported.", 403);
  }
}

function isSelfManaged(endpoint: Endpoint): boolean {
  return SELF_MANAGED.has(endpoint.instanceType.toUpperCase());
}
