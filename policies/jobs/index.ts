import { resourceTypes, type Resource } from "../resource";
import type { Declaration } from "./job";
import { officialDeclarations } from "./official";
import { ownDeclarations } from "./own";

export function isOwnJob({ type }: Pick<Resource, "type">): boolean {
  return type === resourceTypes.syncJob || type === resourceTypes.twoWaySync;
}

/** Every direction of every job among the resources. */
export function declarationsOf(resources: readonly Resource[]): Declaration[] {
  // Under `--target`, a resource that is left out and does not exist yet arrives without inputs.
  const declared = resources.filter(({ props }) => Object.keys(props).length > 0);
  return [...declared.filter(isOwnJob).flatMap(ownDeclarations), ...officialDeclarations(declared)];
}
