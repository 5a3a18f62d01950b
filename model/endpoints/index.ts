import * as z from "zod";
import * as adbMysql2 from "./adb-mysql-2";
import * as adbMysql3 from "./adb-mysql-3";
import * as adbPostgresql from "./adb-postgresql";
import * as custom from "./custom";
import * as datahub from "./datahub";
import * as db2 from "./db2";
import * as elasticsearch from "./elasticsearch";
import * as kafka from "./kafka";
import type { Kind } from "./kind";
import * as maxcompute from "./maxcompute";
import * as mysql from "./mysql";
import * as oracle from "./oracle";
import * as polardbMysql from "./polardb-mysql";
import * as polardbx1 from "./polardbx-1";
import * as polardbx2 from "./polardbx-2";
import * as postgresql from "./postgresql";
import * as rdsMysql from "./rds-mysql";
import * as redis from "./redis";
import * as selectdb from "./selectdb";

/** Each module exports its `kind`, and a `source` schema, a `destination` schema or both. */
const modules = {
  "polardb-mysql": polardbMysql,
  "rds-mysql": rdsMysql,
  mysql,
  "polardbx-1": polardbx1,
  "polardbx-2": polardbx2,
  db2,
  oracle,
  "adb-mysql-2": adbMysql2,
  "adb-mysql-3": adbMysql3,
  "adb-postgresql": adbPostgresql,
  datahub,
  elasticsearch,
  kafka,
  maxcompute,
  selectdb,
  redis,
  postgresql,
  custom,
};

export type KindName = keyof typeof modules;
export type Side = "source" | "destination";

export const kindNames = Object.keys(modules) as KindName[];
export const sides: readonly Side[] = ["source", "destination"];

type SchemaFor<S extends Side> = Extract<(typeof modules)[KindName], Record<S, unknown>>[S];

function schemasFor<S extends Side>(side: S): [SchemaFor<S>, ...SchemaFor<S>[]] {
  const schemas = Object.values(modules).flatMap((module): unknown[] =>
    side in module ? [Reflect.get(module, side)] : [],
  );
  return schemas as [SchemaFor<S>, ...SchemaFor<S>[]];
}

export const source = z.discriminatedUnion("kind", schemasFor("source"));
export const destination = z.discriminatedUnion("kind", schemasFor("destination"));

export type Source = z.infer<typeof source>;
export type Destination = z.infer<typeof destination>;

type AnyEndpoint = Source | Destination;
type FieldOf<T> = T extends unknown ? keyof T : never;
type ValueOf<T, K extends PropertyKey> = T extends unknown ? (K extends keyof T ? T[K] : never) : never;

/** An endpoint of any kind on either side, for code that treats them alike. One decoded from DTS may lack any field. */
export type Endpoint = { kind: KindName } & { [K in Exclude<FieldOf<AnyEndpoint>, "kind">]?: ValueOf<AnyEndpoint, K> };

export function kindOf(endpoint: Pick<Endpoint, "kind">): Kind {
  return modules[endpoint.kind].kind;
}

/** Whether the kind has that field on either side. */
export function hasField(kind: KindName, field: keyof Endpoint): boolean {
  const module: { source?: z.ZodObject; destination?: z.ZodObject } = modules[kind];
  return field in (module.source?.shape ?? {}) || field in (module.destination?.shape ?? {});
}

/** Whether DTS reaches the endpoint by an access method and an address, rather than by the id of a cloud instance. */
export function isSelfManaged(endpoint: Endpoint): boolean {
  return hasField(endpoint.kind, "access") && !(kindOf(endpoint).instanceType && endpoint.instanceId);
}

/** The name under which facts and the topology know a database. */
export function databaseId(endpoint: Endpoint): string | undefined {
  const { id, instanceId, project, host, port, access } = endpoint;
  const machine = host ?? (access?.via === "ecs" ? access.instanceId : undefined);
  return id ?? instanceId ?? project ?? (machine && port ? `${machine}:${port}` : machine);
}
