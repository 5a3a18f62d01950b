import { spelling } from "../../model/codec/bindings";
import { decodeObjects } from "../../model/codec/db-list";
import type { FlatEndpoint } from "../../model/codec/endpoint";
import { decodeJob, parseJsonField } from "../../model/codec/job";
import type { Way } from "../../model/direction";
import type { Endpoint, Side } from "../../model/endpoints";
import { messageOf } from "../../model/errors";
import type { Json, JsonObject } from "../../model/json";
import { hiddenAs, hiddenIn, type Hidden } from "../hidden";
import type { Resource } from "../resource";
import { declaredEnd, hiddenEnd, type DeclaredEnd } from "./ends";
import type { Declaration } from "./job";

/** The codec's name for each field of an endpoint, and the official provider's. */
function inputsOf(side: Side): { field: keyof FlatEndpoint; input: string }[] {
  const same = ["InstanceType", "EngineName", "Region", "Port", "UserName", "DatabaseName", "Role"] as const;
  const respelt = [
    ["InstanceID", "InstanceId"],
    ["IP", "Ip"],
    ["OracleSID", "OracleSid"],
    ["OwnerID", "OwnerId"],
  ] as const;
  return [...same.map((name) => [name, name] as const), ...respelt].map(([field, name]) => ({
    field,
    input: `${side}Endpoint${name}`,
  }));
}

const endpointInputs = { source: inputsOf("source"), destination: inputsOf("destination") };

const namingInputs = {
  source: ["sourceEndpointInstanceId", "sourceEndpointIp"],
  destination: ["destinationEndpointInstanceId", "destinationEndpointIp"],
};

function text(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

function says(value: unknown, word: string): boolean {
  return value !== undefined && spelling(value as Json) === word;
}

function flatEndpoint({ props }: Resource, side: Side): FlatEndpoint {
  const flat: FlatEndpoint = {};
  for (const { field, input } of endpointInputs[side]) if (props[input] !== undefined) flat[field] = text(props[input]);
  return flat;
}

function end(endpoint: Endpoint, flat: FlatEndpoint, side: Side): DeclaredEnd {
  const inputs = namingInputs[side];
  const hidden = hiddenAs(flat.InstanceType) ?? hiddenAs(flat.EngineName);
  return hidden ? hiddenEnd(inputs, hidden) : declaredEnd(endpoint, inputs);
}

/** One of the two JSON strings. What cannot be read of it is hidden from the rules, and is a problem if it is malformed. */
function readJson<T>(
  value: unknown,
  field: string,
  decode: (json: JsonObject) => T,
): { value?: T; hidden?: Hidden | "invalid"; problem?: string } {
  if (hiddenAs(value)) return { hidden: hiddenAs(value) };
  try {
    return { value: decode(parseJsonField(text(value), field)) };
  } catch (error) {
    return { hidden: "invalid", problem: messageOf(error) };
  }
}

export function wayOf({ props }: Resource): Way {
  return says(props.synchronizationDirection, "reverse") ? "reverse" : "forward";
}

/** What a DTS instance was bought as, if the plan shows it. */
export function architectureOf(instance: Resource | undefined): "oneway" | "bidirectional" | undefined {
  return (["oneway", "bidirectional"] as const).find((word) => says(instance?.props.syncArchitecture, word));
}

/** One job of the official provider. `instance` is the DTS instance that it runs on. */
export function officialDeclaration(
  resource: Resource,
  link: string,
  linkIsTwoWay: boolean,
  instance: Resource | undefined,
): Declaration<DeclaredEnd> {
  const {
    dbList,
    reserve: reserveText,
    structureInitialization,
    dataInitialization,
    dataCheckConfigure,
  } = resource.props;
  const objects = readJson(dbList, "DbList", decodeObjects);
  const reserve = readJson(reserveText, "Reserve", (json) => json);
  const check = readJson(dataCheckConfigure, "DataCheckConfigure", (json) => ({
    full: says(json.fullDataCheck, "true"),
    incremental: says(json.incrementalDataCheck, "true"),
  }));
  const twoWay = linkIsTwoWay || says(reserve.value?.syncArchitecture, "bidirectional");
  const flat = {
    source: flatEndpoint(resource, "source"),
    destination: flatEndpoint(resource, "destination"),
    dbList: {},
    reserve: reserve.value ?? {},
    phases: { schema: says(structureInitialization, "true"), full: says(dataInitialization, "true") },
  };
  const job = decodeJob(flat, { way: wayOf(resource), twoWay });
  if (job.source.kind === "polardbx-1") job.source.storageCount = Number(instance?.props.databaseCount) || undefined;
  // The Reserve key is not published, so any that bears the feature's name counts.
  const exactlyOnce = Object.entries(job.reserve).some(
    ([key, value]) => /exactly.?once/i.test(key) && says(value, "true"),
  );
  const { hidden } = reserve;
  const empty = objects.value?.length === 0 ? "DbList selects nothing" : undefined;
  return {
    resource,
    way: job.way,
    twoWay,
    link,
    source: end(job.source, flat.source, "source"),
    destination: end(job.destination, flat.destination, "destination"),
    settings: Object.assign(job, { objects: objects.value ?? [], exactlyOnce, verification: check.value }),
    hidden: {
      objects: objects.hidden,
      phases: hiddenIn([structureInitialization, dataInitialization]),
      reserve: hidden,
      existingTables: hidden,
      copyTriggers: hidden,
      replicateDdl: hidden,
      exactlyOnce: hidden,
      verification: check.hidden,
    },
    problems: [objects.problem, empty, reserve.problem, check.problem].filter((problem) => problem !== undefined),
  };
}
