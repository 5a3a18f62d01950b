import type { KindName } from "../../model/endpoints";
import { serverParameters } from "../../model/facts/parameters";
import type { ServerFacts, FactName } from "../../model/facts/server";
import { charsetOf, polardbRetention, quantityIn } from "../../model/facts/values";
import { own, valueAt } from "../../model/json";
import { hiddenAs } from "../hidden";
import { resourceTypes as types, type Resource } from "../resource";
import { memoize } from "../collections";
import type { Layer } from "./layer";

type Props = Resource["props"];

export type Stated = Pick<Layer, "facts" | "hidden">;

/** What one type of resource says about a database. */
interface Describer {
  kind: KindName;
  /** The input that names the cluster or instance, on a resource that is only a part of one. */
  partOf?: string;
  /** What its inputs say about the cluster or instance. `version` is what other sources say that it runs. */
  states?(props: Props, version?: string): Stated;
  /** What the vendor documents for a new one. */
  defaults?(props: Props): ServerFacts;
  /** Whether a new one starts with the data of another. */
  isCopy?(props: Props): boolean;
  /** The input that names its parameter group, the group's type, and the group's input that lists the parameters. */
  group?: { input: string; type: string; list: string };
  /** Set if it has an address that a job can connect to. It gives what is true of a connection there. */
  address?: (props: Props) => Stated;
}

/** For each fact, the input that sets it and what its text means. */
type Inputs = { [Name in FactName]?: [input: unknown, meaning: (text: string) => ServerFacts[Name]] };

/** Reads some inputs. Of two lists that state the same fact, the later one wins. */
function stated(constant: ServerFacts, ...lists: Inputs[]): Stated {
  const facts: Record<string, unknown> = { ...constant };
  const hidden: Layer["hidden"] = {};
  for (const [fact, [input, meaning]] of lists.flatMap((inputs) => Object.entries(inputs))) {
    const isShown = ["string", "number", "boolean"].includes(typeof input) && input !== "" && !hiddenAs(input);
    if (!isShown && !hiddenAs(input)) continue;
    facts[fact] = isShown ? meaning(String(input).trim()) : undefined;
    // A value that makes no sense here still replaces the old one.
    hidden[fact as FactName] = hiddenAs(input) ?? (facts[fact] === undefined ? "unknown" : undefined);
  }
  return { facts, hidden };
}

const asIs = (text: string): string => text;
const isOn = (text: string): boolean => /^(on|1$|true$)/i.test(text);
const caseRule = (text: string): 0 | 1 => (isOn(text) ? 1 : 0);

const nameOf = (entry: unknown): unknown => (hiddenAs(entry) ? entry : own(entry, "name"));

/** The last entry of each name. The console's `loose_` prefix is optional. */
const entriesByName = memoize(
  (entries: unknown[]) =>
    new Map(
      entries.map((entry) => [
        String(nameOf(entry))
          .toLowerCase()
          .replace(/^loose_/, ""),
        entry,
      ]),
    ),
);

/** A parameter's value. A hidden list or name may be any parameter. */
function parameter({ parameters }: Props, name: string): unknown {
  if (!Array.isArray(parameters)) return hiddenAs(parameters) && parameters;
  const entry = entriesByName(parameters).get(name);
  return entry === undefined ? parameters.map(nameOf).find(hiddenAs) : own(entry, "value");
}

function mysqlParameters(props: Props): Inputs {
  const inputs = Object.entries(serverParameters).map(([fact, [name, meaning]]) => [
    fact,
    [parameter(props, name), meaning],
  ]);
  return Object.fromEntries(inputs) as Inputs;
}

/** The official provider creates a database as `utf8` unless told otherwise. */
function database(name: unknown, characterSet: unknown = "utf8"): Stated {
  if (typeof name !== "string") return { facts: {} };
  const charset = typeof characterSet === "string" && !hiddenAs(characterSet) ? charsetOf(characterSet) : undefined;
  // It may be any database that is not listed. utf8mb4 can do no harm.
  if (hiddenAs(name)) return { facts: {}, hidden: charset === "utf8mb4" ? {} : { allDatabasesListed: hiddenAs(name) } };
  // An explicit undefined hides what lower layers know.
  return { facts: { databases: [{ name, charset }] } };
}

/** Version 5.6 has a parameter of its own for this. Each version ignores the other's. */
function polardbLogRetention(props: Props, knownVersion?: string): Inputs["logRetentionHours"] {
  const [hours, seconds] = [parameter(props, "expire_logs_hours"), parameter(props, "binlog_expire_logs_seconds")];
  if (hiddenAs(props.dbVersion))
    return [(hours ?? seconds) === undefined ? undefined : props.dbVersion, () => undefined];
  const version = typeof props.dbVersion === "string" ? props.dbVersion : knownVersion;
  if (version === undefined && hours !== undefined && seconds !== undefined) return [hours, () => undefined];
  return (version?.startsWith("5.6") ?? hours !== undefined)
    ? [hours, (text) => polardbRetention(text, 1)]
    : [seconds, (text) => polardbRetention(text, 3600)];
}

