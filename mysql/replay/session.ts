import type { TableFacts } from "../../model/facts/schema";
import type { Change, MigrationOptions, Statement } from "../../model/migration";
import { only, type Clause } from "../sql/clause";
import type { Command, CreateTable, DatabaseCommand, ObjectCommand } from "../sql/command";
import type { Name } from "../sql/cursor";
import { allLists, lists, type Catalog, type Database, type Table } from "./catalog";
import { changesOf } from "./changes";
import { fold } from "./columns";
import { Replicator } from "./replicate";
import { alterTable, type Altered } from "./table";

export interface SessionOptions extends MigrationOptions {
  /** The name that the statements have for `database`, because they were captured on a scratch server. */
  scratchDatabase?: string;
  /** The files define the whole schema, so that what they do not create does not exist. */
  whole: boolean;
  /** mysqldump spells out every table's options unless told to omit them, so there an absent one is unknown. */
  dumped?: boolean;
}

type Place = Pick<Statement, "file" | "line" | "tool">;

/** The table that DMS fills during a lock-free change. */
const dmsShadow = /^tp_\d+_ogt_/;

/** Runs one file's commands against the catalog, as one connection would, and lists what each did. */
export class Session {
  /** The empty name stands for a database that nobody has named. */
  private current: string;
  private place: Place = { file: "", line: 0 };
  private readonly replicator: Replicator | undefined;
  private readonly temporary = new Set<string>();

  constructor(
    private readonly catalog: Catalog,
    private readonly options: SessionOptions,
  ) {
    this.current = options.database ?? "";
    this.replicator = options.replication && new Replicator(options.replication, options);
  }

  run(written: Command, place: Place): Statement[] {
    this.place = place;
    let command = this.replicator ? this.replicator.rewrite(written) : written;
    if (!command) return [];
    if ("clauses" in command) command = { ...command, clauses: command.clauses.filter((each) => this.obeys(each)) };
    if ("table" in command && command.table && this.isTemporary(command, command.table)) return [];
    switch (command.kind) {
      case "use":
        this.current = command.database;
        return [];
      case "stop-logging": {
        // mysqldump does this too, and a dump is not meant for DTS.
        const reason = "it turns the binary log off, so DTS will not see what follows";
        return this.options.whole ? [] : this.report(this.database(), [{ kind: "unreadable", reason }]);
      }
      case "database":
        return this.defineDatabase(command);
      case "object":
        return this.defineObject(command);
      case "create-table":
        return this.create(command);
      case "alter-table":
        return this.alter(this.table(command.table), command.clauses);
      case "rename-table":
        return this.rename(command.table, command.to);
      case "drop-table":
        return this.drop(command.table, command.ifExists);
      case "truncate-table":
      case "write":
        return this.report(this.table(command.table), [{ kind: command.kind }]);
      case "unreadable": {
        const { table, reason } = command;
        if (table) return this.report(this.table(table), [this.forget(this.table(table), reason)]);
        if (command.hidesTables && this.options.whole) this.database().known.clear();
        return this.report(this.database(), [{ kind: "unreadable", reason }]);
      }
    }
  }

  /** MySQL before 9.0 accepts REFERENCES on a column and makes no foreign key. An unknown version may make one. */
  private obeys(clause: Clause): boolean {
    return !(clause.kind === "foreign-key" && clause.inline && /^[58]\./.test(this.options.version ?? ""));
  }

  private database(name = this.current): Database {
    const database = this.catalog.database(this.realName(name));
    if (this.options.whole && !database.exists) this.establish(database);
    return database;
  }

  private realName(name: string): string {
    if (name !== this.options.scratchDatabase || this.replicator) return name;
    return this.options.database ?? (this.catalog.databases.find(name)?.exists ? name : "");
  }

  private establish(database: Database, charset = this.options.serverCharset): void {
    Object.assign(database, { exists: database.name !== "", charset });
    for (const list of allLists) database.known.add(list);
  }

