import type { Account } from "../../model/account";
import { decodeEndpoint } from "../../model/codec/endpoint";
import { databaseId, type Endpoint, type KindName, type Side } from "../../model/endpoints";
import { UNKNOWN } from "../../model/unknown";
import { cached, groupBy } from "../collections";
import type { Hidden } from "../hidden";
import type { DeclaredEnd } from "../jobs/ends";
import { resourceTypes, SECRET, type Resource } from "../resource";
import { aliasesOf, namingOf, placeOf, type Naming } from "./aliases";
import { describers } from "./describers";
import type { References } from "./references";

/** One database server. The ends that call it by the same id share this object. */
export interface Database {
  /** The same for all ends that are one server: an id of it, or else the address of the resource that declares it. */
  key: string;
  /** Its id, or else the name of that resource. */
  label: string;
  /** This change creates it. */
  isNew: boolean;
  /** Why it is not known which database this is. */
  unidentified?: Hidden;
  /** The cluster or instance, if the stack declares it. */
  resource?: Resource;
  /** What the cloud API needs in order to describe it. */
  cloudName?: { endpoint: Endpoint; account?: Account };
}

export interface ResolvedEnd extends DeclaredEnd {
  database: Database;
  /** The resource whose address the job connects to, if the job names a cluster or instance by its address. */
  through?: Resource;
}

const isServer = (kind: KindName | undefined) => (resource: Resource) => {
  const describer = describers.get(resource.type);
  return describer !== undefined && describer.kind === kind && !describer.partOf;
};

/** A `custom` endpoint that names a known product is that product. */
function recognized(endpoint: Endpoint): Endpoint {
  if (endpoint.kind !== "custom") return endpoint;
  const names = { InstanceType: endpoint.instanceType, EngineName: endpoint.engine };
  return { ...endpoint, kind: decodeEndpoint(names, "source", {}).endpoint.kind };
}

/** Decides which database each end of a job is. */
export class Databases {
  private readonly byName = new Map<string, Database>();
  private readonly nameOf: Naming;
  private readonly aliases: Map<string, string>;
  private readonly byHost: Map<unknown, Resource>;
  /** Accounts, backup policies and the like, by their server's id or, while that is hidden, by its address. */
  private readonly parts: Map<unknown, Resource[]>;

  constructor(
    resources: readonly Resource[],
    private readonly references: References,
    ends: readonly DeclaredEnd[],
  ) {
    const endpoints = ends.filter(({ idHidden }) => !idHidden).map(({ endpoint }) => recognized(endpoint));
    this.nameOf = namingOf(endpoints);
    this.aliases = aliasesOf(endpoints, this.nameOf);
    const described = resources.filter(({ type }) => describers.has(type));
    this.byHost = new Map(described.map((resource) => [resource.outputs?.connectionString, resource]));
    this.byHost.delete(undefined);
    const parts = described.filter(({ type }) => describers.get(type)?.partOf);
    this.parts = groupBy(parts, (part) => this.serverOf(part)?.key);
  }

  resolve(
    { resource: job, account }: { resource: Resource; account?: Account },
    side: Side,
    end: DeclaredEnd,
  ): ResolvedEnd {
    const endpoint = end.kindHidden ? end.endpoint : recognized(end.endpoint);
    const through = endpoint.kind === "mysql" ? this.addressOf(job, end) : undefined;
    const behind = through && this.serverOf(through);
    const id = end.idHidden ? { unknown: UNKNOWN, secret: SECRET }[end.idHidden] : databaseId(endpoint);
    const label = `the ${side} of ${job.name}`;
    const database = behind ??
      this.named(
        id,
        this.references.ownerOf(id, job, end.inputs, isServer(endpoint.kind)),
        end.idHidden ? undefined : this.nameOf(endpoint),
      ) ?? {
        key: `${job.address} ${side}`,
        label,
        isNew: false,
        unidentified: end.idHidden ?? "unknown",
      };
    const kind = behind ? describers.get(through.type)?.kind : endpoint.kind;
    const instanceId = behind ? behind.key : endpoint.instanceId;
    const exists = !database.isNew && !database.unidentified && database.key !== database.resource?.address;
    // Of several ends, one that shows its region and is in the caller's account can be read.
    const { region, owner } = database.cloudName?.endpoint ?? {};
    if (kind && exists && instanceId && (!region || owner)) {
      database.cloudName = { endpoint: { kind, instanceId, region: endpoint.region, owner: endpoint.owner }, account };
    }
    return { endpoint, inputs: end.inputs, kindHidden: end.kindHidden, idHidden: end.idHidden, database, through };
  }

  partsOf({ key, resource }: Database): Resource[] {
    return [...new Set([key, resource?.address ?? key])].flatMap((each) => this.parts.get(each) ?? []);
  }

  /** The parts whose server the plan does not show, and that may belong to this one. */
  strayPartsOf(database: Database): Resource[] {
    const { resource, cloudName } = database;
    const kind = resource ? describers.get(resource.type)?.kind : cloudName?.endpoint.kind;
    const strays = this.parts.get(undefined)?.filter(({ type }) => describers.get(type)?.kind === kind) ?? [];
    // An instance has only one backup policy.
    const isPolicy = ({ type }: Resource): boolean => type === resourceTypes.rdsBackupPolicy;
    return this.partsOf(database).some(isPolicy) ? strays.filter((part) => !isPolicy(part)) : strays;
  }

  /** The key of the database at an end of a job that the stack does not declare. */
  keyOf(endpoint: Endpoint): string | undefined {
    const id = this.nameOf(endpoint);
    return this.aliases.get(placeOf(endpoint) ?? "") ?? this.aliases.get(id ?? "") ?? id;
  }

  private named(id: unknown, resource: Resource | undefined, fullName?: string): Database | undefined {
    const knownId = typeof id === "string" && id !== UNKNOWN && id !== SECRET ? id : resource?.id;
    const [name, label] = [fullName ?? knownId ?? resource?.address, knownId ?? resource?.name];
    if (name === undefined || label === undefined) return undefined;
    const isNew = knownId === undefined && resource?.isNew !== false;
    const database = cached(this.byName, name, (): Database => ({ key: this.aliases.get(name) ?? name, label, isNew }));
    database.resource ??= resource;
    return database;
  }

  /** The database that a cluster or instance is, or that a part of one belongs to. */
  private serverOf(resource: Resource): Database | undefined {
    const { kind, partOf } = describers.get(resource.type) ?? {};
    if (!partOf) return this.named(undefined, resource);
    const id = resource.props[partOf];
    return this.named(id, this.references.ownerOf(id, resource, [partOf], isServer(kind)));
  }

  /** The resource that a self-managed end takes its host from. Others may lie between, such as a proxy, so none is skipped. */
  private addressOf(job: Resource, { endpoint: { host }, inputs }: DeclaredEnd): Resource | undefined {
    const listed = this.byHost.get(host);
    if (listed) return listed;
    const origins = this.references.origins(job, inputs).filter(({ type }) => describers.get(type)?.address);
    const addresses = origins.filter(({ type }) => describers.get(type)?.partOf);
    // A server that exists has been compared by its address above, and may be here only for its network.
    const candidates = addresses.length > 0 ? addresses : origins.filter(({ isNew }) => isNew && host === undefined);
    return candidates.length === 1 ? candidates[0] : undefined;
  }
}
