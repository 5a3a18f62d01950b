import { own } from "../../../model/json";
import { otherResource, type Resource } from "../../../policies/resource";
import { moduleTree, shortName } from "./modules";
import { dependenciesOf } from "./references";
import { Sources } from "./sources";
import { propsOf, pulumiTypes, type Marked } from "./values";

/** One instance of a managed resource, in a plan or a state. */
export interface Instance {
  address: string;
  type: string;
  attributes: Marked;
  /** The attributes that it has today, if it exists and stays: `attributes` itself if they do not change. */
  existing: Marked | undefined;
}

/** `addresses` are all that will exist, since a reference may lead to any of them. */
export function resourceMaker(
  addresses: string[],
  configuration: unknown,
  folders: readonly string[],
): (instance: Instance) => Resource {
  const enter = moduleTree(configuration);
  const places = new Map(addresses.map((address) => [address, enter(address)]));
  // What is being deleted gets a separate tree, so that no reference resolves to it.
  const enterDeleted = moduleTree(configuration);
  const sources = new Sources(folders);

  return ({ address, type: terraformType, attributes, existing }) => {
    const place = places.get(address) ?? enterDeleted(address);
    const type = pulumiTypes.get(terraformType);
    if (type === undefined) return otherResource(address, () => dependenciesOf(place, sources));
    const id = own(existing?.value, "id");
    const connectionString = own(existing?.value, "connection_string");
    const props = propsOf(attributes, place.block);
    return {
      type,
      tool: "terraform",
      name: shortName(place),
      address,
      props,
      before: existing === attributes ? props : existing && propsOf(existing, place.block),
      // A plan is made from a refreshed state, so `before` already has all else that is known.
      outputs: connectionString ? { connectionString } : undefined,
      dependencies: dependenciesOf(place, sources),
      id: typeof id === "string" ? id : undefined,
      isNew: existing === undefined,
      location: sources.lineOf(place),
    };
  };
}