  private table({ database, name }: Name): Table {
    return this.database(database).table(name);
  }

  /** Temporary tables are not in a row-based log, and hide a real table of the same name. */
  private isTemporary(command: Command, { database = this.current, name }: Name): boolean {
    const key = `${database}\0${name}`;
    if (command.kind === "drop-table") return this.temporary.delete(key) || command.temporary;
    if (command.kind !== "create-table") return this.temporary.has(key);
    if (command.temporary) this.temporary.add(key);
    return command.temporary;
  }

  private report(subject: Table | Database, changes: Change[], tool = this.place.tool): Statement[] {
    const table = "database" in subject ? subject : undefined;
    const { name } = table?.database ?? subject;
    const statement: Statement = {
      file: this.place.file,
      line: this.place.line,
      ...(name !== "" && { database: name }),
      ...(table && { table: table.name }),
      ...(table?.isNew && { newTable: true }),
      ...(table && !table.facts && { unknownTable: true }),
      ...(tool && { tool }),
      changes,
    };
    return changes.length > 0 ? [statement] : [];
  }

  /** Makes a table's definition unknown. */
  private forget(table: Table, reason: string): Extract<Change, { kind: "unreadable" }> {
    const unreadable = table.facts?.unreadable ?? `${this.place.file}:${this.place.line}: ${reason}`;
    table.facts = { name: table.name, unreadable };
    return { kind: "unreadable", reason };
  }

  private apply(table: Table, before: TableFacts, clauses: Clause[]): Altered {
    return alterTable(before, clauses, {
      databaseCharset: table.database.charset,
      resolve: ({ database = table.database.name, name }) =>
        this.catalog.link({
          database: this.catalog.databases.spell(this.realName(database)),
          table: table.database.tables.spell(name),
        }),
    });
  }

  private create(command: CreateTable): Statement[] {
    const database = this.database(command.table.database);
    const name = database.tables.spell(command.table.name);
    const table = database.tables.get(name) ?? database.tables.add({ database, name });
    if (table.facts && command.ifAbsent) return [];
    if (!table.facts) table.isNew = !database.vacated.get(name);

    const defaults = !this.options.dumped && { engine: "innodb", charset: database.charset };
    const empty = { name: table.name, ...defaults, columns: [], indexes: [], foreignKeys: [] };
    const model = command.like && this.table(command.like).facts;
    const altered = this.apply(table, model ? likeTable(model, table.name) : empty, command.clauses);
    const problem =
      (table.facts?.unreadable && "an earlier statement on it could not be read") ??
      (command.like && !model?.columns ? `the definition of ${command.like.name} is not known` : undefined) ??
      (command.fromQuery ? "its columns come from a query" : altered.mismatch);
    const problems = problem ? [this.forget(table, problem)] : [];
    // A query adds columns, but never a key.
    const keys = command.fromQuery && { indexes: altered.table.indexes, foreignKeys: altered.table.foreignKeys };
    table.facts = problem ? { name: table.name, ...table.facts, ...keys } : altered.table;
    const parserInComment = only(command.clauses, "index").some((clause) => clause.parserInComment);
    return this.report(table, [{ kind: "create-table", table: table.facts, parserInComment }, ...problems]);
  }

  private alter(table: Table, clauses: Clause[]): Statement[] {
    if (clauses.length === 0) return [];
    const before = table.facts ?? { name: table.name };
    const altered = this.apply(table, before, clauses);
    const changes = changesOf(before, clauses, altered);
    if (!table.facts) {
      if (this.options.whole) changes.push(this.forget(table, "no earlier statement creates the table"));
    } else if (!before.columns || !before.indexes) {
      const { columns, indexes, foreignKeys, ...options } = altered.table;
      table.facts = options;
    } else if (altered.mismatch) changes.push({ ...this.forget(table, altered.mismatch), misfit: true });
    else table.facts = altered.table;
    const renamed = ({ to }: { to: Name }): Statement[] =>
      this.rename({ database: table.database.name, name: table.name }, to);
    return [...this.report(table, changes), ...only(clauses, "rename-table").flatMap(renamed)];
  }

