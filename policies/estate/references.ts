import { hiddenAs } from "../hidden";
import { isJob, type Resource } from "../resource";
import { describers } from "./describers";

/** The inputs through which a resource may pass on an id that it was given. */
function passingInputs(resource: Resource): readonly string[] {
  // A job names two databases, and a dependency does not say which of them is meant.
  if (isJob(resource)) return ["dtsInstanceId"];
  const describer = describers.get(resource.type);
  if (!describer) return Object.keys(resource.dependencies);
  return describer.partOf ? [describer.partOf] : [];
}

/** Finds the resource that an id belongs to. All unknown ids look alike, so only dependencies can tell them apart. */
export class References {
  private readonly byAddress: Map<string, Resource>;
  private readonly byId = new Map<string, Resource[]>();

  constructor(resources: readonly Resource[]) {
    this.byAddress = new Map(resources.map((resource) => [resource.address, resource]));
    for (const resource of resources) {
      // A backup policy, say, has the id of its instance.
      if (resource.id !== undefined) this.byId.set(resource.id, [...(this.byId.get(resource.id) ?? []), resource]);
    }
  }

  /** The resources whose outputs the inputs are made from. */
  origins({ dependencies }: Resource, inputs: readonly string[]): Resource[] {
    const origins: Resource[] = [];
    for (const input of inputs) {
      for (const address of dependencies[input] ?? []) {
        const origin = this.byAddress.get(address);
        if (origin) origins.push(origin);
      }
    }
    return origins;
  }

  /** The one `wanted` resource that has `id`, the value of `inputs`. Undefined if there is none, or if it may be several. */
  ownerOf(
    id: unknown,
    user: Resource,
    inputs: readonly string[],
    wanted: (resource: Resource) => boolean,
  ): Resource | undefined {
    if (typeof id !== "string") return undefined;
    const hidden = hiddenAs(id);
    const listed = hidden ? undefined : this.byId.get(id)?.find(wanted);
    if (listed) return listed;
    // A known id is not that of a new resource, and an unknown id is not that of a resource that exists.
    const mayOwn = (each: Resource): boolean =>
      wanted(each) && (hidden === "secret" || (each.id === undefined && each.isNew !== !hidden));
    // An input such as `source` also depends on where its password comes from, so known resource types are tried first.
    const near = this.search(user, inputs, mayOwn, ({ type }) => describers.has(type));
    const found = near.length > 0 || !hidden ? near : this.search(user, inputs, mayOwn, () => true);
    return found.length === 1 ? found[0] : undefined;
  }

  /** Up to two matches among the resources that the inputs come from, directly or through those that `passes` allows. */
  private search(
    user: Resource,
    inputs: readonly string[],
    matches: (resource: Resource) => boolean,
    passes: (resource: Resource) => boolean,
  ): Resource[] {
    const found: Resource[] = [];
    const reached = new Set(this.origins(user, inputs));
    for (const resource of reached) {
      if (matches(resource)) found.push(resource);
      else if (passes(resource)) for (const next of this.origins(resource, passingInputs(resource))) reached.add(next);
      if (found.length > 1) break;
    }
    return found;
  }
}
