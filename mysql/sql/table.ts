import type { Clause } from "./clause";
import { readCharset, readColumn, skipValue } from "./column";
import { Cursor, Unreadable } from "./cursor";
import { readKey, startsKey } from "./key";
import { charsetClause, readOption } from "./options";

/** MySQL allows 4,096 columns and 64 indexes. The limit keeps the work on one table small. */
const maxClauses = 5000;

const queryHeads = new Set(["AS", "SELECT", "WITH", "TABLE", "VALUES", "IGNORE", "REPLACE", "("]);
/** Among a table's options, these words mean that a semicolon is missing. */
const statementHeads = new Set("CREATE ALTER DROP RENAME TRUNCATE INSERT UPDATE DELETE USE CALL EXECUTE".split(" "));

/** What follows the name in CREATE TABLE. `fromQuery` tells that a SELECT adds columns of its own. */
export function readTableDefinition(cursor: Cursor): { clauses: Clause[]; fromQuery: boolean } {
  const hasElements = cursor.key === "(" && cursor.peek(1)?.key !== "SELECT";
  const clauses = hasElements ? readElements(cursor) : [];
  for (; !cursor.done; cursor.accept(",")) {
    if (cursor.accept("WITH", "SYSTEM", "VERSIONING")) continue;
    if (queryHeads.has(cursor.key)) break;
    const option = readOption(cursor);
    if (option) clauses.push(option);
    else if (!hasElements || statementHeads.has(cursor.key)) cursor.fail("a table option or a semicolon");
    // A fork's own option, such as PolarDB's READ ONLY. It cannot change the columns or the keys.
    else skipValue(cursor);
  }
  if (!hasElements && cursor.done) cursor.fail("columns");
  return { clauses: limited(clauses), fromQuery: !cursor.done };
}

/** What follows the name in ALTER TABLE. */
export function readAlterations(cursor: Cursor): Clause[] {
  const clauses: Clause[][] = [];
  // Table options and partitioning need no comma before them.
  for (; !cursor.done; cursor.accept(",")) clauses.push(readAlteration(cursor));
  return limited(clauses.flat());
}

function limited(clauses: Clause[]): Clause[] {
  if (clauses.length > maxClauses) throw new Unreadable(`it has more than ${maxClauses} columns, keys and options`);
  return clauses;
}

/** Columns and keys in parentheses. */
function readElements(cursor: Cursor): Clause[] {
  const clauses: Clause[] = [];
  cursor.group().list((list) => {
    for (const clause of startsKey(list) ? [readKey(list)] : readColumn(list)) clauses.push(clause);
  });
  return clauses;
}

function readAlteration(cursor: Cursor): Clause[] {
  if (cursor.peek(1)?.key === "PARTITION" && cursor.peek(2)?.key !== "BY") {
    cursor.rest();
    return [{ kind: "partitioning" }];
  }
  if (cursor.accept("REMOVE", "PARTITIONING")) return [{ kind: "partitioning", partitioned: false }];
  if (cursor.accept("ADD")) return readAdd(cursor);
  if (cursor.accept("DROP")) return [readDrop(cursor)];
  if (cursor.accept("ALTER")) return [readAlter(cursor)];
  if (cursor.accept("RENAME")) return [readRename(cursor)];
  const redefines = cursor.oneOf("MODIFY", "CHANGE");
  if (redefines) {
    cursor.accept("COLUMN");
    const oldName = redefines === "CHANGE" ? cursor.name() : undefined;
    const [column, ...keys] = readColumn(cursor);
    return [{ ...column, replaces: oldName ?? column.name }, ...keys];
  }
  if (cursor.accept("CONVERT", "TO")) {
    const charset = readCharset(cursor) ?? cursor.fail("CHARACTER SET");
    if (cursor.key === "COLLATE") readCharset(cursor);
    return [charsetClause(charset, true)];
  }
  const hint = cursor.oneOf("ALGORITHM", "LOCK");
  if (hint) {
    cursor.accept("=");
    const { key } = cursor.next();
    const decides = hint === "ALGORITHM" ? key !== "DEFAULT" : key === "NONE";
    return decides ? [{ kind: "algorithm", copy: key === "COPY" }] : [];
  }
  // mysqldump writes these around each table's rows.
  if (cursor.accept("DISABLE", "KEYS") || cursor.accept("ENABLE", "KEYS")) return [];
  if (cursor.accept("FORCE")) return [{ kind: "other", clause: "FORCE" }];
  if (cursor.accept("ORDER", "BY")) {
    cursor.rest();
    return [{ kind: "other", clause: "ORDER BY" }];
  }
  if (cursor.oneOf("WITH", "WITHOUT", "DISCARD", "IMPORT")) return [{ kind: "other", clause: cursor.next().key }];
  if (cursor.accept("READ", "ONLY") || cursor.accept("READ", "WRITE")) return [{ kind: "other", clause: "READ ONLY" }];
  return [readOption(cursor) ?? cursor.fail("a table option or a change")];
}

