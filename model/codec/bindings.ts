import type { Json, JsonObject } from "../json";

/** Ties one of our fields to one key of a DTS JSON object, in both directions. */
export interface Binding {
  readonly key: string;
  /** Keys with a fixed value that are sent whenever this one is. */
  readonly alongside?: JsonObject;
  /** `undefined` leaves the key out. */
  encode(value: unknown): Json | undefined;
  /** `undefined` if the value is not one of ours; `{ value: undefined }` if it means what leaving the field out means. */
  decode(wire: Json): { value: unknown } | undefined;
}

export type Bindings = Readonly<Record<string, Binding>>;

/** DTS quotes numbers and booleans in some places and not in others, and varies its case. */
export function spelling(wire: Json): string {
  if (typeof wire === "boolean") return wire ? "true" : "false";
  return (typeof wire === "object" ? JSON.stringify(wire) : String(wire)).trim().toLowerCase();
}

export function text(key: string): Binding {
  return {
    key,
    encode: (value) => (typeof value === "string" ? value : undefined),
    decode: (wire) => (typeof wire === "object" ? undefined : { value: String(wire) }),
  };
}

export function count(key: string): Binding {
  return {
    key,
    encode: (value) => (typeof value === "number" ? value : undefined),
    decode: (wire) => (/^\d+$/.test(spelling(wire)) ? { value: Number(wire) } : undefined),
  };
}

type Choices = readonly (readonly [ours: unknown, theirs: Json])[];

export function choice(key: string, choices: Choices): Binding {
  return {
    key,
    encode: (value) => choices.find(([ours]) => ours === value)?.[1],
    decode(wire) {
      const match = choices.find(([, theirs]) => spelling(theirs) === spelling(wire));
      return match && { value: match[0] };
    },
  };
}

/** A choice whose first value is the default. It is always sent, since DTS can overwrite a key but never remove one. */
export function setting(key: string, choices: readonly [Choices[number], ...Choices]): Binding {
  return choice(key, [[undefined, choices[0][1]], ...choices]);
}

export function commaList(key: string): Binding {
  return {
    key,
    encode: (value) => (Array.isArray(value) ? value.join(",") : undefined),
    decode: (wire) => (typeof wire === "string" ? { value: wire.split(",").map((part) => part.trim()) } : undefined),
  };
}

/** A set of SQL operations. To DTS an empty string means all of them, and `none` means none. */
export function operations(key: string, codes: Readonly<Record<string, string>>): Binding {
  const known = Object.entries(codes);
  return {
    key,
    encode(value) {
      if (!Array.isArray(value)) return undefined;
      return known.flatMap(([name, code]) => (value.includes(name) ? [code] : [])).join(",") || "none";
    },
    decode(wire) {
      const given = spelling(wire) === "none" ? [] : spelling(wire).split(/\s*,\s*/);
      const value = known.flatMap(([name, code]) => (given.includes(code) ? [name] : []));
      return value.length === new Set(given).size ? { value } : undefined;
    },
  };
}

export function encodeFields(bindings: Bindings, fields: object): Record<string, Json> {
  const wire: Record<string, Json> = {};
  for (const [field, binding] of Object.entries(bindings)) {
    const value = binding.encode(Reflect.get(fields, field));
    if (value === undefined) continue;
    wire[binding.key] = value;
    Object.assign(wire, binding.alongside);
  }
  return wire;
}

type Wire = Readonly<Record<string, Json | undefined>>;

const isGiven = (value: Json | undefined): value is Json => value !== undefined && value !== null && value !== "";

/** Our fields in a DTS object. A blank value counts as absent. The keys that they cover are added to `covered`. */
export function readFields(bindings: Bindings, wire: Wire, covered: string[] = []): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const field in bindings) {
    const binding = bindings[field] as Binding;
    const value = wire[binding.key];
    const decoded = isGiven(value) ? binding.decode(value) : undefined;
    if (!decoded) continue;
    if (decoded.value !== undefined) fields[field] = decoded.value;
    covered.push(binding.key);
    for (const key in binding.alongside) {
      if (spelling(wire[key] ?? null) === spelling(binding.alongside[key] ?? null)) covered.push(key);
    }
  }
  return fields;
}

/** Splits a DTS object into our fields and the keys that they do not cover. */
export function decodeFields(bindings: Bindings, wire: Wire): { fields: Record<string, unknown>; rest: JsonObject } {
  const given = Object.entries(wire).filter((entry): entry is [string, Json] => isGiven(entry[1]));
  if (given.length === 0) return { fields: {}, rest: {} };
  const covered: string[] = [];
  const fields = readFields(bindings, wire, covered);
  return { fields, rest: Object.fromEntries(given.filter(([key]) => !covered.includes(key))) };
}
