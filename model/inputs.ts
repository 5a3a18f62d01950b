import type * as z from "zod";
import { encodeObjects, MAX_DB_LIST_BYTES } from "./codec/db-list";
import { directionsOf, mirror } from "./direction";
import { isSelfManaged, sides, type Endpoint } from "./endpoints";
import { UserError } from "./errors";
import { misplacedSettings } from "./object-defaults";
import { hasAllColumns, isWholeDatabase, objectLists, type DatabaseSelection } from "./objects";
import { examine } from "./problems";
import { syncJobSpec, twoWaySyncSpec, type Spec } from "./spec";
import { isTwoWay } from "./tokens";
import { hasUnknown } from "./unknown";

/** What the engine and the provider keep beside a resource's arguments. */
const bookkeeping = new Set(["__provider", "__internal", "owner", "condition", "retainOnDelete"]);

export function argumentsIn(inputs: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(inputs).filter(([key]) => !bookkeeping.has(key)));
}

function* endpointProblems(side: string, endpoint: Endpoint): Iterable<string> {
  const { access, host, tls } = endpoint;
  if (!isSelfManaged(endpoint) || access?.via === "ecs") return;
  if (!host) yield `${side}.host: is required, unless access.via is "ecs"`;
  if (tls) yield `${side}.tls: DTS offers TLS only to cloud instances and databases on ECS`;
}

function* objectProblems(field: string, objects: DatabaseSelection[], spec: Spec): Iterable<string> {
  for (const [index, selection] of objects.entries()) {
    const place = `${field}[${index}]`;
    if (!isWholeDatabase(selection) && objectLists.every((list) => !selection[list])) {
      yield `${place}: selects nothing; list its tables or leave out "all"`;
    }
    for (const problem of misplacedSettings(selection, spec.destination)) yield `${place}.${problem}`;
    for (const table of selection.tables ?? []) {
      if (!hasAllColumns(table) && !table.columns) yield `${place}: table "${table.name}" selects no column`;
    }
  }
  // For a PolarDB-X 1.0 source the cap holds for each shard's sub-job, and how DTS splits the list is not known.
  const bytes = spec.source.kind === "polardbx-1" ? 0 : Buffer.byteLength(JSON.stringify(encodeObjects(objects)));
  if (bytes > MAX_DB_LIST_BYTES) {
    yield `${field}: takes ${bytes} bytes as DbList, and DTS accepts 1 MB (${MAX_DB_LIST_BYTES}). Select whole databases, or split the job`;
  }
}

function whyNoMirror(objects: DatabaseSelection[]): string | undefined {
  const mirrored = mirror(objects);
  if (mirrored.length === 0) return "no table is selected";
  const filtered = objects
    .flatMap(({ tables = [] }) => tables)
    .find(({ where, columns }) => where && columns?.some(({ name, as = name }) => as !== name));
  if (filtered) return `the row filter of "${filtered.name}" may name a column that is renamed`;
  const merges = examine(syncJobSpec.shape.objects, mirrored).problems.length > 0;
  return merges ? "several objects go to one name" : undefined;
}

/** Mistakes that involve more than one field. DTS's limits are not among them: the policy pack reports those together. */
function* crossFieldProblems(spec: Spec): Iterable<string> {
  for (const side of sides) yield* endpointProblems(side, spec[side]);
  for (const { way, objects } of directionsOf(spec)) {
    yield* objectProblems(way === "forward" ? "objects" : "reverse.objects", objects, spec);
  }
  const noMirror = spec.twoWay && !spec.reverse?.objects && !hasUnknown(spec.objects) && whyNoMirror(spec.objects);
  if (noMirror) yield `reverse.objects: is required, as the objects cannot be mirrored: ${noMirror}`;
  if (
    spec.copyTriggers !== undefined &&
    !["rds-mysql", "polardb-mysql", "mysql", "custom"].includes(spec.destination.kind)
  ) {
    yield "copyTriggers: is for MySQL and PolarDB for MySQL destinations only";
  }
  if ([spec.reserve, spec.reverse?.reserve].some((keys) => keys && "autoStartModulesAfterConfig" in keys)) {
    yield 'reserve.autoStartModulesAfterConfig: the provider starts the job itself; use `state: "paused"` to hold it';
  }
  if (spec.verification?.samplePercent && !spec.verification.full)
    yield "verification.samplePercent: needs verification.full";
}

/** A caller whose inputs have no `__provider` says itself which resource they are for. */
const isLink = (inputs: object): boolean => isTwoWay(inputs) ?? false;

const schemaOf = (twoWay: boolean): z.ZodType<Omit<Spec, "twoWay">> => (twoWay ? twoWaySyncSpec : syncJobSpec);

const shapeProblems = (inputs: object, twoWay: boolean): string[] =>
  examine(schemaOf(twoWay), argumentsIn(inputs)).problems;

/** Validation, the plan and the rules each ask for the spec in the same inputs, which no one changes. */
const parsed = new WeakMap<object, Spec>();

/** The spec in stored or planned inputs, or undefined if they are malformed or too little is known yet. */
export function specIn(inputs: object, twoWay = isLink(inputs)): Spec | undefined {
  const known = parsed.get(inputs);
  if (known?.twoWay === twoWay) return known;
  // A new resource has no stored inputs, and a parse that fails is slow.
  const value = "source" in inputs ? schemaOf(twoWay).safeParse(argumentsIn(inputs)).data : undefined;
  const owner = "owner" in inputs && typeof inputs.owner === "string" ? inputs.owner : undefined;
  const spec = value && { ...value, twoWay, owner };
  if (spec) parsed.set(inputs, spec);
  return spec;
}

/** Every way in which new inputs are malformed. */
export function inputProblems(inputs: object, twoWay = isLink(inputs)): string[] {
  const spec = specIn(inputs, twoWay);
  return spec ? [...crossFieldProblems(spec)] : shapeProblems(inputs, twoWay);
}

export function requireSpec(inputs: object, twoWay = isLink(inputs)): Spec {
  const spec = specIn(inputs, twoWay);
  if (spec) return spec;
  throw new UserError(["The resource's settings are not valid:", ...shapeProblems(inputs, twoWay)].join("\n  "));
}
