import type { FactName, ServerFacts } from "../../model/facts/server";
import type { Hidden } from "../hidden";

/** What one place says about a server. */
export interface Layer {
  origin: "plan" | "cloud" | "file" | "declared" | "documented";
  /** How a finding names it: "the cloud API". */
  evidence: string;
  facts: ServerFacts;
  /** Facts that this change sets to a value that the plan hides. What lower layers know of them is out of date. */
  hidden?: Partial<Record<FactName, Hidden>>;
  /** The release that recorded these tables did not mark AUTO_INCREMENT columns. */
  lacksAutoIncrement?: boolean;
  /** These are inputs of a resource that exists, and it is not known whether this change alters them. */
  mayBeUnchanged?: true;
}

/** The facts that a layer knows or hides. */
export function factsIn({ facts, hidden }: Layer): FactName[] {
  const names = Object.keys(hidden ? { ...facts, ...hidden } : facts) as FactName[];
  return names.filter((name) => (facts[name] ?? hidden?.[name]) !== undefined);
}

/** A layer with only some of its facts. */
export function only(layer: Layer, keeps: (name: FactName) => boolean): Layer {
  const kept = factsIn(layer).filter(keeps);
  const pick = <Values extends Partial<Record<FactName, unknown>>>(values: Values | undefined): Values =>
    Object.fromEntries(kept.map((name) => [name, values?.[name]])) as Values;
  return { ...layer, facts: pick(layer.facts), hidden: pick(layer.hidden) };
}
