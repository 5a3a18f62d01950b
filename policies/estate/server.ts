import type { Endpoint, KindName } from "../../model/endpoints";
import type { DatabaseFacts, TableFacts } from "../../model/facts/schema";
import { mergeDatabases } from "../../model/facts/merge";
import { Names } from "../../model/facts/names";
import type { ServerFacts, FactName } from "../../model/facts/server";
import type { Migrations, Statement } from "../../model/migration";
import { cached } from "../collections";
import type { Gap } from "../gap";
import type { Tool } from "../tool";
import { describers } from "./describers";
import { gapFor } from "./gaps";
import type { Identity } from "./identity";
import { factsIn, type Layer } from "./layer";
import type { Detail, Missing } from "./remedies";

/**
 * A database with all that is known of it. For each fact, the first layer that knows it wins. Ends that say the same of
 * a database share one `Server`. Compare servers by `key`.
 */
export class Server {
  readonly endpoint: Endpoint;
  readonly kind: KindName;
  readonly key: string;
  readonly label: string;
  readonly isNew: boolean;
  readonly tool: Tool;
  /** How it compares the names of databases and tables. */
  readonly names: Names;
  /** The proposed statements that run on this server. Its databases and tables are as they will be afterwards. */
  readonly statements: readonly Statement[];
  private merged: DatabaseFacts[] | undefined;
  private readonly deciding = new Map<FactName, Layer>();
  private readonly gaps = new Map<string, Gap>();

  constructor(
    readonly identity: Identity,
    private readonly layers: readonly Layer[],
    /** The proposed migrations, if they run on this server or a job replicates them to it. */
    readonly migrated?: Migrations & { before: Server },
  ) {
    ({ endpoint: this.endpoint, key: this.key, label: this.label, isNew: this.isNew } = identity);
    this.kind = identity.endpoint.kind;
    this.tool = identity.tool;
    this.statements = migrated?.statements ?? [];
    for (const layer of layers.toReversed()) for (const name of factsIn(layer)) this.deciding.set(name, layer);
    this.names = new Names(this.fact("lowerCaseTableNames") ?? (["db2", "oracle"].includes(this.kind) ? 1 : undefined));
  }

  /** This change creates it, and not as a copy of another server. */
  get startsEmpty(): boolean {
    const { resource } = this.identity;
    return this.isNew && !(resource && describers.get(resource.type)?.isCopy?.(resource.props));
  }

  /** The server as it is before those statements. */
  get before(): Server {
    return this.migrated?.before ?? this;
  }

  after(migrations: Migrations): Server {
    return new Server(this.identity, this.layers, { ...migrations, before: this.before });
  }

  fact<Name extends FactName>(name: Name): ServerFacts[Name] {
    return this.layerOf(name)?.facts[name];
  }

  /** The layer that a fact comes from. */
  layerOf(name: FactName): Layer | undefined {
    return this.deciding.get(name);
  }

  /** Where a fact came from, for a violation. */
  evidence(name: FactName): string {
    return this.layerOf(name)?.evidence ?? "nothing";
  }

  /** The layer that a database's tables, or another field of it, come from. */
  databaseLayer(database: string, field: keyof DatabaseFacts = "tables"): Layer | undefined {
    return this.layers.find(({ facts }) => this.names.find(facts.databases, database)?.[field] !== undefined);
  }

  /** Where they came from, for a violation. */
  databaseEvidence(database: string, field?: keyof DatabaseFacts): string {
    const layer = this.databaseLayer(database, field);
    if (!this.migrated) return layer?.evidence ?? "nothing";
    return layer ? `${layer.evidence}, and the migrations` : "the migrations";
  }

  /** The gap that an unknown fact leaves. `tables` stands for the schema, and `data` for a scan of the rows. */
  missing(name: Missing, detail?: Detail): Gap {
    return cached(this.gaps, detail ? `${name} ${detail.fact} ${detail.database}` : name, () => {
      const hidden = name === "tables" || name === "data" ? undefined : this.layerOf(name)?.hidden?.[name];
      return { ...gapFor(this.identity, name, hidden, detail), server: this.label };
    });
  }

  /** A database. Undefined means unknown, unless `allDatabasesListed`. */
  database(name: string): DatabaseFacts | undefined {
    return this.names.find(this.databases(), name);
  }

  /** Every database that some layer knows. */
  databases(): DatabaseFacts[] {
    this.merged ??=
      this.migrated?.databases ??
      mergeDatabases(
        this.layers.map(({ facts }) => facts),
        this.names,
      );
    return this.merged;
  }

  table(database: string, name: string): TableFacts | undefined {
    return this.names.find(this.database(database)?.tables, name);
  }

  /** The grants of the job's account, if some layer has them. */
  account(
    user = this.endpoint.user,
  ): { grants: NonNullable<ServerFacts["accounts"]>[number]["grants"]; evidence: string } | undefined {
    for (const { facts, evidence } of this.layers) {
      const account = facts.accounts?.find((each) => each.user === user);
      if (account) return { grants: account.grants, evidence };
    }
    return undefined;
  }
}