function polardbCluster(props: Props, version?: string): Stated {
  const switches = [props.loosePolarLogBin, parameter(props, "polar_log_bin")];
  // Where the two inputs disagree, nothing says which is applied last.
  const off = switches.find((each) => typeof each === "string" && /^off/i.test(each));
  return stated({}, mysqlParameters(props), {
    version: [props.dbVersion, asIs],
    logEnabled: [off ?? switches.find(hiddenAs) ?? switches[0] ?? switches[1], isOn],
    logRetentionHours: polardbLogRetention(props, version),
    lowerCaseTableNames: [props.lowerCaseTableNames, caseRule],
    multiMaster: [props.creationCategory, (text) => text === "NormalMultimaster"],
    serverless: [props.serverlessType, (text) => text === "AgileServerless"],
  });
}

function rdsServer(props: Props, readOnly: boolean): Stated {
  return stated({ readOnly }, mysqlParameters(props), {
    version: [props.engineVersion, asIs],
    lowerCaseTableNames: [props.dbIsIgnoreCase, caseRule],
    serverless: [props.instanceChargeType, (text) => text === "Serverless"],
  });
}

const isPolardbCopy = ({ creationOption = "Normal" }: Props): boolean => creationOption !== "Normal";

const polardbAddress = (mode: unknown): Stated =>
  stated({ flavor: "polardb" }, { readOnly: [mode, (text) => text === "ReadOnly"] });

const polardbPart = { kind: "polardb-mysql", partOf: "dbClusterId" } as const;
const rds = { kind: "rds-mysql", address: (): Stated => ({ facts: { flavor: "mysql", logEnabled: true } }) } as const;
const rdsPart = { kind: "rds-mysql", partOf: "instanceId" } as const;

export const describers: ReadonlyMap<string, Describer> = new Map(
  Object.entries<Describer>({
    [types.polardbCluster]: {
      kind: "polardb-mysql",
      states: polardbCluster,
      // A clone, or a parameter group from outside the stack, brings parameters that the plan does not show.
      defaults: (props) => ({
        multiMaster: false,
        serverless: false,
        ...(!props.parameterGroupId && !isPolardbCopy(props) && { logEnabled: false, logRetentionHours: 72 }),
      }),
      isCopy: isPolardbCopy,
      group: { input: "parameterGroupId", type: types.polardbParameterGroup, list: "parameters" },
      address: () => polardbAddress(undefined),
    },
    [types.polardbDatabase]: { ...polardbPart, states: (props) => database(props.dbName, props.characterSetName) },
    [types.polardbEndpoint]: { ...polardbPart, address: (props) => polardbAddress(props.readWriteMode ?? "ReadOnly") },
    [types.polardbClusterEndpoint]: { ...polardbPart, address: (props) => polardbAddress(props.readWriteMode) },
    [types.polardbPrimaryEndpoint]: { ...polardbPart, address: () => polardbAddress("ReadWrite") },
    [types.polardbEndpointAddress]: { ...polardbPart, address: () => polardbAddress(undefined) },
    [types.polardbAccount]: polardbPart,
    [types.rdsInstance]: {
      ...rds,
      states: (props) => rdsServer(props, false),
      defaults: () => ({ logRetentionHours: 3, serverless: false }),
      group: { input: "dbParamGroupId", type: types.rdsParameterGroup, list: "paramDetails" },
    },
    [types.rdsReadOnlyInstance]: { ...rds, states: (props) => rdsServer(props, true), isCopy: () => true },
    // These are made from another instance, and must not be taken for it.
    [types.rdsClone]: { ...rds, isCopy: () => true },
    [types.rdsRestored]: { ...rds, isCopy: () => true },
    [types.rdsConnection]: { ...rds, ...rdsPart },
    [types.rdsBackupPolicy]: {
      ...rdsPart,
      states: (props) => stated({}, { logRetentionHours: [props.localLogRetentionHours, quantityIn] }),
    },
    [types.rdsDatabase]: {
      ...rdsPart,
      states: (props) => database(props.dataBaseName ?? props.name, props.characterSet),
    },
    [types.rdsAccount]: { ...rdsPart, partOf: "dbInstanceId" },
    [types.elasticsearchInstance]: {
      kind: "elasticsearch",
      // Terraform shows a block as a list of one.
      states: ({ dataNodeConfiguration: nodes, dataNodeSpec }) =>
        stated({}, { spec: [hiddenAs(nodes) ? nodes : (valueAt([nodes].flat(), [0, "spec"]) ?? dataNodeSpec), asIs] }),
    },
  }),
);
