import * as z from "zod";
import { valueAt } from "../../../model/json";
import { parseOrExplain } from "../../../model/problems";
import { cached } from "../../../policies/collections";
import { deeper } from "../limits";
import { opaqueObject } from "../shapes";
import { stepsOf, stepText } from "./address";

/** What a resource block and a module call have in common. */
const block = z.object({ expressions: opaqueObject.optional(), for_each_expression: z.unknown().optional() });
const resourceBlock = block.extend({ address: z.string() });
const moduleCall = block.extend({ source: z.string().optional(), module: z.unknown().optional() });

/** One level of `configuration`. A module below it is parsed when a resource leads there. */
const moduleBody = z
  .object({
    resources: z.lazy(() => z.compile(z.array(resourceBlock))).optional(),
    module_calls: z.record(z.string(), moduleCall).optional(),
    outputs: z.record(z.string(), z.object({ expression: z.unknown().optional() })).optional(),
  })
  .transform(({ resources = [], module_calls = {}, outputs = {} }) => ({
    resources: new Map(resources.map((resource) => [resource.address, resource])),
    calls: new Map(Object.entries(module_calls)),
    outputs: new Map(Object.entries(outputs)),
  }));

export type Block = z.infer<typeof block>;
type ModuleBody = z.infer<typeof moduleBody>;
type ModuleCall = z.infer<typeof moduleCall>;

/** One instance of a module, such as `module.job["crm"]`, with the instances that it holds. */
export interface Module {
  body: ModuleBody;
  /** Absent at the root. */
  caller?: { parent: Module; name: string; key: string | undefined; call: ModuleCall | undefined };
  /** Addresses by `type.name`, then by key. */
  resources: Map<string, Instances<string>>;
  children: Map<string, Instances<Module>>;
}

export type Instances<T> = Map<string | undefined, T>;

/** Where a resource instance stands. */
export interface Place {
  module: Module;
  /** `type.name`. */
  name: string;
  key: string | undefined;
  /** Absent if the plan has no configuration for it. */
  block: Block | undefined;
}

function instancesIn<T>(all: Map<string, Instances<T>>, name: string): Instances<T> {
  return cached(all, name, () => new Map<string | undefined, T>());
}

/** Returns a function that files a resource under its module, and says where that is. */
export function moduleTree(configuration: unknown): (address: string) => Place {
  const bodies = new Map<unknown, ModuleBody>();
  const create = (json: unknown, caller?: Module["caller"]): Module => {
    const body = cached(bodies, json, () =>
      parseOrExplain(moduleBody, json ?? {}, "A module in the plan's configuration"),
    );
    return { body, caller, resources: new Map(), children: new Map() };
  };
  const root = create(valueAt(configuration, ["root_module"]));

  return (address) => {
    const steps = stepsOf(address);
    let module = root;
    for (let depth = 0; steps[0]?.name === "module" && steps[1]; depth = deeper(depth), steps.splice(0, 2)) {
      const { name, key } = steps[1];
      const call = module.body.calls.get(name);
      const parent = module;
      module = cached(instancesIn(parent.children, name), key, () => create(call?.module, { parent, name, key, call }));
    }
    const name = steps.map((step) => step.name).join(".");
    const key = steps.at(-1)?.key;
    instancesIn(module.resources, name).set(key, address);
    return { module, name, key, block: module.body.resources.get(name) };
  };
}

/** A short name for reports: the address without the resource's type and the words `module`. */
export function shortName({ module, name, key }: Place): string {
  const steps = [stepText({ name: name.slice(name.indexOf(".") + 1), key })];
  for (let { caller } = module; caller; { caller } = caller.parent) steps.unshift(stepText(caller));
  return steps.join(".");
}
