import { directionsOf } from "./direction";
import { kindOf, sides, type Endpoint } from "./endpoints";
import { sameJson, valueAt } from "./json";
import type { Spec } from "./spec";

/** Whether DTS can point a started job at another host and port for this endpoint. */
export function isMovable(endpoint: Endpoint): boolean {
  return (kindOf(endpoint).movable ?? false) && !["cen", "database-gateway"].includes(endpoint.access?.via ?? "");
}

const onBothSides = (...fields: string[]): string[] =>
  sides.flatMap((side) => fields.map((field) => `${side}.${field}`));

/** The inputs that DTS cannot change on a job that has started. The manual lists them from here. */
export const rebuildKinds: readonly { what: string; fields: string[]; unless?: (end: Endpoint) => boolean }[] = [
  { what: "The kind of either end", fields: onBothSides("kind", "instanceType", "engine", "overrides") },
  { what: "The region of either end", fields: onBothSides("region") },
  { what: "Which database an end is", fields: onBothSides("instanceId", "project", "database", "sid", "owner") },
  { what: "How DTS reaches a self-managed end", fields: onBothSides("access") },
  {
    what: "The address of Db2, Oracle or a custom end, or of one behind CEN or Database Gateway",
    fields: onBothSides("host", "port"),
    unless: isMovable,
  },
  { what: "The number of PolarDB-X 1.0 storage instances", fields: ["source.storageCount"] },
  { what: "The phases", fields: ["phases", "reverse.phases"] },
  { what: "The start checkpoint", fields: ["checkpoint"] },
  { what: "Data verification", fields: ["verification"] },
  { what: "The instance bought elsewhere", fields: ["dtsInstanceId"] },
];

/** The fields of this job that only a rebuild can change. */
export function rebuildFields(spec: Spec): string[] {
  return rebuildKinds.flatMap(({ fields, unless }) =>
    fields.filter((field) => !unless?.(field.startsWith("source.") ? spec.source : spec.destination)),
  );
}

/** The spec with defaults spelt out, so that to write one down changes nothing. */
function spelledOut(spec: Spec): object {
  const [forward, reverse] = directionsOf(spec);
  const end = (endpoint: Endpoint): object => ({
    ...endpoint,
    access: endpoint.access ?? { via: "public" },
    overrides: endpoint.overrides ?? {},
  });
  return {
    ...spec,
    source: end(spec.source),
    destination: end(spec.destination),
    phases: forward.phases,
    reverse: { phases: reverse?.phases },
    checkpoint: spec.checkpoint && Date.parse(spec.checkpoint),
    verification: { full: false, incremental: false, samplePercent: 100, ...spec.verification },
  };
}

export function changedRebuildFields(before: Spec, after: Spec): string[] {
  if (before === after) return [];
  const [old, next] = [spelledOut(before), spelledOut(after)];
  return rebuildFields(before).filter(
    (field) => !sameJson(valueAt(old, field.split(".")), valueAt(next, field.split("."))),
  );
}
