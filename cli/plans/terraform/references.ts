import { isObject, own } from "../../../model/json";
import { cached } from "../../../policies/collections";
import { stepsOf, type Step } from "./address";
import type { Block, Instances, Module, Place } from "./modules";
import type { Sources } from "./sources";
import { camelCase } from "./values";

/** The block instance in which an expression is evaluated. */
interface Scope {
  module: Module;
  block?: Block | undefined;
  key?: string | undefined;
  /** How many instances the block has. */
  count?: number | undefined;
}

const hasReferences = (expression: unknown): expression is { references: unknown[] } =>
  isObject(expression) && Array.isArray(expression.references) && expression.references.length > 0;

/** Terraform lists `a.b.id` and then `a.b` for one reference. Only the longest is kept. */
function referencesIn({ references }: { references: unknown[] }): Step[][] {
  const isPartOf = (longer: string | undefined, text: string): boolean | undefined =>
    longer?.startsWith(text) && (longer[text.length] === "." || longer[text.length] === "[");
  return references
    .map(String)
    .filter((text, index, all) => index === 0 || !isPartOf(all[index - 1], text))
    .map(stepsOf);
}

const isOwnKey = ([first, second]: Step[]): boolean =>
  first?.name === "count" || (first?.name === "each" && second?.name === "key");

/**
 * The plan does not show an index that is computed. `cluster[each.key]` is taken to be the instance with the block's
 * own key if the two have as many instances. Any other such reference leads nowhere, rather than to a wrong database.
 */
function pick<T>(instances: Instances<T> | undefined, { key }: Step, scope: Scope, byOwnKey: boolean): T | undefined {
  if (key === undefined && instances?.size === 1) return instances.values().next().value;
  return instances?.get(key ?? (byOwnKey && instances.size === scope.count ? scope.key : undefined));
}

/** One attribute's way back to the resources that it is made from. */
class Search {
  /** Their addresses. */
  readonly found: string[] = [];
  /** The expressions that are being followed, or were, in each module. Modules may pass outputs around in a ring. */
  private visited: Map<Module, Set<unknown>> | undefined;

  constructor(private readonly sources: Sources) {}

  start(expression: unknown, scope: Scope, ownKey?: boolean): void {
    if (!hasReferences(expression)) return;
    const references = referencesIn(expression);
    const byOwnKey = ownKey ?? (references.length === 2 && references.some(isOwnKey));
    for (const steps of references) this.step(steps, scope, byOwnKey);
  }

  private follow(expression: unknown, scope: Scope, ownKey?: boolean): void {
    const seen = cached((this.visited ??= new Map<Module, Set<unknown>>()), scope.module, () => new Set());
    if (seen.has(expression)) return;
    seen.add(expression);
    this.start(expression, scope, ownKey);
  }

  private step([first, second, third]: Step[], scope: Scope, byOwnKey: boolean): void {
    if (!first || !second) return;
    const { module } = scope;
    switch (first.name) {
      case "each":
        if (second.name === "value") this.follow(scope.block?.for_each_expression, scope, true);
        return;
      case "local":
        // A part of a list or an object may come from any of the references in it, or from none.
        if (!third && !second.key) this.follow(this.sources.local(module, second.name), { module });
        return;
      case "var": {
        if (!module.caller) return;
        const { parent, name, key, call } = module.caller;
        const outer = { module: parent, block: call, key, count: parent.children.get(name)?.size };
        this.follow(own(call?.expressions, second.name), outer);
        return;
      }
      case "module": {
        const child = pick(module.children.get(second.name), second, scope, byOwnKey);
        if (!child) return;
        const { outputs } = child.body;
        // After a computed index, the plan does not name the output either.
        const meant = third ? [outputs.get(third.name)] : outputs.values();
        for (const output of meant) this.follow(output?.expression, { module: child });
        return;
      }
      default: {
        const name = `${first.name}.${second.name}`;
        const instances = module.resources.get(name);
        const address = pick(instances, second, scope, byOwnKey);
        if (address === undefined) return;
        // An attribute that the resource was itself given, such as `db_cluster_id`, comes from further back.
        const block = module.body.resources.get(name);
        const given = third && own(block?.expressions, third.name);
        if (hasReferences(given)) {
          this.follow(given, { module, block, key: stepsOf(address).at(-1)?.key, count: instances?.size });
        } else this.found.push(address);
      }
    }
  }
}

/** The addresses of the resources that each attribute is made from, by the attribute's name in Pulumi. */
export function dependenciesOf({ module, name, key, block }: Place, sources: Sources): Record<string, string[]> {
  const scope = { module, block, key, count: module.resources.get(name)?.size };
  const found: Record<string, string[]> = {};
  const { expressions = {} } = block ?? {};
  for (const attribute in expressions) {
    if (!hasReferences(expressions[attribute])) continue;
    const search = new Search(sources);
    search.start(expressions[attribute], scope);
    const addresses = search.found;
    if (addresses.length > 0) found[camelCase(attribute)] = addresses.length > 1 ? [...new Set(addresses)] : addresses;
  }
  // `db[count.index]` and `db[count.index + 1]` look alike in a plan, so if both ends resolve to one database, the
  // pairing by key is probably wrong.
  const source = found.sourceEndpointInstanceId?.join();
  if (source?.includes("[") && source === found.destinationEndpointInstanceId?.join()) {
    delete found.sourceEndpointInstanceId;
    delete found.destinationEndpointInstanceId;
  }
  return found;
}
