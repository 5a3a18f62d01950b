import { charsetOf } from "../../model/facts/values";
import { type ColumnType } from "../types";
import type { Clause, ColumnClause } from "./clause";
import type { Cursor } from "./cursor";
import { readReference } from "./key";

/** Each type with its synonyms. */
const spellings = [
  ...[
    "tinyint int1 bool boolean",
    "smallint int2",
    "mediumint int3 middleint",
    "int integer int4",
    "bigint int8 serial",
  ],
  ...["decimal dec numeric fixed", "float float4", "double real float8", "bit"],
  ...["date", "time", "datetime", "timestamp", "year", "enum", "set", "json", "vector", "uuid", "inet4", "inet6"],
  ...["char character nchar", "varchar varcharacter nvarchar", "tinytext", "text", "mediumtext long", "longtext"],
  ...["binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob"],
  ...["geometry", "point", "linestring", "polygon", "multipoint", "multilinestring", "multipolygon"],
  "geomcollection geometrycollection",
  // AnalyticDB for MySQL.
  ...["array", "map"],
].map((line) => line.split(" "));
const types = new Map(spellings.flatMap((names) => names.map((name) => [name.toUpperCase(), names[0]] as const)));

const plainAttributes = new Set("SIGNED BINARY VISIBLE VIRTUAL GENERATED ALWAYS ENFORCED COMPRESSED".split(" "));

type KeyKind = "primary" | "unique";

/** A column's definition, and then the keys that are declared on it. */
export function readColumn(cursor: Cursor): [ColumnClause, ...Clause[]] {
  const name = cursor.name();
  const national = cursor.accept("NATIONAL") || cursor.key === "NCHAR" || cursor.key === "NVARCHAR";
  const isSerial = cursor.key === "SERIAL";
  const keys: KeyKind[] = isSerial ? ["unique"] : [];
  const column: ColumnClause = { kind: "column", name, nullable: !isSerial, type: readType(cursor) };
  if (isSerial) column.autoIncrement = true;
  if (national) column.charset = "utf8mb3";
  const references: Clause[] = [];
  while (!cursor.atItemEnd && cursor.key !== "PARTITION" && cursor.key !== "REMOVE") {
    if (cursor.key !== "REFERENCES") readAttribute(cursor, column, keys);
    else references.push({ kind: "foreign-key", inline: true, columns: [name], ...readReference(cursor) });
  }
  if (keys.length === 0) return [column, ...references];
  const indexes = [...new Set(keys)].map((kind): Clause => ({
    kind: "index",
    index: { kind, parts: [{ column: name }] },
  }));
  return [column, ...indexes, ...references];
}

function readType(cursor: Cursor): ColumnType {
  let base = types.get(cursor.key) ?? cursor.fail("a column type");
  const { key } = cursor.next();
  if (key === "SERIAL") return { base, args: [], unsigned: true };
  if (key.startsWith("BOOL")) return { base, args: ["1"] };
  if (key === "DOUBLE") cursor.accept("PRECISION");
  if (key === "LONG" && cursor.oneOf("VARCHAR", "VARBINARY") === "VARBINARY") base = "mediumblob";
  if (base === "char" && cursor.oneOf("VARYING", "VARCHAR")) base = "varchar";
  if (cursor.key === "<") skipElementTypes(cursor);
  const readArgument = base === "enum" || base === "set" ? readMember : (list: Cursor) => String(list.integer());
  return { base, args: cursor.key === "(" ? cursor.group().list(readArgument) : [] };
}

/** `<int, array<string>>` */
function skipElementTypes(cursor: Cursor): void {
  let depth = 0;
  do {
    const { key } = cursor.next();
    depth += Number(key === "<") - Number(key === ">");
  } while (depth > 0);
}

/** A member of an ENUM or SET as the server prints it, which is in utf8mb3. */
function readMember(cursor: Cursor): string {
  if (cursor.peek(1)?.kind === "string") cursor.next();
  const member = cursor.name().replace(/(\\[\\nr0])|\\(.)/g, "$1$2");
  return `'${member
    .trimEnd()
    .replaceAll("'", "''")
    .replace(/[\u{10000}-\u{10ffff}]/gu, "?")}'`;
}

