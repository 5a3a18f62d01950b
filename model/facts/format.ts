import { isObject } from "../json";
import type { FactsFile } from "./file";

/** The keys that say which thing an object is. They come first, and lists are sorted by them. */
const identity = ["$schema", "version", "id", "from", "readAt", "reader", "name", "user", "on", "database", "fact"];
/** Lists with one item a line. */
const rows = new Set("columns indexes foreignKeys triggers grants unread views procedures functions events".split(" "));
/** Lists whose order means nothing. */
const unordered = new Set(["servers", "accounts", "databases", "tables", ...rows].filter((key) => key !== "columns"));

type Fields = Record<string, unknown>;

/** The same facts always give the same text, with one column or index a line, so that a change reviews well. */
export function formatFactsFile(file: FactsFile): string {
  return `${block(file, "", "")}\n`;
}

function block(value: unknown, key: string, indent: string): string {
  const inner = `${indent}  `;
  const separator = `,\n${inner}`;
  if (Array.isArray(value)) {
    if (value.length === 0 || !(rows.has(key) || unordered.has(key))) return line(value);
    const items = unordered.has(key) ? sorted(value) : value;
    const texts = items.map((item) => (rows.has(key) ? line(item) : block(item, "", inner)));
    return `[\n${inner}${texts.join(separator)}\n${indent}]`;
  }
  if (!isObject(value)) return line(value);
  const texts = fieldsOf(value).map(({ name, label }) => label + block(value[name], name, inner));
  return texts.length === 0 ? "{}" : `{\n${inner}${joined(texts, separator)}\n${indent}}`;
}

/** `join` would copy the whole file again at each level; V8 puts off a concatenation until the text is used. */
function joined(texts: string[], separator: string): string {
  return texts.reduce((all, text) => all + separator + text);
}

function line(value: unknown): string {
  if (typeof value === "boolean") return String(value);
  if (Array.isArray(value)) return `[${value.map(line).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  let text = "";
  for (const { name, label } of fieldsOf(value)) text += (text && ", ") + label + line(value[name]);
  return `{ ${text} }`;
}

interface Field {
  name: string;
  /** What is written before the value. */
  label: string;
}

/** The objects that have the same keys so far. A large file has a million fields, in a few dozen shapes. */
interface Shape {
  withKey: Map<string, Shape>;
  fields?: Field[];
}

const emptyShape: Shape = { withKey: new Map() };

function fieldsOf(object: Fields): Field[] {
  let shape = emptyShape;
  for (const name in object) {
    if (object[name] === undefined) continue;
    let next = shape.withKey.get(name);
    if (!next) shape.withKey.set(name, (next = { withKey: new Map() }));
    shape = next;
  }
  return (shape.fields ??= keysOf(object).map((name) => ({ name, label: `"${name}": ` })));
}

/** Identity first, then single values, then lists; alphabetical within each. Keys are the schema's, never a user's. */
function keysOf(object: Fields): string[] {
  const rank = (name: string): number =>
    identity.includes(name) ? identity.indexOf(name) : identity.length + Number(typeof object[name] === "object");
  const keys = Object.keys(object).filter((name) => object[name] !== undefined);
  return keys.sort((a, b) => rank(a) - rank(b) || compare(a, b));
}

function sorted(items: unknown[]): unknown[] {
  const keyOf = (item: unknown): string => {
    if (!isObject(item)) return String(item);
    return typeof item.name === "string" ? item.name : identity.map((name) => item[name]).join("\0");
  };
  return items.toSorted((a, b) => compare(keyOf(a), keyOf(b)));
}

/** By code unit, because `localeCompare` would order the file differently on another machine. */
function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
