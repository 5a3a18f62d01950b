import type { Reading } from "../../alicloud/database-facts";
import { databaseId, type KindName } from "../../model/endpoints";
import { entriesOf, type FactsEntry } from "../../model/facts/file";
import { Names } from "../../model/facts/names";
import type { FactName, ServerFacts } from "../../model/facts/server";
import { cached, groupBy } from "../collections";
import type { Config } from "../config";
import { recordedIn } from "../report";
import type { Tool } from "../tool";
import type { Database, ResolvedEnd } from "./databases";
import { describers } from "./describers";
import { disagreementsOf } from "./disagreements";
import { isRequired } from "./gaps";
import { only, type Layer } from "./layer";
import { plannedFor, type Planned } from "./planned";
import type { Resolved } from "./resolve";
import { Server } from "./server";
import { NO_CREDENTIALS, type LoadedFacts } from "./sources";

const documented: Partial<Record<KindName, ServerFacts>> = {
  // A job of this kind names the cluster, and DTS connects to its primary node.
  "polardb-mysql": { flavor: "polardb", readOnly: false },
  "rds-mysql": { flavor: "mysql", logEnabled: true },
};

function layer(origin: Layer["origin"], evidence: string, facts: ServerFacts | undefined): Layer[] {
  return facts ? [{ origin, evidence, facts }] : [];
}

/** An empty list from the cloud API does not prove that a database is missing. */
function doubtEmptyList(facts: ServerFacts): ServerFacts {
  return facts.allDatabasesListed && !facts.databases?.length ? { ...facts, allDatabasesListed: undefined } : facts;
}

/** A database that this change creates has none of the tables that were recorded under its name. */
function withoutReplaced(facts: ServerFacts, { created }: Planned): ServerFacts {
  if (!created?.length) return facts;
  const names = new Names(facts.lowerCaseTableNames);
  const replaced = new Set(created.map(({ name }) => names.find(facts.databases, name)));
  return { ...facts, databases: facts.databases?.filter((database) => !replaced.has(database)) };
}

/** What the cloud says against inputs that this change leaves alone. To set those inputs again would be no fix. */
function driftIn(live: Layer, unchanged: readonly Layer[], tool: Tool): Layer {
  const differs = (fact: FactName): boolean =>
    isRequired(fact) && unchanged.some(({ facts }) => ![undefined, live.facts[fact]].includes(facts[fact]));
  const restore = tool.checksUpdate ? " (after `pulumi refresh`, an update sets them again)" : "";
  return { ...only(live, differs), evidence: `${live.evidence}, against the stack's unchanged inputs${restore}` };
}

interface Sources {
  resolved: Resolved;
  /** Undefined if the cloud is not asked. */
  readings: ReadonlyMap<Database, Reading> | undefined;
  file: LoadedFacts | undefined;
  config: Pick<Config, "facts" | "connections">;
}

/** Merges all that is said of each database, in one order. */
export class Facts {
  /** Where the stack says one thing of a required fact, a reading says another, and either may be right. */
  readonly disagreements = new Set<string>();
  /** The entries of the facts file that concern these jobs. */
  readonly entriesUsed = new Set<FactsEntry>();
  private readonly entriesById: Map<string, FactsEntry[]>;
  private readonly planned = new Map<Database, Planned>();
  private readonly servers = new Map<string, Server>();

  constructor(private readonly sources: Sources) {
    this.entriesById = groupBy(sources.file?.file.servers ?? [], ({ id }) => id);
  }

  /** `getsSchema` says that a job is to create its databases, so that it is no surprise if it has none. */
  serverOf(end: ResolvedEnd, tool: Tool, getsSchema: boolean): Server {
    // A new server has no list to doubt, so all its jobs can share one `Server`, and its rules run once.
    const mayBeEmpty = getsSchema || end.database.isNew;
    const key = JSON.stringify([end.database.key, end.endpoint, end.through?.address, mayBeEmpty]);
    return cached(this.servers, key, () => this.merge(end, tool, mayBeEmpty ? (facts) => facts : doubtEmptyList));
  }

  private merge(end: ResolvedEnd, tool: Tool, fromCloud: (facts: ServerFacts) => ServerFacts): Server {
    const { database, endpoint, through } = end;
    const { resolved, readings, file, config } = this.sources;
    // A cluster that a job names by its address may have its facts under that address too.
    const ids = [...new Set([database.label, (through && databaseId(endpoint)) ?? database.label])];
    const entries = file && !database.isNew ? ids.flatMap((id) => this.entriesOf(file, id)) : [];
    const reading = readings?.get(database);
    const route = through && describers.get(through.type)?.address?.(through.props);

    const known = [reading?.facts, ...entries.map(({ facts }) => facts), ...ids.map((id) => config.facts.get(id))];
    const version = known.find((facts) => facts?.version)?.version;
    const planned = cached(this.planned, database, () => plannedFor(database, resolved, version));
    const { changed, unchanged } = planned;
    const cloud = layer("cloud", "the cloud API", reading && fromCloud(reading.facts));
    const recorded = entries.map(({ from, readAt, reader, facts }): Layer => {
      const evidence = readAt ? recordedIn(file?.name ?? "", readAt) : (file?.name ?? "");
      const lacksAutoIncrement = from !== undefined && reader === undefined;
      const current = withoutReplaced(from === "cloud" ? fromCloud(facts) : facts, planned);
      return { origin: "file", evidence, facts: current, lacksAutoIncrement };
    });
    const layers: Layer[] = [
      ...(route ? [{ origin: "plan", evidence: `the plan (${through.name})`, ...route } as const] : []),
      ...changed,
      ...cloud.map((live) => driftIn(live, unchanged, tool)),
      ...cloud,
      // The file may be older than the last update, and must not block a stack that has since been fixed.
      ...unchanged.map((each) => only(each, isRequired)),
      ...recorded,
      ...unchanged,
      ...layer("declared", "the facts declared on the endpoint", endpoint.facts),
      ...ids.flatMap((id) => layer("declared", "the facts declared in dts-guard.yaml", config.facts.get(id))),
      ...layer("documented", "the vendor's documentation", documented[endpoint.kind]),
    ];
    const cause = readings ? reading?.failures[0] : "Leave out `--offline`.";
    const cloudFailure = cause === undefined ? undefined : { cause, wasAsked: !!readings && cause !== NO_CREDENTIALS };

    for (const each of disagreementsOf(database.label, planned, cloud, recorded)) this.disagreements.add(each);
    const hasConnection = ids.some((id) => config.connections.has(id));
    return new Server({ ...database, endpoint, tool, cloudFailure, entries, hasConnection }, layers);
  }

  private entriesOf({ file }: LoadedFacts, id: string): FactsEntry[] {
    const entries = entriesOf({ ...file, servers: this.entriesById.get(id) ?? [] }, id);
    for (const entry of entries) this.entriesUsed.add(entry);
    return entries;
  }
}
