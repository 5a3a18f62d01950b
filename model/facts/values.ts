import type { ServerFacts } from "./server";

// How a setting's text becomes a fact, whether it comes from a plan, the cloud API or a server.

/** The character set that a name of a character set or collation stands for. */
export function charsetOf(name: string): string {
  const end = name.indexOf("_");
  const charset = (end < 0 ? name : name.slice(0, end)).toLowerCase();
  return charset === "utf8" ? "utf8mb3" : charset;
}

/** Blank is not zero, which as a retention can mean for ever. */
export function quantityIn(text: string | undefined): number | undefined {
  return /^\d+(\.\d+)?$/.test(text ?? "") ? Number(text) : undefined;
}

/** A setting that counts from 1, such as `auto_increment_offset`. */
export function countIn(text: string | undefined): number | undefined {
  return /^[1-9]\d{0,8}$/.test(text ?? "") ? Number(text) : undefined;
}

/** On PolarDB, unlike RDS, 0 keeps the log for ever. */
export function polardbRetention(text: string | undefined, unitsPerHour: number): ServerFacts["logRetentionHours"] {
  const units = quantityIn(text);
  return units === 0 ? "forever" : units && units / unitsPerHour;
}
