import { hasField, isSelfManaged, kindNames, kindOf, type Endpoint, type KindName, type Side } from "../endpoints";
import type { Access } from "../endpoints/fields";
import type { JsonObject } from "../json";
import { decodeFields, encodeFields, readFields, setting, text, type Bindings } from "./bindings";

/** One side of ConfigureDtsJob, without the `SourceEndpoint` or `DestinationEndpoint` before each name. */
export type FlatEndpoint = Partial<
  Record<
    | "InstanceType"
    | "EngineName"
    | "InstanceID"
    | "Region"
    | "IP"
    | "Port"
    | "UserName"
    | "Password"
    | "DatabaseName"
    | "OracleSID"
    | "OwnerID"
    | "Role",
    string
  >
>;

const accessMethods = {
  public: { instanceType: "OTHER", idField: undefined },
  ecs: { instanceType: "ECS", idField: "instanceId" },
  "express-connect": { instanceType: "EXPRESS", idField: "vpcId" },
  cen: { instanceType: "CEN", idField: "vpcId" },
  "database-gateway": { instanceType: "DG", idField: "gatewayId" },
} as const;

const shared = {
  region: text("Region"),
  instanceId: text("InstanceID"),
  host: text("IP"),
  user: text("UserName"),
  password: text("Password"),
};

function flatBindings(kind: KindName): Bindings {
  const { fields } = kindOf({ kind });
  return fields ? { ...shared, ...fields } : shared;
}

const prefixes = { source: "src", destination: "dest" };

const tlsBindings = (side: Side): Bindings => ({
  tls: setting(`${prefixes[side]}SSL`, [
    [false, "0"],
    [true, "1"],
  ]),
});

const tls = { source: tlsBindings("source"), destination: tlsBindings("destination") };

function reserveBindings(kind: KindName, side: Side): Bindings {
  const common = hasField(kind, "tls") ? tls[side] : {};
  const { destinationReserve } = kindOf({ kind });
  return side === "destination" && destinationReserve ? { ...common, ...destinationReserve } : common;
}

/** Despite its name, this Reserve key holds the id of a Cloud Enterprise Network. */
const cenKey = (side: Side): string => `${prefixes[side]}InstanceId`;

export function encodeEndpoint(endpoint: Endpoint, side: Side): { flat: FlatEndpoint; reserve: JsonObject } {
  const { instanceType, engine } = kindOf(endpoint);
  const { access = { via: "public" }, overrides, owner, port } = endpoint;
  const flat: FlatEndpoint = {
    InstanceType: instanceType,
    EngineName: engine,
    Port: port?.toString(),
    OwnerID: owner?.accountId,
    Role: owner?.role,
    ...encodeFields(flatBindings(endpoint.kind), endpoint),
  };
  const reserve = encodeFields(reserveBindings(endpoint.kind, side), endpoint);

  if (isSelfManaged(endpoint)) {
    const method = accessMethods[access.via];
    flat.InstanceType = method.instanceType;
    flat.InstanceID = method.idField && (Reflect.get(access, method.idField) as string);
    if (access.via === "cen") reserve[cenKey(side)] = access.cenId;
  }
  flat.InstanceType = overrides?.instanceType ?? flat.InstanceType;
  flat.EngineName = overrides?.engine ?? flat.EngineName;
  flat.InstanceID = overrides?.instanceId ?? flat.InstanceID;
  return { flat, reserve };
}

export function purchaseEngineOf(endpoint: Endpoint): string | undefined {
  const { purchaseEngine, engine } = kindOf(endpoint);
  return endpoint.overrides?.purchaseEngine ?? purchaseEngine ?? engine ?? endpoint.engine;
}

export function sameName(a: string | undefined, b: string | undefined): boolean {
  return a?.trim().toLowerCase() === b?.trim().toLowerCase();
}

function accessMethodOf({ InstanceType }: FlatEndpoint): Access["via"] | undefined {
  const methods = Object.keys(accessMethods) as Access["via"][];
  return methods.find((via) => sameName(accessMethods[via].instanceType, InstanceType));
}

