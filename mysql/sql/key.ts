import type { ForeignKeyFacts, IndexFacts } from "../../model/facts/schema";
import type { Clause, ForeignKeyClause, IndexClause } from "./clause";
import type { Cursor } from "./cursor";

const reservedHeads = new Set([
  "CONSTRAINT",
  "PRIMARY",
  "UNIQUE",
  "FOREIGN",
  "CHECK",
  "KEY",
  "INDEX",
  "FULLTEXT",
  "SPATIAL",
]);
/** The kinds of index that Alibaba's products add. These are legal column names too. */
export const vendorKinds = ["GLOBAL", "CLUSTERED", "LOCAL", "COLUMNAR", "ANN", "VECTOR"];
const kinds = { PRIMARY: "primary", UNIQUE: "unique", FULLTEXT: "fulltext", SPATIAL: "spatial" } as const;

/** Whether a key or constraint comes next, rather than a column. */
export function startsKey(cursor: Cursor): boolean {
  let ahead = 0;
  while (vendorKinds.includes(cursor.peek(ahead)?.key ?? "")) ahead++;
  // `local VECTOR(3)` and `global VECTOR UNIQUE` are columns.
  const isColumn = ahead > 1 && cursor.peek(1)?.key === "VECTOR";
  return !isColumn && reservedHeads.has(cursor.peek(ahead)?.key ?? "");
}

/** An index, foreign key or check, in CREATE TABLE or after ADD. */
export function readKey(cursor: Cursor): Clause {
  const constraint = cursor.accept("CONSTRAINT") && !reservedHeads.has(cursor.key) ? cursor.name() : undefined;
  if (cursor.accept("CHECK")) {
    cursor.group();
    cursor.accept("NOT");
    cursor.accept("ENFORCED");
    return { kind: "other", clause: "ADD CHECK" };
  }
  if (cursor.accept("FOREIGN", "KEY")) {
    const indexName = cursor.key === "(" ? undefined : cursor.name();
    const columns = cursor.group().list((list) => list.name());
    return { kind: "foreign-key", name: constraint, indexName, columns, ...readReference(cursor) };
  }
  const clause = readIndexHead(cursor);
  clause.name ??= constraint;
  return readIndexBody(cursor, clause);
}

/** An index as far as its name. CREATE INDEX has `ON table` between this and the body. */
export function readIndexHead(cursor: Cursor): IndexClause {
  const words = new Set<string>();
  const readVendorKinds = (): void => {
    while (vendorKinds.includes(cursor.key) && cursor.peek(1)?.key !== "(") words.add(cursor.next().key);
  };
  readVendorKinds();
  const keyword = cursor.oneOf("PRIMARY", "UNIQUE", "FULLTEXT", "SPATIAL");
  readVendorKinds();
  cursor.oneOf("KEY", "INDEX");
  const ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
  const name = cursor.key === "(" || cursor.key === "USING" ? undefined : cursor.name();
  if (cursor.oneOf("USING", "TYPE")) cursor.next();
  const index: IndexClause["index"] = { kind: keyword ? kinds[keyword] : "plain", parts: [] };
  if ((words.has("GLOBAL") || words.has("CLUSTERED")) && !words.has("COLUMNAR")) index.global = true;
  return { kind: "index", name, index, ifAbsent, distributed: words.size > 0 };
}

export function readIndexBody(cursor: Cursor, clause: IndexClause): IndexClause {
  const parts = cursor.group().list((list) => ({ part: readPart(list), order: list.oneOf("ASC", "DESC") }));
  clause.index.parts = parts.map(({ part }) => part);
  clause.descending = parts.map(({ order }) => order === "DESC");
  for (;;) {
    if (cursor.accept("WITH", "PARSER")) {
      clause.parserInComment = cursor.peek()?.inComment;
      clause.index.parser = cursor.name().toLowerCase();
    } else if (
      cursor.oneOf("USING", "TYPE", "COMMENT", "KEY_BLOCK_SIZE", "ENGINE_ATTRIBUTE", "SECONDARY_ENGINE_ATTRIBUTE")
    ) {
      cursor.accept("=");
      cursor.next();
    } else if (
      !cursor.oneOf("VISIBLE", "INVISIBLE", "GLOBAL", "LOCAL", "IGNORED") &&
      !cursor.accept("NOT", "IGNORED")
    ) {
      break;
    }
  }
  while (clause.distributed && !cursor.atItemEnd) cursor.skip();
  return clause;
}

function readPart(cursor: Cursor): IndexFacts["parts"][number] {
  if (cursor.key === "(") return { expressionOn: possibleColumns(cursor.group()) };
  const column = cursor.name();
  // AnalyticDB for MySQL indexes a JSON path without parentheses around it.
  if (cursor.accept("-", ">")) {
    cursor.next();
    return { expressionOn: [column] };
  }
  return cursor.key === "(" ? { column, prefix: cursor.group().integer() } : { column };
}

const beforeKeyword = new Set(["AS", "USING", "COLLATE", "CHARSET", "SET", "RETURNING"]);

function possibleColumns({ tokens }: Cursor): string[] {
  return tokens
    .filter(({ kind, key }, at) => {
      if (kind !== "word") return kind === "name";
      const [previous = "", next] = [tokens[at - 1]?.key, tokens[at + 1]?.key];
      return next !== "(" && !beforeKeyword.has(previous) && !beforeKeyword.has(key) && !/^[\d.]+$/.test(key);
    })
    .map(({ text }) => text);
}

export function readReference(cursor: Cursor): Pick<ForeignKeyClause, "references" | "onUpdate" | "onDelete"> {
  cursor.expect("REFERENCES");
  const references = cursor.qualifiedName();
  if (cursor.key === "(") cursor.group();
  if (cursor.accept("MATCH")) cursor.next();
  let onUpdate: ForeignKeyFacts["onUpdate"] = "restrict";
  let onDelete: ForeignKeyFacts["onDelete"] = "restrict";
  while (cursor.key === "ON") {
    if (cursor.accept("ON", "UPDATE")) onUpdate = readAction(cursor);
    else if (cursor.accept("ON", "DELETE")) onDelete = readAction(cursor);
    else cursor.fail("ON UPDATE or ON DELETE");
  }
  return { references, onUpdate, onDelete };
}

function readAction(cursor: Cursor): ForeignKeyFacts["onDelete"] {
  if (cursor.accept("CASCADE")) return "cascade";
  if (cursor.accept("SET", "NULL")) return "set null";
  if (cursor.accept("SET", "DEFAULT")) return "set default";
  return cursor.accept("RESTRICT") || cursor.accept("NO", "ACTION") ? "restrict" : cursor.fail("a referential action");
}
