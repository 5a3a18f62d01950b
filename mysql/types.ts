// Column types and character sets, spelt as MySQL 8 reports them whatever the file or the server says.

export interface ColumnType {
  /** `varchar`, never a synonym. */
  base: string;
  /** Numbers, or the quoted members of an ENUM or SET. */
  args: string[];
  unsigned?: boolean;
  zerofill?: boolean;
}

/** The display width that ZEROFILL gets by default. */
const integerWidths = new Map(Object.entries({ tinyint: 3, smallint: 5, mediumint: 8, int: 10, bigint: 20 }));
const capacities = new Map(Object.entries({ tiny: 2 ** 8, "": 2 ** 16, medium: 2 ** 24, long: Infinity }));
const widths = new Map(
  Object.entries({
    4: "utf8mb4 utf16 utf16le utf32 gb18030",
    3: "utf8mb3 ujis eucjpms",
    2: "ucs2 gbk gb2312 big5 sjis cp932 euckr",
  }).flatMap(([bytes, charsets]) => charsets.split(" ").map((charset) => [charset, Number(bytes)] as const)),
);

/** An unknown character set is taken to be as wide as MySQL's default. */
export function maxBytesPerCharacter(charset = "utf8mb4"): number {
  return widths.get(charset) ?? 1;
}

export function baseOf(type: string): string {
  return /^\w*/.exec(type)?.[0] ?? "";
}

export function holdsText(base: string): boolean {
  return /(char|text|^enum|^set)$/.test(base);
}

export function isSpatial(type: string): boolean {
  return /^geom|(point|linestring|polygon)$/.test(type);
}

/** The declared length of a CHAR, VARCHAR, BINARY or VARBINARY. */
export function lengthOf(type: string): number | undefined {
  const length = /^(?:var)?(?:char|binary)\((\d+)\)/.exec(type)?.[1];
  return length === undefined ? undefined : Number(length);
}

export function spellType({ base, args, unsigned, zerofill }: ColumnType, charset: string | undefined): string {
  const [first, second] = args;
  const width = integerWidths.get(base);
  if (width !== undefined) {
    const isBoolean = base === "tinyint" && first === "1" && !unsigned;
    args = zerofill ? [first ?? String(width)] : isBoolean ? args : [];
  } else if (base === "decimal") args = [first ?? "10", second ?? "0"];
  else if (base === "float" && args.length === 1) [base, args] = [Number(first) > 24 ? "double" : "float", []];
  else if (base === "bit" || base === "char" || base === "binary") args = [first ?? "1"];
  else if (base === "year" || (base.includes("time") && first === "0")) args = [];
  else if ((base === "text" || base === "blob") && first !== undefined) {
    const bytes = Number(first) * (base === "text" ? maxBytesPerCharacter(charset) : 1);
    [base, args] = [(bytes > 0 ? sizeFor(bytes) : "") + base, []];
  }
  const sign = zerofill ? " unsigned zerofill" : unsigned ? " unsigned" : "";
  return inCharset(base + (args.length > 0 ? `(${args.join(",")})` : "") + sign, charset);
}

/** What CONVERT TO CHARACTER SET makes of a type: a TEXT grows until as many characters fit as before. */
export function convertedType(type: string, from: string | undefined, to: string | undefined): string {
  const capacity = type.endsWith("text") ? capacities.get(type.slice(0, -"text".length)) : undefined;
  if (capacity === undefined) return inCharset(type, to);
  const characters = Math.floor((capacity - 1) / maxBytesPerCharacter(from));
  return inCharset(`${sizeFor(characters * maxBytesPerCharacter(to))}text`, to);
}

/** A server's COLUMN_TYPE. Those before 8.0.19 add display widths, which would make equal columns look different. */
export function reportedType(type: string): string {
  if (type === "tinyint(1)" || type.endsWith("zerofill")) return type;
  return type.replace(/^(\w*int|year)\(\d+\)/, "$1").replace(/^geometrycollection$/, "geomcollection");
}

function sizeFor(bytes: number): string {
  return [...capacities].find(([, capacity]) => bytes < capacity)?.[0] ?? "long";
}

function inCharset(type: string, charset: string | undefined): string {
  return charset === "binary" ? type.replace(/^(var)?char/, "$1binary").replace(/^(\w*)text/, "$1blob") : type;
}