function recognize(flat: FlatEndpoint): KindName {
  const named = (name: string): boolean => sameName(name, flat.EngineName);
  const ofEngine = kindNames.filter((kind) => {
    const { engine = "", engineAliases = [] } = kindOf({ kind });
    return engine !== "" && [engine, ...engineAliases].some(named);
  });
  if (accessMethodOf(flat)) {
    // A PolarDB cluster that is entered by address is a self-managed MySQL to DTS.
    return ofEngine.find((kind) => hasField(kind, "access")) ?? (named("PolarDB") ? "mysql" : "custom");
  }
  const ofType = kindNames.filter(
    (kind) => flat.InstanceType && sameName(kindOf({ kind }).instanceType, flat.InstanceType),
  );
  // The engine defaults to MySQL, and people leave it at that for the other members of the family.
  const engineSaysLittle = !flat.EngineName || named("MySQL");
  const likely = ofType.filter((kind) => kind !== "postgresql");
  return (
    ofEngine.find((kind) => ofType.includes(kind)) ??
    (engineSaysLittle && likely.length === 1 ? likely[0] : undefined) ??
    (ofType.length === 0 && !engineSaysLittle ? ofEngine[0] : undefined) ??
    "custom"
  );
}

const recognized = new Map<string, KindName>();

/** Cached, because even a plan of a thousand jobs has only a few different endpoint types. */
function kindNamedBy(flat: FlatEndpoint): KindName {
  const names = `${flat.InstanceType ?? ""}\n${flat.EngineName ?? ""}`;
  const kind = recognized.get(names) ?? recognize(flat);
  recognized.set(names, kind);
  return kind;
}

/** Reads one side, and returns the Reserve keys that it did not use. Values that are unknown at preview pass through. */
export function decodeEndpoint(
  flat: FlatEndpoint,
  side: Side,
  reserve: JsonObject,
  kind: KindName = kindNamedBy(flat),
): { endpoint: Endpoint; rest: JsonObject } {
  const settings = decodeFields(reserveBindings(kind, side), reserve);
  const fields = Object.assign(readFields(flatBindings(kind), flat), settings.fields, { port: Number(flat.Port) });
  const endpoint: Endpoint = { kind };
  for (const field of Object.keys(fields)) {
    if (fields[field] && hasField(kind, field as keyof Endpoint)) Reflect.set(endpoint, field, fields[field]);
  }
  // The service names the account even when it is the caller's own; only a role shows that it is another.
  if (flat.Role && flat.OwnerID) endpoint.owner = { accountId: flat.OwnerID, role: flat.Role };

  const via = hasField(kind, "access") ? accessMethodOf(flat) : undefined;
  if (via) {
    delete endpoint.instanceId;
    const { idField } = accessMethods[via];
    if (idField) endpoint.access = { via, [idField]: flat.InstanceID } as Access;
  } else if (hasField(kind, "access") && !isSelfManaged(endpoint)) {
    // The service fills in the address of a cloud instance.
    delete endpoint.host;
    delete endpoint.port;
  }
  if (via !== "cen") return { endpoint, rest: settings.rest };
  const { [cenKey(side)]: cenId, ...rest } = settings.rest;
  return { endpoint: { ...endpoint, access: { ...endpoint.access, cenId } as Access }, rest };
}

/** Whether ModifyDtsJobEndpoint, which changes an address or a user, knows this type and engine. */
export function canRepoint({ InstanceType = "", EngineName = "" }: FlatEndpoint): boolean {
  return /^(rds|polardb|greenplum|ecs|express|other)$/i.test(InstanceType) && !/^(db2|oracle)$/i.test(EngineName);
}

/** DTS fills in fields that were never sent and blanks others, so a field counts only if both sides have it. */
export function agree(ours: string | undefined, theirs: string | undefined): boolean {
  return !ours || !theirs || sameName(ours, theirs);
}
