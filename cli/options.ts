import { InvalidArgumentError } from "commander";

/** The closing section of a command's help. */
export function examples(...commandLines: string[]): string {
  return ["\nExamples:", ...commandLines.map((line) => `  dts-guard ${line}`)].join("\n");
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

const secondsPerUnit = new Map([
  ["ms", 0.001],
  ["s", 1],
  ["m", 60],
  ["h", 3600],
]);

/** Parses a duration into seconds. It must have its unit, because `--rpo 5` could mean seconds or minutes. */
export function duration(text: string): number {
  if (text === "0") return 0;
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)([a-z]+)$/.exec(text) ?? [];
  const factor = secondsPerUnit.get(unit);
  if (!factor) throw new InvalidArgumentError("Expected a duration with its unit, such as 30s, 5m or 1h.");
  return Number(amount) * factor;
}