function readAdd(cursor: Cursor): Clause[] {
  if (startsKey(cursor)) return [readKey(cursor)];
  if (cursor.accept("SYSTEM", "VERSIONING")) return [{ kind: "other", clause: "SYSTEM VERSIONING" }];
  cursor.accept("COLUMN");
  const ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
  const clauses = cursor.key === "(" ? readElements(cursor) : readColumn(cursor);
  return clauses.map((clause) => (clause.kind === "column" ? { ...clause, ifAbsent } : clause));
}

function readDrop(cursor: Cursor): Clause {
  if (cursor.accept("PRIMARY", "KEY")) return { kind: "drop-index", name: "PRIMARY", ifExists: false };
  if (cursor.accept("SYSTEM", "VERSIONING")) return { kind: "other", clause: "SYSTEM VERSIONING" };
  const what = cursor.accept("FOREIGN", "KEY")
    ? "FOREIGN"
    : cursor.oneOf("INDEX", "KEY", "CONSTRAINT", "CHECK", "COLUMN");
  const ifExists = cursor.accept("IF", "EXISTS");
  const name = cursor.name();
  cursor.oneOf("RESTRICT", "CASCADE");
  if (what === "CHECK") return { kind: "other", clause: "DROP CHECK" };
  if (what === "FOREIGN") return { kind: "drop-foreign-key", name, ifExists };
  if (what === "CONSTRAINT") return { kind: "drop-constraint", name, ifExists };
  return what === "INDEX" || what === "KEY" ? { kind: "drop-index", name, ifExists } : { kind: "drop-column", name };
}

function readAlter(cursor: Cursor): Clause {
  const what = cursor.oneOf("INDEX", "CHECK", "CONSTRAINT", "COLUMN") ?? "COLUMN";
  const name = cursor.name();
  if (what !== "COLUMN") {
    cursor.accept("NOT");
    if (!cursor.oneOf("VISIBLE", "INVISIBLE", "ENFORCED", "IGNORED")) cursor.fail("VISIBLE, INVISIBLE or ENFORCED");
    return what === "INDEX" ? { kind: "alter-index", name } : { kind: "other", clause: "ALTER CHECK" };
  }
  if (cursor.accept("SET", "VISIBLE")) return { kind: "column-visibility", name, invisible: false };
  if (cursor.accept("SET", "INVISIBLE")) return { kind: "column-visibility", name, invisible: true };
  if (cursor.accept("SET", "DEFAULT")) skipValue(cursor);
  else if (!cursor.accept("DROP", "DEFAULT")) cursor.fail("SET or DROP DEFAULT");
  return { kind: "column-default", name };
}

function readRename(cursor: Cursor): Clause {
  const what = cursor.oneOf("COLUMN", "INDEX", "KEY");
  if (!what) {
    cursor.oneOf("TO", "AS", "=");
    return { kind: "rename-table", to: cursor.qualifiedName() };
  }
  const name = cursor.name();
  cursor.expect("TO");
  return { kind: what === "COLUMN" ? "rename-column" : "alter-index", name, to: cursor.name() };
}
