import { factText, requiredFacts } from "./gaps";
import type { Layer } from "./layer";
import type { Planned } from "./planned";

function valueText(value: boolean | number | string | undefined): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return typeof value === "number" ? `${value} hours` : (value ?? "");
}

/** A sentence for each required fact on which the stack and a reading differ, where either of them may be right. */
export function* disagreementsOf(
  label: string,
  { changed, unchanged }: Planned,
  cloud: Layer[],
  recorded: Layer[],
): Generator<string> {
  if (cloud.length + recorded.length === 0) return;
  for (const fact of requiredFacts) {
    const [set, kept, live, filed] = [changed, unchanged, cloud, recorded].map((layers) =>
      layers.find((layer) => layer.facts[fact] !== undefined),
    );
    const [stack, reading, advice] = live
      ? [set?.mayBeUnchanged && set, live, "Unless this change sets it, the update will use the cloud's value."]
      : [set ? undefined : kept, filed, "Run `dts-guard inspect` to see which is true."];
    if (!stack || !reading || stack.facts[fact] === reading.facts[fact]) continue;
    const both = [stack, reading].map((layer) => `${valueText(layer.facts[fact])} in ${layer.evidence}`).join(" and ");
    yield `The sources disagree on ${factText(fact, label)}: ${both}. ${advice}`;
  }
}
