import { UserError } from "../errors";
import { isObject, type Json, type JsonObject } from "../json";
import { hasAllColumns, isWholeDatabase, type DatabaseSelection, type TableSelection } from "../objects";
import {
  choice,
  commaList,
  count,
  decodeFields,
  encodeFields,
  operations,
  setting,
  spelling,
  text,
  type Bindings,
} from "./bindings";
import { cacheEntry } from "./cache-entry";

export const MAX_DB_LIST_BYTES = 1024 * 1024;

export const conflictChoices = [
  ["fail", "interrupt"],
  ["ignore", "ignore"],
  ["overwrite", "overwrite"],
] as const;

/** One level of DbList: databases, tables, columns, or views and routines. Each is an object keyed by source names. */
interface Level {
  nameField: "database" | "name";
  bindings: Bindings;
  /** Our lists of lower objects, with DTS's key for each. */
  lists: Readonly<Record<string, readonly [key: string, level: Level]>>;
  /** Absent for columns, which have no `all`. */
  takesAll?(selection: object): boolean;
  constants?: JsonObject;
}

const operationBindings = {
  dml: operations("dml_op", { insert: "i", update: "u", delete: "d" }),
  ddl: operations("ddl_op", { create: "ct", alter: "at", drop: "dt", rename: "rt", truncate: "tt" }),
  onConflict: choice("conflict", conflictChoices),
};

const columnLevel: Level = {
  nameField: "name",
  bindings: {
    type: text("type"),
    primaryKey: setting("key", [
      [false, ""],
      [true, "PRI"],
    ]),
    partitionKey: setting("sharedKey", [
      [false, false],
      [true, true],
    ]),
  },
  lists: {},
  constants: { state: "checked" },
};

const tableLevel: Level = {
  nameField: "name",
  bindings: {
    ...operationBindings,
    where: text("filter"),
    tableType: choice("type", [
      ["partition", "partition"],
      ["dimension", "dimension"],
    ]),
    primaryKey: commaList("primary_key"),
    distributionKey: commaList("part_key"),
    index: { ...text("index"), alongside: { is_partition: false } },
    documentId: { ...commaList("_idvalue"), alongside: { _id: "primary_key" } },
  },
  lists: { columns: ["column", columnLevel] },
  takesAll: (selection: TableSelection) => hasAllColumns(selection),
};

const otherLevel: Level = { nameField: "name", bindings: {}, lists: {}, takesAll: () => true };

const databaseLevel: Level = {
  nameField: "database",
  bindings: {
    ...operationBindings,
    indexNaming: choice("index_mapping", [
      ["table", "tb"],
      ["database_table", "db_tb"],
    ]),
    shards: count("shard"),
    replicas: count("replica"),
    analyzer: { ...text("analyzer"), alongside: { analysis: "analyzed" } },
    timeZone: text("time_zone"),
    cacheEntry,
  },
  lists: {
    tables: ["Table", tableLevel],
    views: ["View", otherLevel],
    procedures: ["Procedure", otherLevel],
    functions: ["Function", otherLevel],
  },
  takesAll: (selection: DatabaseSelection) => isWholeDatabase(selection),
};

type Selection = Record<string, unknown> & { as?: string; extra?: JsonObject };

function encodeLevel(level: Level, selections: readonly Selection[]): JsonObject {
  // Object.fromEntries, unlike assignment, keeps a name such as `__proto__`.
  return Object.fromEntries(
    selections.map((selection) => {
      const name = selection[level.nameField] as string;
      const entry: JsonObject = { name: selection.as ?? name };
      if (level.takesAll) entry.all = level.takesAll(selection);
      for (const [field, [key, lower]] of Object.entries(level.lists)) {
        const list = selection[field] as Selection[] | undefined;
        if (list) entry[key] = encodeLevel(lower, list);
      }
      return [name, { ...entry, ...encodeFields(level.bindings, selection), ...level.constants, ...selection.extra }];
    }),
  );
}

function objectAt(wire: unknown, path: string): Partial<JsonObject> {
  if (!isObject(wire)) throw new UserError(`${path} must be a JSON object`);
  return wire as JsonObject;
}

function decodeLevel(level: Level, wire: unknown, path: string): Selection[] {
  return Object.entries(objectAt(wire, path)).map(([sourceName, entry]) => {
    const place = `${path}.${sourceName}`;
    // The service adds `state` to what it is sent.
    const { name, all, state, ...keys } = objectAt(entry, place);
    const selection: Selection = level.nameField === "name" ? { name: sourceName } : { database: sourceName };
    if (typeof name === "string" && name !== "" && name !== sourceName) selection.as = name;

    // Most tables have a name and nothing else.
    const hasMore = Object.keys(keys).length > 0;
    for (const [field, [key, lower]] of hasMore ? Object.entries(level.lists) : []) {
      if (keys[key] === undefined) continue;
      const list = decodeLevel(lower, keys[key] ?? {}, `${place}.${key}`);
      if (list.length > 0) selection[field] = list;
      keys[key] = undefined;
    }
    // A missing `all` is read by what is listed. Ours is written only where that would be wrong.
    const takesAll = all === undefined || all === null ? undefined : spelling(all) === "true";
    if (takesAll !== undefined && level.takesAll && level !== otherLevel && takesAll !== level.takesAll(selection)) {
      selection.all = takesAll;
    }

    if (!hasMore) return selection;
    const { fields, rest } = decodeFields(level.bindings, keys);
    return Object.assign(selection, fields, Object.keys(rest).length > 0 ? { extra: rest } : {});
  });
}

export function encodeObjects(objects: readonly DatabaseSelection[]): JsonObject {
  return encodeLevel(databaseLevel, objects);
}

/** Throws a UserError that names the place where DbList is not of the expected shape. */
export function decodeObjects(dbList: Json): DatabaseSelection[] {
  return decodeLevel(databaseLevel, dbList, "DbList") as DatabaseSelection[];
}