function readAttribute(cursor: Cursor, column: ColumnClause, keys: KeyKind[]): void {
  const charset = readCharset(cursor);
  if (charset) column.charset = charset;
  else if (cursor.accept("NOT", "NULL")) column.nullable = false;
  else if (cursor.accept("NULL")) column.nullable = true;
  else if (cursor.accept("DEFAULT") || cursor.accept("ON", "UPDATE")) skipValue(cursor);
  else if (cursor.accept("UNSIGNED")) column.type.unsigned = true;
  else if (cursor.accept("ZEROFILL")) column.type.zerofill = true;
  else if (cursor.accept("AUTO_INCREMENT")) {
    column.autoIncrement = true;
    column.nullable = false;
    // PolarDB-X describes the sequence: `BY SIMPLE WITH CACHE`, `UNIT COUNT 3 INDEX 1 STEP 100`.
    while (cursor.oneOf("BY", "WITH", "INDEX", "STEP") ?? cursor.accept("UNIT", "COUNT")) cursor.next();
  } else if (cursor.accept("SERIAL", "DEFAULT", "VALUE")) {
    column.autoIncrement = true;
    column.nullable = false;
    keys.push("unique");
  } else if (cursor.accept("PRIMARY", "KEY") || cursor.accept("KEY")) keys.push("primary");
  else if (cursor.accept("UNIQUE", "KEY") || cursor.accept("UNIQUE")) keys.push("unique");
  else if (cursor.accept("INVISIBLE")) column.invisible = true;
  else if (cursor.oneOf("STORED", "PERSISTENT")) column.stored = true;
  else if (cursor.accept("ASCII")) column.charset = "latin1";
  else if (cursor.accept("UNICODE")) column.charset = "ucs2";
  else if (cursor.accept("BYTE")) column.charset = "binary";
  else if (cursor.accept("FIRST")) column.position = "first";
  else if (cursor.accept("AFTER")) column.position = { after: cursor.name() };
  else skipAttribute(cursor);
}

/** Attributes that leave no fact. An unknown one is refused, since it is most often the next column after a lost comma. */
function skipAttribute(cursor: Cursor): void {
  if (cursor.oneOf("COMMENT", "COLUMN_FORMAT", "STORAGE", "SRID", "ENGINE_ATTRIBUTE", "SECONDARY_ENGINE_ATTRIBUTE")) {
    cursor.accept("=");
    cursor.next();
  } else if (cursor.oneOf("AS", "CHECK")) cursor.group();
  else if (cursor.accept("CONSTRAINT")) {
    if (cursor.key !== "CHECK") cursor.name();
  } else if (cursor.accept("NOT")) {
    if (!cursor.oneOf("ENFORCED", "SECONDARY")) cursor.fail("NULL");
  } else if (cursor.oneOf("WITH", "WITHOUT")) {
    if (!cursor.accept("SYSTEM", "VERSIONING")) cursor.fail("SYSTEM VERSIONING");
  } else if (plainAttributes.has(cursor.key) || cursor.peek()?.inComment) {
    // What a fork prints in a version comment is its own attribute, and not a typing mistake.
    cursor.skip();
  } else cursor.fail("a column attribute or a comma");
}

/** `-1.5`, `'a' 'b'`, `_utf8mb4'a'`, `b'01'`, `now(3)` or `(expression)`. */
export function skipValue(cursor: Cursor): void {
  cursor.oneOf("-", "+");
  cursor.accept(".");
  if (cursor.key !== "(") cursor.name();
  if (cursor.key === "(") cursor.group();
  while (cursor.peek()?.kind === "string") cursor.next();
}

/** The character set that a CHARACTER SET or COLLATE clause gives, if one comes next. It may be `default`. */
export function readCharset(cursor: Cursor): string | undefined {
  const named =
    cursor.oneOf("CHARSET", "COLLATE") ?? (cursor.accept("CHARACTER", "SET") || cursor.accept("CHAR", "SET"));
  if (!named) return undefined;
  cursor.accept("=");
  return charsetOf(cursor.name());
}
