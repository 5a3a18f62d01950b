import { databaseId, kindNames, type Endpoint } from "../../model/endpoints";
import { serverFacts } from "../../model/facts/server";
import { isObject } from "../../model/json";
import { hiddenAs, hiddenIn, visibleFields, type Hidden } from "../hidden";
import type { DeclaredEnd } from "./job";

export function hiddenEnd(inputs: readonly string[], hidden: Hidden): DeclaredEnd {
  return { endpoint: { kind: "custom" }, inputs, kindHidden: hidden, idHidden: hidden };
}

/** An endpoint in our own shape, any part of which the plan may hide. */
export function declaredEnd(value: unknown, inputs: readonly string[]): DeclaredEnd {
  const { password, facts, ...fields } = isObject(value) ? value : { password: undefined, facts: undefined };
  const { kind, id, instanceId, project, host, port, access } = fields as Record<string, unknown>;
  const known = kindNames.find((name) => name === kind);
  if (!known) return hiddenEnd(inputs, hiddenAs(value) ?? hiddenAs(kind) ?? "unknown");

  const endpoint: Endpoint = { ...visibleFields(fields), kind: known };
  if (facts !== undefined) endpoint.facts = serverFacts.safeParse(visibleFields(facts)).data;
  const idHidden = hiddenIn(id ?? instanceId ?? project ?? [host ?? access, port]);
  return { endpoint, inputs, idHidden: idHidden ?? (databaseId(endpoint) === undefined ? "unknown" : undefined) };
}
