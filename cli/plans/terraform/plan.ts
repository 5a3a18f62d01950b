import * as z from "zod";
import { UserError } from "../../../model/errors";
import { parseOrExplain } from "../../../model/problems";
import { isRelevant, type Resource } from "../../../policies/resource";
import type { PlanReader, Step } from "../plan";
import { resourceMaker, type Instance } from "./resources";
import { identity, instancesInState } from "./state";

const anything = z.unknown().optional();

const resourceChange = z.object({
  ...identity,
  change: z.object({
    actions: z.array(z.enum(["no-op", "create", "read", "update", "delete", "forget"])),
    before: anything,
    before_sensitive: anything,
    after: anything,
    after_sensitive: anything,
    after_unknown: anything,
    replace_paths: z.array(z.array(z.unknown())).default([]),
  }),
});

const plan = z.object({
  format_version: z.string().regex(/^[01]\./, "comes from a later Terraform than this release can read"),
  errored: z.boolean().optional(),
  complete: z.boolean().optional(),
  resource_changes: z.lazy(() => z.compile(z.array(resourceChange))).default([]),
  prior_state: anything,
  configuration: anything,
});

type ResourceChange = z.infer<typeof resourceChange>;

function goes({ change: { actions } }: ResourceChange): boolean {
  return actions.length === 1 && (actions[0] === "delete" || actions[0] === "forget");
}

function instanceOf(each: ResourceChange): Instance {
  const { actions, before, before_sensitive, after, after_sensitive, after_unknown } = each.change;
  const { address, type } = each;
  const today = { value: before, sensitive: before_sensitive };
  const attributes = goes(each) ? today : { value: after, unknown: after_unknown, sensitive: after_sensitive };
  if (actions.includes("create")) return { address, type, attributes, existing: undefined };
  return { address, type, attributes, existing: actions.includes("update") ? today : attributes };
}

function stepOf({ change }: ResourceChange, resource: Resource): Step | undefined {
  const { actions, replace_paths } = change;
  if (actions.length > 1) return { action: "replace", resource, causes: replace_paths.map(([name]) => String(name)) };
  const [action] = actions;
  if (action === "update") return { action, resource, before: resource.before ?? {} };
  if (action === "forget") return { action: "abandon", resource };
  return action === "create" || action === "delete" ? { action, resource } : undefined;
}

/** `terraform show -json PLANFILE`. */
export const terraformPlan: PlanReader = {
  recognizes: (json) => "format_version" in json && ("planned_values" in json || "resource_changes" in json),
  read(json, name, folders) {
    const { errored, resource_changes, prior_state, configuration, complete } = parseOrExplain(plan, json, name);
    if (errored) throw new UserError(`${name} shows that Terraform failed, so nothing was checked.`);
    const changes = resource_changes.filter(({ mode }) => mode === "managed");

    // A plan made with -target or -refresh-only says nothing of the rest, which stays as it is.
    const mentioned = new Set(changes.map(({ address }) => address));
    const state = complete && changes.length > 0 ? [] : instancesInState(prior_state, name);
    const untouched = state.filter(({ address }) => !mentioned.has(address));

    const staying = [...changes.filter((each) => !goes(each)), ...untouched];
    const resourceOf = resourceMaker(
      staying.map(({ address }) => address),
      configuration,
      folders,
    );
    const resources = untouched.map(resourceOf);
    const steps: Step[] = [];
    for (const each of changes) {
      const resource = resourceOf(instanceOf(each));
      const step = isRelevant(resource) && stepOf(each, resource);
      if (!goes(each)) resources.push(resource);
      if (step) steps.push(step);
    }
    return { resources, steps };
  },
};