  private rename(from: Name, to: Name): Statement[] {
    const database = this.database(to.database);
    const source = this.database(from.database);
    if (source.objects.views.delete(source.objectKey("views", from.name))) {
      database.objects.views.set(database.objectKey("views", to.name), to.name);
      return this.report(source, [{ kind: "object", object: "view", action: "alter", name: from.name }]);
    }
    const table = source.table(from.name);
    const shadow = table.name;
    const tool = dmsShadow.test(shadow) ? "dms" : undefined;
    const target = { ...(database.name !== "" && { database: database.name }), table: database.tables.spell(to.name) };
    const problems =
      !table.facts && this.options.whole ? [this.forget(table, "no earlier statement creates the table")] : [];
    const statements = this.report(table, [{ kind: "rename-table", to: target }, ...problems]);
    const replaced = database.vacated.get(to.name)?.table;
    this.vacate(table);
    this.catalog.rename(table, database, to.name);
    // Something now has this name, even if nothing else is known of it.
    table.facts ??= { name: table.name };
    if (!replaced || replaced === table) return statements;
    table.isNew = false;
    return [...statements, ...this.report(table, [{ kind: "shadow-swap", shadow }], tool)];
  }

  private vacate(table: Table): void {
    const mayHaveStood = table.facts ?? !table.database.known.has("tables");
    if (mayHaveStood && !table.isNew) table.database.vacated.add({ name: table.name, table });
  }

  private drop(name: Name, ifExists: boolean): Statement[] {
    const database = this.database(name.database);
    const table = database.tables.get(name.name) ?? { database, name: database.tables.spell(name.name) };
    // DROP TABLE IF EXISTS before a CREATE TABLE drops nothing.
    if (!table.facts && ifExists && database.known.has("tables")) return [];

    this.vacate(table);
    table.dropped = true;
    database.tables.delete(table.name);
    return this.report(table, [{ kind: "drop-table" }]);
  }

  private defineDatabase({ action, name: written = this.current, charset, ifAbsent }: DatabaseCommand): Statement[] {
    const { catalog } = this;
    const name = this.realName(written);
    const database = action === "alter" ? this.database(name) : (catalog.databases.get(name) ?? catalog.add(name));
    if (action === "create" && database.exists && ifAbsent) return [];
    // With IF NOT EXISTS, a database that the facts do not know may be there already, full of tables.
    if (action === "create" && !database.exists && (this.options.whole || !ifAbsent)) this.establish(database, charset);
    else if (action === "drop") catalog.databases.delete(name);
    else database.charset = charset ?? database.charset;
    return this.report(database, [{ kind: "database", action }]);
  }

  private defineObject({ object, action, name: { database: qualifier, name }, on }: ObjectCommand): Statement[] {
    const database = this.database(qualifier ?? on?.database);
    const change: Change = { kind: "object", object, action, name };
    if (object === "trigger") {
      const table = on ? database.table(on.name) : database.triggers.get(fold(name))?.table;
      if (on && table) database.triggers.set(fold(name), { name, table });
      else database.triggers.delete(fold(name));
      return this.report(table ?? database, [change]);
    }
    const key = database.objectKey(lists[object], name);
    if (action === "create") database.objects[lists[object]].set(key, object === "view" ? key : name);
    if (action === "drop") database.objects[lists[object]].delete(key);
    return this.report(database, [change]);
  }
}

/** CREATE TABLE … LIKE copies no rows and no foreign keys. */
function likeTable({ sizeBytes, repeatedRows, columns, ...model }: TableFacts, name: string): TableFacts {
  return {
    ...model,
    name,
    columns: columns?.map(({ data, ...column }) => column),

    foreignKeys: [],
  };
}
